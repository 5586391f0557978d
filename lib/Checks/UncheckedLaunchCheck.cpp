//===- UncheckedLaunchCheck.cpp - cuda-unchecked-launch -------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/LaunchCheckFix.h"
#include "Checks/Source/CheckerNames.h"
#include "Faults/Errors/UncheckedLaunches.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint {

namespace {

/// An option that lists regular expressions for functions' names.
struct FunctionList {
  StringRef Text;
  std::vector<llvm::Regex> Patterns;

  bool matches(const FunctionDecl *F) const {
    return F && llvm::any_of(Patterns, [&](const llvm::Regex &Pattern) {
             const std::string Qualified = F->getQualifiedNameAsString();
             return Pattern.match(nameOf(F)) || Pattern.match(Qualified) ||
                    Pattern.match("::" + Qualified);
           });
  }
};

class UncheckedLaunchCheck : public TraceCheck {
public:
  UncheckedLaunchCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : TraceCheck(Name, Context),
        CheckMacro(Options.getLocalOrGlobal("CheckMacro", "")),
        CheckedBy(readList("CheckedBy")),
        CheckedByCaller(readList("CheckedByCaller")),
        HasLineFilter(!Context->getGlobalOptions().LineFilter.empty()) {}

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    TraceCheck::storeOptions(Stored);
    Options.store(Stored, "CheckMacro", CheckMacro);
    Options.store(Stored, "CheckedBy", CheckedBy.Text);
    Options.store(Stored, "CheckedByCaller", CheckedByCaller.Text);
  }

private:
  FunctionList readList(StringRef Option) const {
    FunctionList List{Options.getLocalOrGlobal(Option, ""), {}};
    for (const StringRef Pattern : llvm::split(List.Text, ';')) {
      std::string Problem;
      if (Pattern.trim().empty())
        continue;
      if (llvm::Regex(Pattern.trim()).isValid(Problem))
        List.Patterns.emplace_back(("^(" + Pattern.trim() + ")$").str());
      else
        configurationDiag(
            "'%0' in the option %1 is not a regular expression: %2",
            DiagnosticIDs::Error)
            << Pattern << Option << Problem;
    }
    return List;
  }

  void watch(Preprocessor &PP) override { Macros = &PP; }

  bool restsOnWitness() const override { return false; }

  void checkUnit(Analysis &Unit) override {
    StatusCheckers Checkers(Unit, *Macros, CheckMacro);
    LaunchCheckFix Fixes(Unit, areDiagsSelfContained() || HasLineFilter);
    auto Checks = [&](const UnseenCall &Call) {
      return !Call.Callee || CheckedBy.matches(Call.Callee) ||
             (Call.Skipped ? Unit.Code.workOf(Call.Callee).CallsRuntime
                           : saysItChecks(nameOf(Call.Callee)));
    };

    auto Skips = [&](const EntryPoint &Entry, const Launch &L) {
      return wasReportedAt(L.At) || isCheckedByCaller(Entry, L);
    };
    findUncheckedLaunches(
        Unit.queries(), {Checks, Skips, Unit.Code.Links != nullptr},
        [&](const UncheckedLaunch &Fault) {
          if (!wants(Fault.Level) || wasReportedAt(Fault.Site->At))
            return;
          const Launch &L = *Fault.Site;
          const FunctionDecl *Owner = visibleDefinition(
              L.Within ? L.Within->Callee : Fault.Entry->Function);
          const std::optional<StatusChecker> Checker =
              Unit.offersFixes() ? Checkers.usableAt(placeOf(L.At), Owner)
                                 : std::nullopt;
          Places.insert(placeOf(L.At));
          report(L.At, "the launch of %0 is not checked for errors%select{| on "
                       "every path}1")
              << (L.Kernel ? "'" + L.Kernel->getNameAsString() + "'"
                           : "the kernel")
              << (Fault.Bypassed != nullptr)
              << (Unit.offersFixes() ? Fixes.make(L.At, Owner, Checker)
                                     : Fix());
          explain(Fault);
          noteExcuse(Fault.Level);
          advise(L, Checker);
        });
  }

  bool wasReportedAt(const Stmt *S) const {
    return Places.contains(placeOf(S));
  }

  bool isCheckedByCaller(const EntryPoint &Entry, const Launch &L) const {
    for (const CallSite *Site = L.Within; Site; Site = Site->Parent)
      if (Site->Callee && !Site->Callee->isMain() &&
          CheckedByCaller.matches(Site->Callee))
        return true;
    return !Entry.IsMain && CheckedByCaller.matches(Entry.Function);
  }

  void explain(const UncheckedLaunch &Fault) {
    noteCalls(*Fault.Site);
    if (Fault.Cleared)
      note(Fault.Cleared->At,
           "this call clears the error, and its result is dropped");
    if (Fault.Bypassed)
      note(Fault.Bypassed->At, "this check is not always reached");
    if (Fault.Mistaken)
      note(Fault.Mistaken->At, "checking '%0' is not enough: it succeeds after "
                               "a launch that was refused")
          << Fault.Mistaken->Function->Name;
    if (!Fault.Entry->IsMain)
      note(Fault.Entry->Function->getLocation(),
           "no caller of %0 is in view; if callers check, add "
           "\"cuda-unchecked-launch.CheckedByCaller: "
           "'.*'\" to CheckOptions, or name only this function there")
          << Fault.Entry->Function;
  }

  void advise(const Launch &L, const std::optional<StatusChecker> &Checker) {
    if (L.Status)
      note(L.At, "test the status that the call returns");
    else if (Checker)
      note(L.At, "add '%0' after the launch") << Checker->checkOfLastError();
    else
      note(L.At, "test the result of 'cudaGetLastError()' after the launch");
  }

  const StringRef CheckMacro;
  const FunctionList CheckedBy, CheckedByCaller;
  const bool HasLineFilter;
  Preprocessor *Macros = nullptr;
  llvm::DenseSet<SourceLocation> Places;
};

} // namespace

CUDA_LINT_CHECK(UncheckedLaunchCheck)

} // namespace cudalint
