//===- LaunchLimitsCheck.cpp - cuda-launch-limits -------------------------===//

#include "Checks/Base/TraceCheck.h"

#include "Faults/Launch/LimitFaults.h"
#include "Faults/Proofs/LaunchVerdicts.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

namespace {

using Kind = LaunchRule::Kind;

/// %0 is the value, %1 the limit, %2 the axis and %3 who sets the limit.
struct Wording {
  Kind About;
  llvm::StringLiteral Message, Advice;
};

constexpr Wording Wordings[] = {
    {Kind::Grid, "the grid has %0 blocks in %2, but %3 at most %1",
     "cap the grid and let each block loop over the rest, or use another "
     "dimension"},
    {Kind::Block, "the block has %0 threads in %2, but %3 at most %1",
     "use smaller blocks, and more of them"},
    {Kind::Threads, "the block has %0 threads, but %3 at most %1",
     "use smaller blocks, and more of them"},
    {Kind::LaunchBounds,
     "the block has %0 threads, but the kernel's __launch_bounds__ allow at "
     "most %1",
     "use smaller blocks, or raise the bound"},
    {Kind::FixedBlock,
     "the block has %0 threads in %2, but the kernel's __block_size__ says %1",
     "launch it with a block of 1, which stands for the fixed one"},
    {Kind::OptInMaximum,
     "the kernel is opted in to %0 bytes of shared memory, but %3 at most %1, "
     "so the opt-in fails",
     "opt in to no more than 'sharedMemPerBlockOptin', less the kernel's own "
     "__shared__ variables"},
    {Kind::ClusterMaximum, "the cluster has %0 blocks, but %3 at most %1",
     "use a smaller cluster"},
    {Kind::FixedCluster,
     "the cluster has %0 blocks in %2, but the kernel's __cluster_dims__ say "
     "%1",
     "give the launch the kernel's cluster, or none"},
    {Kind::SharedMaximum,
     "the block needs %0 bytes of shared memory, but %3 at most %1",
     "use less shared memory in each block"},
    {Kind::SharedDefault,
     "the block needs %0 bytes of shared memory, but %3 at most %1 without an "
     "opt-in",
     "before the launch, call 'cudaFuncSetAttribute' for this kernel with "
     "'cudaFuncAttributeMaxDynamicSharedMemorySize'"},
    {Kind::SharedRequested,
     "the launch asks for %0 bytes of dynamic shared memory, but the kernel is "
     "opted in to only %1",
     "opt in to as many bytes as the launch asks for"},
    {Kind::ClusterSize,
     "the cluster has %0 blocks, but %3 at most %1 without an opt-in",
     "use a smaller cluster, or set "
     "'cudaFuncAttributeNonPortableClusterSizeAllowed'"},
    {Kind::ClusterMultiple,
     "the grid's extent in %2 is %0, which is no multiple of the cluster's %1",
     "round the grid up to a multiple of the cluster"},
    {Kind::EmptyGrid, "the grid has 0 blocks in %2, so the launch fails",
     "round the grid up, and skip the launch when there is no work"},
    {Kind::EmptyBlock, "the block has 0 threads in %2, so the launch fails",
     "give the block at least one thread, or skip the launch when there is no "
     "work"},
};

class LaunchLimitsCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    TraceCheck::storeOptions(Stored);
    Options.store(Stored, "GpuArch", GpuArch);
  }

private:
  void checkUnit(Analysis &Unit) override {
    Devices = devicesFor(Unit.trace().Targets);
    Architecture = Unit.trace().architecture();
    for (const LimitFaults &Faults : findLimitFaults(Unit.queries(), reach()))
      if (wants(Faults.front().Level) && isFirstAt(Faults.front().Site->At))
        reportLaunch(Faults);
  }

  void reportLaunch(const LimitFaults &Faults) {
    const LimitFault &First = Faults.front();
    state(First, DiagnosticIDs::Warning);
    for (const LimitFault &Further : llvm::drop_begin(Faults))
      state(Further, DiagnosticIDs::Note);
    noteCalls(*First.Site);
    dependOn(*First.Site);
    explain(First);
    noteExcuse(First.Level, First.Site);
    note(First.Site->At, "%0") << wordingOf(First.Rule).Advice;
  }

  static const Wording &wordingOf(const LaunchRule &Rule) {
    return *llvm::find_if(
        Wordings, [&](const Wording &W) { return W.About == Rule.About; });
  }

  void state(const LimitFault &Fault, DiagnosticIDs::Level Level) {
    const LaunchRule &Rule = Fault.Rule;
    const std::string Inputs = describe(
        liveInputs({Rule.Value, Rule.Limit}, Fault.Witness), Fault.Witness);
    const std::string Format = ("%4" + wordingOf(Rule).Message).str();
    (Level == DiagnosticIDs::Note ? note(Fault.Site->At, Format)
                                  : report(Fault.Site->At, Format))
        << toString(Fault.value()) << toString(Fault.limit())
        << StringRef("xyz").substr(Rule.Axis, 1)
        << (Rule.OfTarget
                ? Devices[Fault.Witness.range(Architecture).Lo].Name + " allows"
                : "current GPUs allow")
        << (Inputs.empty() ? "" : "when " + Inputs + ", ");
  }

  void explain(const LimitFault &Fault) {
    const Launch &L = *Fault.Site;
    const Kind About = Fault.Rule.About;
    if (About == Kind::Threads || About == Kind::LaunchBounds)
      noteLaunch(L, Fault.Witness);
    if (About == Kind::LaunchBounds)
      note(L.Kernel->getAttr<CUDALaunchBoundsAttr>()->getLocation(),
           "the bound is set here");
    if (About == Kind::OptInMaximum || About == Kind::SharedMaximum ||
        About == Kind::SharedDefault)
      if (const int64_t Static = staticSharedBytes(L))
        note(L.Kernel->getLocation(),
             "the kernel's own __shared__ variables take %0 of them")
            << toString(Static);
    if (const KernelAttribute *OptIn = Fault.Rule.OptIn)
      note(OptIn->At, About != Kind::SharedDefault
                          ? "the opt-in is here"
                          : "this opt-in is for another kernel of that name");
  }

  std::vector<Limits> Devices;
  Term Architecture = nullptr;
};

} // namespace

CUDA_LINT_CHECK(LaunchLimitsCheck)

} // namespace cudalint
