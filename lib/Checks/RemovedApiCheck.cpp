//===- RemovedApiCheck.cpp - cuda-removed-api -----------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/RenameFix.h"
#include "Checks/Source/Targets.h"
#include "Checks/Source/VersionGuards.h"
#include "Cuda/RemovedDirectives.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

/// Whether a GPU lacks the warp functions without a mask. No name is any
/// current one.
static bool needsMasks(const Limits &Target) {
  return Target.Name.empty() ||
         StringRef(Target.Name).compare_numeric("sm_70") >= 0;
}

/// The major version of the CUDA headers; 0 if there are none.
static unsigned toolkitVersion(Preprocessor &PP) {
  const MacroInfo *Macro =
      PP.getMacroInfo(PP.getIdentifierInfo("CUDART_VERSION"));
  unsigned Version = 0;
  if (Macro && !Macro->tokens_empty())
    llvm::to_integer(PP.getSpelling(Macro->tokens().front()), Version);
  return Version / 1000;
}

namespace {

class RemovedApiCheck : public TraceCheck {
public:
  RemovedApiCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : TraceCheck(Name, Context),
        GpuArch(Options.getLocalOrGlobal("GpuArch", "")) {
    if (llvm::Error Failure = targetsNamed(GpuArch).moveInto(Targets))
      configurationDiag("%0 in the option GpuArch", DiagnosticIDs::Error)
          << llvm::toString(std::move(Failure));
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    TraceCheck::storeOptions(Stored);
    Options.store(Stored, "GpuArch", GpuArch);
  }

  void watch(Preprocessor &PP) override {
    Macros = &PP;
    auto GuardRecorder = std::make_unique<VersionGuards>(PP);
    Guards = GuardRecorder.get();
    PP.addPPCallbacks(std::move(GuardRecorder));
    auto UseRecorder =
        std::make_unique<RemovedDirectives>(PP.getSourceManager());
    Directives = UseRecorder.get();
    PP.addPPCallbacks(std::move(UseRecorder));
    ParsedWithMasks =
        PP.getLangOpts().CUDAIsDevice &&
        needsMasks(limitsFor(PP.getTargetInfo().getTargetOpts().CPU)
                       .value_or(Limits()));
    if (Targets.empty())
      Targets = targetsCompiledFor(PP.getPreprocessorOpts());
  }

private:
  void checkUnit(Analysis &Unit) override {
    Version = toolkitVersion(*Macros);
    HasStandIns = Macros->isMacroDefined("__CUDA_LINT_STANDINS");
    std::vector<RemovedUse> Uses = removedUses(Unit.AST, Unit.Code);
    llvm::append_range(Uses, Directives->uses());
    llvm::DenseSet<std::pair<SourceLocation, StringRef>> Seen;
    for (const RemovedUse &Use : Uses)
      if (breaks(Use) && Seen.insert({placeOf(Use.Where), Use.Name}).second) {
        warn(Use, Unit);
        note(Use.Where, "%0") << Use.Api->adviceFor(Use.Name);
      }
  }

  /// Whether the program's own toolkit is known to lack it.
  bool failsToday(const RemovedUse &Use) const {
    return Use.IsGone && !HasStandIns;
  }

  bool breaks(const RemovedUse &Use) const {
    if (Use.Api->Is == RemovedApi::Warp)
      return llvm::any_of(Targets, needsMasks) &&
             (ParsedWithMasks || !Guards->cover(Use.Where, VersionGuards::Gpu));
    // What such a toolkit lacks, and we did not add, is from another copy of
    // the library, which stays as it is.
    if (!Use.IsGone && Version >= Use.Api->Version)
      return false;
    // Our headers answer a __has_include that the toolkit would not.
    if (Guards->cover(Use.Where, VersionGuards::Header))
      return false;
    // Old code under a test of the version is right unless a toolkit that
    // lacks it has passed the test.
    return failsToday(Use) || !Guards->cover(Use.Where, VersionGuards::Toolkit);
  }

  void warn(const RemovedUse &Use, Analysis &Unit) {
    const RemovedApi &Api = *Use.Api;
    if (Api.Is == RemovedApi::Warp)
      report(Use.Where, "'%0' does not exist from sm_70 on") << Use.Name;
    else
      report(Use.Where, "%select{|this form of }0'%1' was removed in CUDA %2")
          << Api.isForm() << Use.Name << Api.Version << fixFor(Use, Unit);
  }

  FixItHint fixFor(const RemovedUse &Use, Analysis &Unit) const {
    const ASTContext &AST = Unit.AST;
    const RemovedApi &Api = *Use.Api;
    auto Written = [&](SourceRange Range) {
      return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                      AST.getSourceManager(),
                                      AST.getLangOpts());
    };
    // Where a macro stands for the name, that is the place to change.
    const CharSourceRange Name = Written(Use.Where);
    if (Lexer::getSourceText(Name, AST.getSourceManager(), AST.getLangOpts()) !=
        Use.Name)
      return {};
    // The other edits would break a build with an older toolkit, which a test
    // of the version shows to be wanted.
    const bool IsForNewToolkit =
        failsToday(Use) && !Guards->cover(Use.Where, VersionGuards::Toolkit);
    if (Api.Is == RemovedApi::Renamed ||
        (Api.Is == RemovedApi::Replaced && IsForNewToolkit))
      return renameFix(Name, Api.Instead, Unit);
    if (Api.Is != RemovedApi::Nullable || !IsForNewToolkit)
      return {};
    const CharSourceRange Previous =
        fileRangeIn(Use.Call, Use.Call->getArg(Api.Index - 1), AST);
    return Previous.isValid()
               ? FixItHint::CreateInsertion(Previous.getEnd(), ", nullptr")
               : FixItHint();
  }

  const StringRef GpuArch;
  std::vector<Limits> Targets;
  Preprocessor *Macros = nullptr;
  const VersionGuards *Guards = nullptr;
  const RemovedDirectives *Directives = nullptr;
  unsigned Version = 0;
  bool HasStandIns = false;
  bool ParsedWithMasks = false;
};

} // namespace

CUDA_LINT_CHECK(RemovedApiCheck)

} // namespace cudalint
