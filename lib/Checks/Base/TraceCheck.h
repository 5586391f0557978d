//===- TraceCheck.h - The base of every check -----------------------------===//
//
// A check is a file NameCheck.cpp with one class, which ends in
// CUDA_LINT_CHECK(NameCheck). The build registers it as cuda-name.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_BASE_TRACECHECK_H
#define CUDALINT_CHECKS_BASE_TRACECHECK_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/Wording/WitnessWording.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace cudalint {

class TraceCheck : public clang::tidy::ClangTidyCheck {
public:
  TraceCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context);

  bool isLanguageVersionSupported(
      const clang::LangOptions &Language) const override {
    return Language.CUDA;
  }
  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *) final;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Result) final;
  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) override;

protected:
  /// Called before the parse, for a check that asks the preprocessor.
  virtual void watch(clang::Preprocessor &) {}
  virtual void checkUnit(Analysis &Unit) = 0;
  /// False for a check of a habit, which is one in unused code too.
  virtual bool restsOnWitness() const { return true; }

  /// Whether a fault that was judged so is reported.
  bool wants(const Decision &Level) const {
    return Level.isCertain() || (Strict && !Level.isRemote());
  }
  SearchRange reach() const {
    return Strict ? SearchRange::Any : SearchRange::Ordinary;
  }
  bool isEnabled(llvm::StringRef Check) const {
    return Context->isCheckEnabled(Check);
  }

  /// Where S is shown: inside a macro, where the macro is used.
  clang::SourceLocation placeOf(const clang::Stmt *S) const;
  clang::SourceLocation placeOf(clang::SourceLocation Where) const;
  /// True once for each place, so that instantiations and launches merge.
  bool isFirstAt(clang::SourceLocation Where) {
    return Reported.insert(placeOf(Where)).second;
  }
  bool isFirstAt(const clang::Stmt *S) { return isFirstAt(S->getBeginLoc()); }

  /// Messages are formats: the user's names go in as arguments, never as text.
  template <typename Place>
  clang::DiagnosticBuilder report(Place Where, llvm::StringRef Format) {
    LastFinding = placeOf(Where);
    LastNoted = nullptr;
    return diag(LastFinding, Format);
  }
  template <typename Place>
  clang::DiagnosticBuilder note(Place Where, llvm::StringRef Format) {
    return diag(placeOf(Where), Format, clang::DiagnosticIDs::Note);
  }

  /// Says on what condition the last finding is no fault, if it is only
  /// possible. With a launch whose contract covers the fault, that is given
  /// too.
  void noteExcuse(const Decision &Level, const Launch *L = nullptr);

  /// The notes that lead from a finding to its causes.
  void noteCalls(const Event &E);
  void noteLaunch(const Launch &L, const Valuation &Witness,
                  const InputSet &Inputs = {});
  void noteAllocation(const Region &Memory, const Valuation &Witness);

  /// Says that the last finding rests on L, as noteLaunch does too.
  void dependOn(const Launch &L);

  /// The user's name for a region, in quotes, or else words for it.
  static std::string quoted(const Region &Memory);

  const bool Strict;
  /// The option of cuda-launch-limits. The one trace depends on it.
  const llvm::StringRef GpuArch;

private:
  void addPremise(const clang::FunctionDecl &Entry, const Launch *L);

  clang::tidy::ClangTidyContext *Context;
  const std::string Name;
  std::vector<Limits> Targets;
  std::shared_ptr<Analysis> Shared;
  llvm::DenseSet<clang::SourceLocation> Reported;
  clang::SourceLocation LastFinding;
  /// The event whose calls the finding has just got as notes.
  const Event *LastNoted = nullptr;
};

/// "1 block", "2 blocks".
std::string counted(Wide Count, llvm::StringRef Noun);

#define CUDA_LINT_CHECK(Class)                                                 \
  std::unique_ptr<clang::tidy::ClangTidyCheck> create##Class(                  \
      llvm::StringRef Name, clang::tidy::ClangTidyContext *Context) {          \
    return std::make_unique<Class>(Name, Context);                             \
  }

} // namespace cudalint

#endif // CUDALINT_CHECKS_BASE_TRACECHECK_H
