//===- RemovedApiCheck.cpp - cuda-removed-api -----------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/RenameFix.h"
#include "Checks/Source/Targets.h"
#include "Checks/Source/VersionGuards.h"
#include "Cuda/RemovedUses.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

/// Whether a GPU lacks the warp functions without a mask. No name is any
/// current one.
static bool needsMasks(const Limits &Target) {
  return Target.Name.empty() ||
         StringRef(Target.Name).compare_numeric("sm_70") >= 0;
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

  void registerPPCallbacks(const SourceManager &Sources, Preprocessor *PP,
                           Preprocessor *) override {
    auto Recorder = std::make_unique<VersionGuards>(Sources);
    Guards = Recorder.get();
    PP->addPPCallbacks(std::move(Recorder));
    ParsedWithMasks =
        PP->getLangOpts().CUDAIsDevice &&
        needsMasks(limitsFor(PP->getTargetInfo().getTargetOpts().CPU)
                       .value_or(Limits()));
    if (Targets.empty())
      Targets = targetsCompiledFor(PP->getPreprocessorOpts());
  }

private:
  void checkUnit(Analysis &Unit) override {
    llvm::DenseSet<std::pair<SourceLocation, StringRef>> Seen;
    for (const RemovedUse &Use : removedUses(Unit.Code))
      if (breaks(Use) && Seen.insert({placeOf(Use.Where), Use.Name}).second) {
        warn(Use, Unit);
        advise(Use);
      }
  }

  /// Old code under a test of the version is right as long as the parse is for
  /// an old version, where it cannot be told what a new one would get.
  bool breaks(const RemovedUse &Use) const {
    if (Use.Api->Is != RemovedApi::Warp)
      return Use.IsGone || !Guards->cover(Use.Where, VersionGuards::Toolkit);
    return llvm::any_of(Targets, needsMasks) &&
           (ParsedWithMasks || !Guards->cover(Use.Where, VersionGuards::Gpu));
  }

  void warn(const RemovedUse &Use, Analysis &Unit) {
    const RemovedApi &Api = *Use.Api;
    if (Api.Is == RemovedApi::Warp) {
      report(Use.Where, "'%0' does not exist from sm_70 on") << Use.Name;
      return;
    }
    const StringRef Scope = Api.Is == RemovedApi::Field ? "cudaDeviceProp::"
                            : Api.Is == RemovedApi::Cub ? "cub::"
                                                        : "";
    report(Use.Where, "%select{|this form of }0'%1%2' was removed in CUDA %3")
        << (Api.Is == RemovedApi::Overload || Api.Is == RemovedApi::Signature)
        << Scope << Use.Name << Api.Version << fixFor(Use, Unit);
  }

  void advise(const RemovedUse &Use) {
    const RemovedApi &Api = *Use.Api;
    note(Use.Where,
         Api.Is == RemovedApi::Warp
             ? "use '%0', with the mask of the lanes that take part"
         : Api.NullArgument ? "pass a null '%0' pointer, or the edges' data"
         : Api.Is == RemovedApi::Signature ? "name the device with a '%0'"
         : Api.IsRenamed                   ? "use '%0'"
                                           : "use %0")
        << Api.Instead;
  }

  static FixItHint fixFor(const RemovedUse &Use, Analysis &Unit) {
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
    if (Api.IsRenamed)
      return renameFix(Name, Api.Instead, Unit);
    // A toolkit that has the old signature lacks the new one.
    if (!Api.NullArgument || !Use.IsGone)
      return {};
    const CharSourceRange Next =
        fileRangeIn(Use.Call, Use.Call->getArg(*Api.NullArgument), AST);
    return Next.isValid()
               ? FixItHint::CreateInsertion(Next.getBegin(), "nullptr, ")
               : FixItHint();
  }

  const StringRef GpuArch;
  std::vector<Limits> Targets;
  const VersionGuards *Guards = nullptr;
  bool ParsedWithMasks = false;
};

} // namespace

CUDA_LINT_CHECK(RemovedApiCheck)

} // namespace cudalint
