//===- RuntimeApi.cpp - What each function of the CUDA runtime does -------===//

#include "Cuda/RuntimeApi.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudalint {

namespace {

constexpr RuntimeFunction Functions[] = {
    {"cudaMalloc", Effect::Allocate, "Rn", Allocator::Device},
    {"cudaMallocAsync", Effect::Allocate, "Rnq", Allocator::Device},
    {"cudaMallocFromPoolAsync", Effect::Allocate, "Rnlq", Allocator::Device},
    {"cudaMallocPitch", Effect::Allocate, "RWnh", Allocator::Device},
    {"cudaMallocManaged", Effect::Allocate, "Rn", Allocator::Managed},
    {"cudaMallocHost", Effect::Allocate, "Rn", Allocator::Pinned},
    {"cudaHostAlloc", Effect::Allocate, "Rn", Allocator::Pinned},
    {"cudaMalloc3D", Effect::Allocate3D, "Rc", Allocator::Device},
    {"cudaFree", Effect::Release, "d", Allocator::Device},
    {"cudaFreeAsync", Effect::Release, "dq", Allocator::Device},
    {"cudaFreeHost", Effect::Release, "d", Allocator::Pinned},
    {"cudaHostRegister", Effect::Register, "d"},
    {"cuMemHostRegister", Effect::Register, "d"},
    {"cudaHostUnregister", Effect::Unregister, "d"},
    {"cuMemHostUnregister", Effect::Unregister, "d"},
    {"cudaHostGetDevicePointer", Effect::DevicePointer, "Rs"},
    {"cudaMemcpy", Effect::Copy, "dsnk"},
    {"cudaMemcpyAsync", Effect::Copy, "dsnkq"},
    {"cudaMemcpyPeer", Effect::Copy, "d-s-n"},
    {"cudaMemcpyPeerAsync", Effect::Copy, "d-s-nq"},
    {"cudaMemcpy2D", Effect::Copy, "dpsPnhk"},
    {"cudaMemcpy2DAsync", Effect::Copy, "dpsPnhkq"},
    {"cudaMemcpyToSymbol", Effect::Copy, "Dsnok"},
    {"cudaMemcpyToSymbolAsync", Effect::Copy, "Dsnokq"},
    {"cudaMemcpyFromSymbol", Effect::Copy, "dSnok"},
    {"cudaMemcpyFromSymbolAsync", Effect::Copy, "dSnokq"},
    {"cudaMemcpy3D", Effect::Copy3D, "c"},
    {"cudaMemcpy3DAsync", Effect::Copy3D, "cq"},
    {"cudaMemset", Effect::Fill, "dvn"},
    {"cudaMemsetAsync", Effect::Fill, "dvnq"},
    {"cudaMemset2D", Effect::Fill, "dpvnh"},
    {"cudaMemset2DAsync", Effect::Fill, "dpvnhq"},
    {"cudaGetSymbolAddress", Effect::SymbolAddress, "RS"},
    {"cudaGetSymbolSize", Effect::SymbolSize, "RS"},
    {"cudaLaunchKernel", Effect::Launch, "Kgbamq"},
    {"cudaLaunchCooperativeKernel", Effect::Launch, "Kgbamq"},
    {"cudaLaunchKernelEx", Effect::LaunchWithConfig, "cK"},
    {"cudaLaunchKernelExC", Effect::LaunchWithConfig, "cKa"},
    {"cudaGetLastError", Effect::GetLastError, ""},
    {"cudaPeekAtLastError", Effect::PeekLastError, ""},
    {"cudaDeviceSynchronize", Effect::Synchronize, ""},
    {"cudaThreadSynchronize", Effect::Synchronize, ""},
    {"cudaStreamSynchronize", Effect::Synchronize, "q"},
    {"cudaStreamQuery", Effect::Synchronize, "q"},
    {"cudaEventSynchronize", Effect::Synchronize, "e"},
    {"cudaEventQuery", Effect::Synchronize, "e"},
    {"cudaStreamCreate", Effect::CreateStream, "R"},
    {"cudaStreamCreateWithFlags", Effect::CreateStream, "Rf"},
    {"cudaStreamCreateWithPriority", Effect::CreateStream, "Rf"},
    {"cudaEventCreate", Effect::CreateEvent, "R"},
    {"cudaEventCreateWithFlags", Effect::CreateEvent, "R"},
    {"cudaEventRecord", Effect::RecordEvent, "eq"},
    {"cudaEventRecordWithFlags", Effect::RecordEvent, "eq"},
    {"cudaStreamWaitEvent", Effect::WaitForEvent, "qef"},
    {"cudaDeviceReset", Effect::Reorder, ""},
    {"cudaStreamAddCallback", Effect::Reorder, "q-v"},
    {"cudaLaunchHostFunc", Effect::Reorder, "q-v"},
    {"cudaStreamBeginCapture", Effect::BeginCapture, "qf"},
    {"cudaStreamEndCapture", Effect::EndCapture, "qR"},
    {"cudaGraphCreate", Effect::CreateGraph, "R"},
    {"cudaGraphClone", Effect::CloneGraph, "RO"},
    {"cudaGraphInstantiate", Effect::CloneGraph, "RO"},
    {"cudaGraphInstantiateWithFlags", Effect::CloneGraph, "RO"},
    {"cudaGraphLaunch", Effect::LaunchGraph, "Hq"},
    {"cudaGraphAddKernelNode", Effect::AddKernelNode, "RHN#c"},
    {"cudaGraphAddMemcpyNode", Effect::AddCopyNode, "RHN#c"},
    {"cudaGraphAddMemcpyNode1D", Effect::AddCopyNode, "RHN#dsnk"},
    {"cudaGraphAddMemcpyNodeToSymbol", Effect::AddCopyNode, "RHN#Dsnok"},
    {"cudaGraphAddMemcpyNodeFromSymbol", Effect::AddCopyNode, "RHN#dSnok"},
    {"cudaGraphAddMemsetNode", Effect::AddFillNode, "RHN#c"},
    {"cudaGraphAddChildGraphNode", Effect::AddGraphNode, "RHN#O"},
    {"cudaGraphAddEmptyNode", Effect::AddEmptyNode, "RHN#"},
    {"cudaGraphAddDependencies", Effect::AddEdges, "HNM"},
    {"cuModuleGetFunction", Effect::FindKernel, "R-x"},
    {"cuLibraryGetKernel", Effect::FindKernel, "R-x"},
    {"cudaLibraryGetKernel", Effect::FindKernel, "R-x"},
    {"cuLaunchKernel", Effect::LaunchByDriver, "Kg--b--mqa"},
    {"cuLaunchCooperativeKernel", Effect::LaunchByDriver, "Kg--b--mqa"},
    {"cuMemAlloc", Effect::Allocate, "Rn", Allocator::Device},
    {"cuMemFree", Effect::Release, "d", Allocator::Device},
    {"cuMemcpyHtoD", Effect::Copy, "dsn"},
    {"cuMemcpyDtoH", Effect::Copy, "dsn"},
    {"cuMemcpyDtoD", Effect::Copy, "dsn"},
    {"cuMemsetD8", Effect::Fill, "dvn"},
    {"cudaFuncSetAttribute", Effect::SetKernelAttribute, "Ktv"},
    {"cudaKernelSetAttributeForDevice", Effect::SetKernelAttribute, "Ktvi"},
    {"cudaGetKernel", Effect::GetKernel, "RK"},
    {"cudaSetDevice", Effect::SetDevice, "i"},
    {"cudaGetDevice", Effect::GetDevice, "R"},
    {"cudaMemPoolCreate", Effect::FindPool, "Rc"},
    {"cudaMemGetDefaultMemPool", Effect::FindPool, "RLt"},
    {"cudaMemGetMemPool", Effect::FindPool, "RLt"},
    {"cudaDeviceGetDefaultMemPool", Effect::FindPool, "R"},
    {"cudaDeviceGetMemPool", Effect::FindPool, "R"},
    {"cudaFuncGetAttributes", Effect::GetKernelAttributes, "RK"},
    {"cudaGetDeviceProperties", Effect::DeviceProperties, "R"},
    {"cudaDeviceGetAttribute", Effect::DeviceAttribute, "Rt"},
    {"cudaOccupancyMaxPotentialBlockSize", Effect::SuggestBlock, "GRK-b"},
    {"cudaOccupancyMaxPotentialBlockSizeWithFlags", Effect::SuggestBlock,
     "GRK-b"},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", Effect::CountBlocks,
     "RKb"},
};

