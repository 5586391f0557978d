//===- RemovedApi.cpp - What CUDA 12 and 13 took away ---------------------===//

#include "Cuda/RemovedApi.h"

namespace cudalint {

using Api = RemovedApi;

static constexpr llvm::StringLiteral Texture =
    "a texture object from 'cudaCreateTextureObject'";
static constexpr llvm::StringLiteral Surface =
    "a surface object from 'cudaCreateSurfaceObject'";
static constexpr llvm::StringLiteral OnEachDevice =
    "'cudaLaunchCooperativeKernel' on each device";
static constexpr llvm::StringLiteral Edges = "cudaGraphEdgeData";

static constexpr Api Apis[] = {
    {"texture", Api::Name, 12, Texture},
    {"textureReference", Api::Name, 12, Texture},
    {"cudaBindTexture*", Api::Name, 12, Texture},
    {"cudaGetTextureReference", Api::Name, 12, Texture},
    {"cudaGetTextureAlignmentOffset", Api::Name, 12, Texture},
    {"cudaUnbindTexture", Api::Name, 12, "'cudaDestroyTextureObject'"},
    {"tex*", Api::Overload, 12, Texture},
    {"surface", Api::Name, 12, Surface},
    {"surfaceReference", Api::Name, 12, Surface},
    {"cudaBindSurfaceToArray", Api::Name, 12, Surface},
    {"cudaGetSurfaceReference", Api::Name, 12, Surface},
    {"surf*", Api::Overload, 12, Surface},
    {"cudaProfilerInitialize", Api::Name, 12, "the profiler's own options"},
    {"cudaDeviceSynchronize", Api::Overload, 12,
     "a launch into 'cudaStreamTailLaunch' for the work that has to wait"},

    {"cudaThreadSynchronize", Api::Name, 13, "cudaDeviceSynchronize", true},
    {"cudaThreadExit", Api::Name, 13, "cudaDeviceReset", true},
    {"cudaThreadGetLimit", Api::Name, 13, "cudaDeviceGetLimit", true},
    {"cudaThreadSetLimit", Api::Name, 13, "cudaDeviceSetLimit", true},
    {"cudaThreadGetCacheConfig", Api::Name, 13, "cudaDeviceGetCacheConfig",
     true},
    {"cudaThreadSetCacheConfig", Api::Name, 13, "cudaDeviceSetCacheConfig",
     true},
    {"cudaSetDoubleForDevice", Api::Name, 13, "the value as it is"},
    {"cudaSetDoubleForHost", Api::Name, 13, "the value as it is"},
    {"cudaLaunchCooperativeKernelMultiDevice", Api::Name, 13, OnEachDevice},
    {"cudaLaunchParams", Api::Name, 13, OnEachDevice},

    {"cudaMemAdvise", Api::Signature, 13, "cudaMemLocation"},
    {"cudaMemPrefetchAsync", Api::Signature, 13, "cudaMemLocation"},
    {"cudaGraphAddDependencies", Api::Signature, 13, Edges, false, 3},
    {"cudaGraphRemoveDependencies", Api::Signature, 13, Edges, false, 3},
    {"cudaGraphGetEdges", Api::Signature, 13, Edges, false, 3},
    {"cudaGraphAddNode", Api::Signature, 13, Edges, false, 3},
    {"cudaGraphNodeGetDependencies", Api::Signature, 13, Edges, false, 2},
    {"cudaGraphNodeGetDependentNodes", Api::Signature, 13, Edges, false, 2},
    {"cudaStreamGetCaptureInfo", Api::Signature, 13, Edges, false, 5},
    {"cudaStreamUpdateCaptureDependencies", Api::Signature, 13, Edges, false,
     2},

    {"clockRate", Api::Field, 13,
     "'cudaDeviceGetAttribute' with 'cudaDevAttrClockRate'"},
    {"memoryClockRate", Api::Field, 13,
     "'cudaDeviceGetAttribute' with 'cudaDevAttrMemoryClockRate'"},
    {"computeMode", Api::Field, 13,
     "'cudaDeviceGetAttribute' with 'cudaDevAttrComputeMode'"},
    {"kernelExecTimeoutEnabled", Api::Field, 13,
     "'cudaDeviceGetAttribute' with 'cudaDevAttrKernelExecTimeout'"},
    {"singleToDoublePrecisionPerfRatio", Api::Field, 13,
     "'cudaDeviceGetAttribute' with "
     "'cudaDevAttrSingleToDoublePrecisionPerfRatio'"},
    {"deviceOverlap", Api::Field, 13, "'asyncEngineCount > 0'"},
    {"maxTexture1DLinear", Api::Field, 13,
     "'cudaDeviceGetTexture1DLinearMaxWidth'"},
    {"cooperativeMultiDeviceLaunch", Api::Field, 13, OnEachDevice},

    {"__all", Api::Warp, 0, "__all_sync"},
    {"__any", Api::Warp, 0, "__any_sync"},
    {"__ballot", Api::Warp, 0, "__ballot_sync"},
    {"__shfl", Api::Warp, 0, "__shfl_sync"},
    {"__shfl_up", Api::Warp, 0, "__shfl_up_sync"},
    {"__shfl_down", Api::Warp, 0, "__shfl_down_sync"},
    {"__shfl_xor", Api::Warp, 0, "__shfl_xor_sync"},

    {"Max", Api::Cub, 13, "'cuda::maximum<>'"},
    {"Min", Api::Cub, 13, "'cuda::minimum<>'"},
    {"Sum", Api::Cub, 13, "'cuda::std::plus<>'"},
    {"Difference", Api::Cub, 13, "'cuda::std::minus<>'"},
    {"Division", Api::Cub, 13, "'cuda::std::divides<>'"},
    {"Equality", Api::Cub, 13, "'cuda::std::equal_to<>'"},
    {"Inequality", Api::Cub, 13, "'cuda::std::not_equal_to<>'"},
};

const RemovedApi *removedApi(llvm::StringRef Name) {
  for (const Api &Row : Apis)
    if (llvm::StringRef Start = Row.Spelling;
        Start.consume_back("*") ? Name.starts_with(Start) : Name == Start)
      return &Row;
  return nullptr;
}

} // namespace cudalint
