//===- DeviceVarHostAccessCheck.cpp - cuda-device-var-host-access ---------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/SymbolFixes.h"
#include "Checks/Source/ShadowUses.h"

using namespace clang;

namespace cudalint {

static std::string calleeOf(const Stmt *Operation) {
  const auto *Call = dyn_cast<CallExpr>(Operation);
  const StringRef Name = nameOf(Call ? Call->getDirectCallee() : nullptr);
  return Name.empty() ? "the runtime"
                      : "'" + plainRuntimeName(Name).str() + "'";
}

namespace {

using Kind = HostUse::Kind;

class DeviceVarHostAccessCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void watch(Preprocessor &PP) override { Macros = &PP; }

  void checkUnit(Analysis &Unit) override {
    const std::vector<ShadowUse> Uses = findShadowUses(Unit);
    for (const ShadowUse &Use : Uses)
      if (Use.Does == Kind::Read || Use.isPassed() ||
          (Use.Does == Kind::Write && Use.Seen))
        ShadowIsUsed.insert(Use.Variable);
    StatusCheckers Checkers(Unit, *Macros, "");
    const bool KernelCheckSpeaks = isEnabled("cuda-device-var-as-kernel-arg");
    for (const ShadowUse &Use : Uses) {
      if (Use.Does == Kind::PassedAddress ||
          (KernelCheckSpeaks && (Use.isPassed() || Use.FeedsKernel)))
        continue;
      if (isNew(Use))
        reportUse(Use, Checkers, Unit);
    }
  }

  /// The reads of one variable in one function are one finding.
  bool isNew(const ShadowUse &Use) {
    const bool Reads = Use.Does == Kind::Read || Use.isPassed();
    const FunctionDecl *Pattern = Use.Owner->getTemplateInstantiationPattern();
    const SourceLocation Where =
        Reads ? (Pattern ? Pattern : Use.Owner)->getLocation()
              : placeOf(Use.At);
    return Reported.insert({Where, Use.Variable}).second;
  }

  void reportUse(const ShadowUse &Use, StatusCheckers &Checkers,
                 Analysis &Unit) {
    // Once a write goes to the device, whoever reads the shadow would miss it.
    const bool IsSure =
        !Use.Seen && !(ShadowIsUsed.contains(Use.Variable) &&
                       (Use.Does == Kind::Write || Use.Does == Kind::Transfer));
    describeUse(Use) << (IsSure ? symbolFix(Use, Checkers, Unit) : Fix());
    if (Use.Seen)
      noteCalls(*Use.Seen);
    if (Use.Variable)
      note(Use.Variable->getLocation(), "%0 is declared %1 here")
          << Use.Variable << qualifierOf(Use.Variable);
    note(Use.At, "%0") << adviceFor(Use);
  }

  DiagnosticBuilder describeUse(const ShadowUse &Use) {
    const std::string Name =
        Use.Variable ? "'" + Use.Variable->getNameAsString() + "'" : "";
    DiagnosticBuilder Message = report(Use.At, formatFor(Use));
    Message << Name << calleeOf(Use.Operation);
    return Message;
  }

  static StringRef formatFor(const HostUse &Use) {
    switch (Use.Does) {
    case Kind::Write:
      return "host code writes its own shadow of %0; the device's variable "
             "does not change";
    case Kind::Transfer:
      return "%1 is given the address of the host's shadow of %0, which is not "
             "device memory";
    case Kind::StringAsSymbol:
      return "%1 is given a string where it needs a device variable";
    case Kind::PointerAsSymbol:
      return Use.Variable
                 ? "%1 is given a pointer to %0 where it needs the variable "
                   "itself"
                 : "%1 is given something that is not a device variable";
    default:
      return "host code reads its own shadow of %0, not the device's value";
    }
  }

  static StringRef adviceFor(const HostUse &Use) {
    switch (Use.Does) {
    case Kind::Write:
      return "write a host variable, and copy it with 'cudaMemcpyToSymbol'";
    case Kind::Transfer:
      return "use 'cudaMemcpyToSymbol', 'cudaMemcpyFromSymbol' or the address "
             "from 'cudaGetSymbolAddress'";
    case Kind::StringAsSymbol:
    case Kind::PointerAsSymbol:
      return "pass the variable by its name alone; a wrapper must take it by "
             "reference";
    default:
      return "copy it to a host variable with 'cudaMemcpyFromSymbol'";
    }
  }

  Preprocessor *Macros = nullptr;
  llvm::DenseSet<const VarDecl *> ShadowIsUsed;
  llvm::DenseSet<std::pair<SourceLocation, const VarDecl *>> Reported;
};

} // namespace

CUDA_LINT_CHECK(DeviceVarHostAccessCheck)

} // namespace cudalint