/// The beginnings of the names of the functions whose status matters.
constexpr llvm::StringLiteral Watched[] = {
    "cudaMalloc",
    "cudaHostAlloc",
    "cudaHostRegister",
    "cudaMemcpy",
    "cudaMemset",
    "cudaDeviceSynchronize",
    "cudaThreadSynchronize",
    "cudaStreamSynchronize",
    "cudaEventSynchronize",
    "cudaStreamWaitEvent",
    "cudaFuncSet",
    "cudaDeviceSet",
    "cudaStreamSetAttribute",
    "cudaMemPoolSetAttribute",
};

/// The beginnings of the names of runtime functions that have no row in the
/// table and do not wait. Any other such function might.
constexpr llvm::StringLiteral NeverWaiting[] = {
    "cudaGet",
    "cudaSetDevice",
    "cudaDeviceGet",
    "cudaDeviceCan",
    "cudaOccupancy",
    "cudaFunc",
    "cudaEventElapsedTime",
    "cudaEventDestroy",
    "cudaStreamDestroy",
    "cudaStreamGet",
    "cudaMemGetInfo",
    "cudaMemAdvise",
    "cudaMemPrefetchAsync",
    "cudaProfiler",
    "cudaGraphDestroy",
    "cudaGraphExecDestroy",
    "cudaGraphUpload",
};

} // namespace

