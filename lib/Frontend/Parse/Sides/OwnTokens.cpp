//===- OwnTokens.cpp - The user's code as a side or a target sees it ------===//

#include "Frontend/Parse/Sides/OwnTokens.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Parse/Invocation.h"
#include "Support/FileNames.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {

/// Programs often write these for one side only, which changes no result.
static constexpr llvm::StringLiteral Qualifiers[] = {
    "__host__", "__device__", "__forceinline__", "inline"};

namespace {

/// Of the system headers, reads only our own, which define nvcc's macros.
class SkipLibraries : public PPCallbacks {
public:
  SkipLibraries(Preprocessor &PP, StringRef Ours) : PP(PP), Ours(Ours) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    const SourceManager &Sources = PP.getSourceManager();
    const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (Reason == LexedFileChangeReason::EnterFile && Kind != SrcMgr::C_User &&
        Entry && folderOf(Entry->getName()) != Ours)
      static_cast<Lexer *>(PP.getCurrentLexer())
          ->seek(Sources.getFileIDSize(File), true);
  }

private:
  Preprocessor &PP;
  std::string Ours;
};

class ScanAction : public PreprocessorFrontendAction {
public:
  ScanAction(const Unit &Work, const DeviceBodies *Bodies)
      : Work(Work), Bodies(Bodies) {}

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    const SourceManager &Sources = PP.getSourceManager();
    PP.addPPCallbacks(std::make_unique<SkipLibraries>(
        PP, folderOf(preludeHeader(Work.Cuda))));
    if (Bodies)
      Bodies->applyTo(PP);
    PP.EnterMainSourceFile();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next))
      if (!Next.isAnnotation() && !Sources.isInSystemHeader(Next.getLocation()))
        add(fileOffsetOf(Next.getLocation(), Sources), textOf(Next, PP));
  }

  OwnTokens Tokens;

private:
  std::string textOf(const Token &Next, const Preprocessor &PP) const {
    // No result depends on a string, and __TIME__ would differ by itself.
    if (tok::isStringLiteral(Next.getKind()))
      return "\"";
    std::string Text = PP.getSpelling(Next);
    if (dispatchesOnTarget(Text))
      Text += Bodies ? "host" : parseArchitecture(Work.Flags.Targets);
    return Text;
  }

  void add(FileOffset Where, std::string Text) {
    if (llvm::is_contained(Qualifiers, Text))
      return;
    const bool GoesOn = !Tokens.empty() && Tokens.back().Where == Where;
    Tokens.push_back(
        {Where, GoesOn ? Tokens.back().Index + 1 : 0, std::move(Text)});
  }

  const Unit &Work;
  const DeviceBodies *Bodies;
};

} // namespace

OwnTokens scanOwnTokens(const Unit &Work, RewritingFileSystem &Files,
                        const MacroUses &Uses, const DeviceBodies *Bodies) {
  IgnoringDiagConsumer Silence;
  auto Invocation =
      invocationFor(Bodies ? hostSideOf(Work) : Work, Files, Silence);
  if (!Invocation)
    return {};
  std::string Macros;
  for (const auto &[Name, Definition] : Uses.OfLibraries)
    Macros += Definition;
  const std::string Path = "/library-macros";
  PreprocessorOptions &Options = Invocation->getPreprocessorOpts();
  Options.addRemappedFile(
      Path, llvm::MemoryBuffer::getMemBufferCopy(Macros).release());
  Options.Includes.insert(Options.Includes.begin(), Path);

  ScanAction Action(Work, Bodies);
  execute(std::move(Invocation), Action, Files, Silence);
  llvm::sort(Action.Tokens);
  return std::move(Action.Tokens);
}

OwnTokens onlyIn(const OwnTokens &Own, const OwnTokens &Other) {
  OwnTokens Result;
  std::set_difference(Own.begin(), Own.end(), Other.begin(), Other.end(),
                      std::back_inserter(Result));
  return Result;
}

std::set<FileOffset> differences(const OwnTokens &A, const OwnTokens &B,
                                 const RangeSet &Ignored) {
  std::set<FileOffset> Places;
  for (const OwnTokens &Only : {onlyIn(A, B), onlyIn(B, A)})
    for (const OwnToken &Each : Only)
      if (!Ignored.contains(Each.Where))
        Places.insert(Each.Where);
  return Places;
}

Unit hostSideOf(Unit Work) {
  Work.Flags.Arguments.emplace_back("--cuda-host-only");
  return Work;
}

} // namespace cudalint
