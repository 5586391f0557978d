//===- DeviceQueries.cpp - Calls about the GPU, kernels and pools ---------===//

#include "Execution/Models/RuntimeCall.h"

using namespace clang;

namespace cudalint {

namespace {

class DeviceQuery : RuntimeCall {
public:
  DeviceQuery(Interpreter &I, const Call &C, const RuntimeFunction &Row)
      : RuntimeCall(I, C, Row) {}

  void run() {
    switch (Row.Does) {
    case Effect::SetDevice:
      return I.setDevice(Terms.cast(value(Role::Device), I32));
    case Effect::GetDevice:
      return setResult(I.currentDevice());
    case Effect::FindPool:
      return findPool();
    case Effect::GetKernel:
      return setResult(value(Role::Kernel));
    case Effect::SetKernelAttribute:
      return I.record(C.At, KernelAttribute{{},
                                            kernel(),
                                            value(Role::Attribute),
                                            value(Role::Value),
                                            Row.has(Role::Device)
                                                ? value(Role::Device)
                                                : I.currentDevice()});
    case Effect::GetKernelAttributes:
      return kernelAttributes();
    case Effect::DeviceProperties:
      return setDeviceProperties(I, value(Role::Result),
                                 pointeeOf(Role::Result));
    case Effect::DeviceAttribute:
      return deviceAttribute();
    case Effect::SuggestBlock:
      return suggestBlock();
    case Effect::CountBlocks:
      return setResult(residentBlocks(Terms.cast(value(Role::Block), I32)));
    default:
      llvm_unreachable("not a question about the device");
    }
  }

private:
  Space spaceOfPool() {
    Term Type = value(Role::Attribute), Location = value(Role::Location);
    QualType LocationType = pointeeOf(Role::Location);
    if (Row.has(Role::Parameters)) {
      const QualType T = pointeeOf(Role::Parameters);
      Type = field(value(Role::Parameters), T, "allocType");
      std::tie(Location, LocationType) =
          I.member(value(Role::Parameters), T, "location");
    } else if (!Row.has(Role::Location)) {
      return Space::DeviceHeap;
    }
    if (Type->isConstant(AllocationTypeManaged))
      return Space::Managed;
    Term Where = field(Location, LocationType, "type");
    if (!Type->isConstant() || !Where->isConstant())
      return Space::Unknown;
    return Where->isConstant(LocationTypeDevice) ? Space::DeviceHeap
                                                 : Space::Pinned;
  }

  void findPool() {
    Region &Pool =
        I.allocate(Space::Handle, Allocator::None, nullptr, cast<Expr>(C.At));
    Pool.PoolIn = spaceOfPool();
    setResult(I.Store.addressOf(Pool));
  }

  /// A number from 1 to Most that depends on the registers that a kernel needs.
  Term byOccupancy(int64_t Most, int64_t Likely) {
    Term Value = Terms.symbol(mark::Device, I32, 1, Most);
    Value->Info->Name = resultName().str();
    Value->Info->Likely = {Likely};
    return Value;
  }

  Term residentBlocks(Term Threads) {
    const int64_t Likely = std::clamp<Wide>(
        MostThreadsPerMultiprocessor / 2 /
            (Threads->isConstant() ? std::max<Wide>(Threads->value(), 1) : 256),
        1, MostBlocksPerMultiprocessor);
    return byOccupancy(MostBlocksPerMultiprocessor, Likely);
  }

  /// The largest block of the kernel, in whole warps.
  Term mostThreads() {
    const int64_t Warps = I.Record.Targets.front().Threads / WarpSize;
    Term Threads = byOccupancy(Warps, Warps);
    Threads->Info->Name = "warps";
    Threads = Terms.times(Threads, WarpSize);
    const std::optional<int64_t> Bound = launchBound(kernel());
    return Bound ? Terms.binary(Op::Min, Threads, Terms.constant(*Bound, I32))
                 : Threads;
  }

  void kernelAttributes() {
    Term Result = value(Role::Result);
    const QualType T = pointeeOf(Role::Result);
    I.forgetObject(Result, T);
    if (!I.Code.definitionOf(kernel()))
      return;
    setField(Result, T, "sharedSizeBytes",
             Terms.constant(I.Code.workOf(kernel()).SharedBytes));
    setField(Result, T, "maxThreadsPerBlock", mostThreads());
  }

  void deviceAttribute() {
    const Call::Argument *Which = argument(Role::Attribute);
    const auto *Named = dyn_cast_or_null<DeclRefExpr>(
        Which && Which->Written ? Which->Written->IgnoreParenCasts() : nullptr);
    const StringRef Name = Named ? nameOf(Named->getDecl()) : "";
    for (const DeviceFact &Fact : deviceFacts())
      if (Fact.Attribute == Name)
        return setResult(I.Record.deviceFact(Fact.Of, I32));
    setResult(Name == "cudaDevAttrMultiProcessorCount"
                  ? I.Record.multiprocessors()
                  : Terms.lost(I32));
  }

  void suggestBlock() {
    Term Limit = Terms.cast(value(Role::Block), I32), Most = mostThreads();
    setResult(Terms.select(Terms.is(Limit, 0), Most,
                           Terms.binary(Op::Min, Limit, Most)));
    setResult(Terms.mul(I.Record.multiprocessors(),
                        byOccupancy(MostBlocksPerMultiprocessor, 2)),
              Role::GridResult);
  }
};

} // namespace

void setDeviceProperties(Interpreter &I, Term Object, QualType T) {
  I.forgetObject(Object, T);
  for (const DeviceFact &Fact : deviceFacts()) {
    auto [Address, Type] = I.member(Object, T, Fact.Field);
    Type = I.AST.getBaseElementType(Type);
    I.store(I.offset(Address, Fact.Element * I.sizeOf(Type)),
            I.Record.deviceFact(Fact.Of, I.slotOf(Type).Ty));
  }
  I.store(I.member(Object, T, "multiProcessorCount").first,
          I.Record.multiprocessors());
}

void runDeviceQuery(Interpreter &I, const Call &C, const RuntimeFunction &Row) {
  DeviceQuery(I, C, Row).run();
}

} // namespace cudalint
