//===- DeviceVarAsKernelArgCheck.cpp - cuda-device-var-as-kernel-arg ------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Source/ShadowUses.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cudalint {

/// "'a'", "'a' and 'b'", "'a', 'b' and 'c'".
static std::string listOf(ArrayRef<const VarDecl *> Variables) {
  std::string Text;
  for (const auto [I, Variable] : llvm::enumerate(Variables)) {
    if (I > 0)
      Text += I + 1 == Variables.size() ? " and " : ", ";
    Text += "'" + Variable->getNameAsString() + "'";
  }
  return Text;
}

namespace {

class DeviceVarAsKernelArgCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    llvm::MapVector<SourceLocation, SmallVector<ShadowUse, 1>> ByLaunch;
    for (const ShadowUse &Use : findShadowUses(Unit))
      if (Use.isPassed())
        ByLaunch[placeOf(Use.Operation)].push_back(Use);
    for (const auto &[Where, Uses] : ByLaunch)
      reportLaunch(Where, Uses);
  }

  void reportLaunch(SourceLocation Where, ArrayRef<ShadowUse> Uses) {
    llvm::SmallSetVector<const VarDecl *, 4> Variables;
    for (const ShadowUse &Use : Uses)
      Variables.insert(Use.Variable);
    const ShadowUse &First = Uses.front();
    report(Where,
           "%0 is passed the host's shadow of %1, not the device's variable%s2")
        << (First.Kernel ? "kernel '" + First.Kernel->getNameAsString() + "'"
                         : "the kernel")
        << listOf(Variables.getArrayRef()) << unsigned(Variables.size());
    if (First.Seen && placeOf(First.Seen->At) != Where)
      note(First.Seen->At, "the kernel is launched here");
    else if (First.Seen)
      noteCalls(*First.Seen);
    for (const VarDecl *Variable : Variables)
      note(Variable->getLocation(), "%0 is declared %1 here")
          << Variable << qualifierOf(Variable);
    note(Where,
         "name the variable in the kernel, or pass %select{the value from "
         "'cudaMemcpyFromSymbol'|the address from 'cudaGetSymbolAddress'}0")
        << (First.Does == HostUse::Kind::PassedAddress);
  }
};

} // namespace

CUDA_LINT_CHECK(DeviceVarAsKernelArgCheck)

} // namespace cudalint