std::optional<unsigned> RuntimeFunction::indexOf(Role R) const {
  const size_t Index = Roles.find(char(R));
  return Index == llvm::StringRef::npos ? std::nullopt
                                        : std::optional<unsigned>(Index);
}

llvm::StringRef plainRuntimeName(llvm::StringRef Name) {
  for (llvm::StringRef Suffix : {"_ptsz", "_ptds", "_v2"})
    Name.consume_back(Suffix);
  return Name;
}

const RuntimeFunction *findRuntimeFunction(llvm::StringRef Name) {
  if (!Name.starts_with("cu"))
    return nullptr;
  Name = plainRuntimeName(Name);
  const auto *Row = llvm::find_if(
      Functions, [&](const RuntimeFunction &F) { return F.Name == Name; });
  return Row == std::end(Functions) ? nullptr : Row;
}

static bool startsWithAny(llvm::StringRef Name,
                          llvm::ArrayRef<llvm::StringLiteral> Beginnings) {
  return llvm::any_of(Beginnings, [&](llvm::StringRef Start) {
    return Name.starts_with(Start);
  });
}

bool statusMatters(llvm::StringRef Name) {
  return startsWithAny(Name, Watched);
}

bool neverWaits(llvm::StringRef Name) {
  return startsWithAny(Name, NeverWaiting);
}

std::optional<CopyDirection> directionIn(llvm::StringRef Name) {
  return llvm::StringSwitch<std::optional<CopyDirection>>(Name)
      .EndsWith("HtoD", CopyDirection::HostToDevice)
      .EndsWith("DtoH", CopyDirection::DeviceToHost)
      .EndsWith("DtoD", CopyDirection::DeviceToDevice)
      .Default(std::nullopt);
}

llvm::StringRef nameOf(CopyDirection Direction) {
  constexpr llvm::StringLiteral Names[] = {
      "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
      "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
  return Names[unsigned(Direction)];
}

} // namespace cudalint
