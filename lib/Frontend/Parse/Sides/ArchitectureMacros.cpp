//===- ArchitectureMacros.cpp - Notes the uses of __CUDA_ARCH__ -----------===//

#include "Frontend/Parse/Sides/ArchitectureMacros.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

/// `__CUDA_ARCH_LIST__` is the same on both sides and for all targets.
static bool isOfArchitecture(StringRef Name) {
  return Name.starts_with("__CUDA_ARCH") && Name != "__CUDA_ARCH_LIST__";
}

bool dispatchesOnTarget(StringRef Name) {
  return Name == "NV_IF_TARGET" || Name == "NV_IF_ELSE_TARGET" ||
         Name == "NV_DISPATCH_TARGET";
}

namespace {

class Recorder : public PPCallbacks {
public:
  Recorder(Preprocessor &PP, MacroUses &Uses) : PP(PP), Uses(Uses) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    note(Name, Macro, PP.isParsingIfOrElifDirective());
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    note(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    note(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    note(Name, Macro);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Macro) override {
    note(Name, Macro);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Macro) override {
    note(Name, Macro);
  }

private:
  void note(const Token &Use, const MacroDefinition &Macro,
            bool InCondition = true);

  Preprocessor &PP;
  MacroUses &Uses;
};

} // namespace

void Recorder::note(const Token &Use, const MacroDefinition &Macro,
                    bool InCondition) {
  const SourceManager &Sources = PP.getSourceManager();
  const StringRef Name = Use.getIdentifierInfo()->getName();
  const bool Asks = isOfArchitecture(Name) || dispatchesOnTarget(Name);
  if ((!Asks && !InCondition) || Sources.isInSystemHeader(Use.getLocation()))
    return;
  Uses.AsksArchitecture |= Asks;
  const MacroInfo *Info = Macro.getMacroInfo();
  if (!Info || Info->isBuiltinMacro())
    return;
  if (Asks) {
    if (Info->getNumTokens() == 1 &&
        Info->tokens().front().is(tok::numeric_constant))
      Uses.Architecture[Name.str()] = PP.getSpelling(Info->tokens().front());
    return;
  }
  // The compiler's own macros are in no file.
  const SourceLocation Where = Info->getDefinitionLoc();
  if (Sources.isInSystemHeader(Where) && !Sources.getFilename(Where).empty() &&
      !Uses.OfLibraries.count(Name.str()))
    Uses.OfLibraries[Name.str()] =
        ("#define " +
         Lexer::getSourceText(
             CharSourceRange::getTokenRange(Where, Info->getDefinitionEndLoc()),
             Sources, PP.getLangOpts()) +
         "\n")
            .str();
}

void recordMacroUses(Preprocessor &PP, MacroUses &Uses) {
  PP.addPPCallbacks(std::make_unique<Recorder>(PP, Uses));
}

static void defineNumber(Preprocessor &PP, StringRef Name, StringRef Number,
                         SourceLocation Where) {
  Token Value;
  Value.startToken();
  Value.setKind(tok::numeric_constant);
  PP.CreateString(Number, Value);
  MacroInfo *Info = PP.AllocateMacroInfo(Where);
  Info->setTokens(Value, PP.getPreprocessorAllocator());
  Info->setDefinitionEndLoc(Where);
  PP.appendDefMacroDirective(PP.getIdentifierInfo(Name), Info);
}

void DeviceBodies::applyTo(Preprocessor &PP) const {
  // The watcher sees a brace before the directive that follows it is read.
  PP.setTokenWatcher([this, &PP, End = std::optional<FileOffset>()](
                         const Token &Next) mutable {
    const SourceLocation Where = Next.getLocation();
    if (!Next.is(End ? tok::r_brace : tok::l_brace) || !Where.isFileID())
      return;
    const FileOffset At = fileOffsetOf(Where, PP.getSourceManager());
    if (const auto Body = Braces.find(At); !End && Body != Braces.end()) {
      End = Body->second;
      for (const auto &[Name, Number] : Macros)
        defineNumber(PP, Name, Number, Where);
    } else if (End == At) {
      End.reset();
      for (const auto &[Name, Number] : Macros)
        PP.appendMacroDirective(PP.getIdentifierInfo(Name),
                                new (PP.getPreprocessorAllocator())
                                    UndefMacroDirective(Where));
    }
  });
}

} // namespace cudalint
