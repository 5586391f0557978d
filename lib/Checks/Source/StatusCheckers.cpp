//===- StatusCheckers.cpp - How the project checks a CUDA status ----------===//

#include "Checks/Source/StatusCheckers.h"
#include "Checks/FixIts/Usage.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

/// PyTorch's macro, which its extensions have without defining one.
constexpr llvm::StringLiteral TorchLaunchCheck = "C10_CUDA_KERNEL_LAUNCH_CHECK";

std::string StatusChecker::checkOfLastError() const {
  if (!TakesStatus)
    return Name.str() + (HasParentheses ? "();" : ";");
  // A second cudaGetLastError would find the error cleared.
  return Name.str() +
         (Repeats ? "(cudaPeekAtLastError());" : "(cudaGetLastError());");
}

static bool isStatusCall(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  return Call && returnsStatus(Call->getDirectCallee());
}

/// The macro in `NAME(call)`, where Call is all that the parentheses hold.
static StringRef macroAround(const Stmt *Call, const SourceManager &Sources,
                             Preprocessor &Macros) {
  if (!Sources.isMacroArgExpansion(Call->getBeginLoc()))
    return "";
  auto TextOf = [&](CharSourceRange Range) {
    return Lexer::getSourceText(Range, Sources, Macros.getLangOpts());
  };
  const auto [Name, Rest] =
      TextOf(Sources.getExpansionRange(Call->getBeginLoc())).split('(');
  const StringRef Argument =
      TextOf(CharSourceRange::getTokenRange(Call->getSourceRange()));
  if (Argument.empty() || Rest.empty() || Rest.drop_back().trim() != Argument ||
      Name.trim() == "assert")
    return "";
  return Name.trim();
}

/// The function in `check(call)`, which takes the status and nothing else.
static const FunctionDecl *functionAround(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
  if (nameOf(F).empty() || isLibrary(F) || isa<CXXMethodDecl>(F) ||
      S->getBeginLoc().isMacroID() || F->getMinRequiredArguments() != 1 ||
      Call->getNumArgs() == 0 ||
      !isStatusCall(Call->getArg(0)->IgnoreParenImpCasts()))
    return nullptr;
  // What returns something else only describes the status, or tests it.
  const QualType Result = F->getReturnType().getCanonicalType();
  return Result->isVoidType() ||
                 Result == Call->getArg(0)->getType().getCanonicalType()
             ? F
             : nullptr;
}

void StatusCheckers::survey(const FunctionDecl *F) {
  const SourceManager &Sources = Macros.getSourceManager();
  auto UseOf = [&](SourceLocation Where) {
    return Sources.getExpansionLoc(Where);
  };
  llvm::DenseMap<SourceLocation, StringRef> Expansions;
  forEachStatement(F->getBody(), [&](const Stmt *S) {
    const FunctionDecl *Function = functionAround(S);
    const StringRef Name =
        isStatusCall(S) ? macroAround(S, Sources, Macros) : nameOf(Function);
    if (!Name.empty()) {
      Candidate &C = Candidates[Name];
      ++C.Uses;
      C.Users.try_emplace(F, UseOf(S->getBeginLoc()));
      C.Reacts |= Function != nullptr;
      if (Function)
        C.Needs.insert(C.Function = Function->getCanonicalDecl());
      else
        C.Repeats |=
            !Expansions.try_emplace(UseOf(S->getBeginLoc()), Name).second;
    }
    return !isa<LambdaExpr>(S);
  });
  if (Expansions.empty())
    return;
  auto MacroOf = [&](const Stmt *S) {
    const SourceLocation Where = S->getBeginLoc();
    return Where.isMacroID() ? Expansions.lookup(UseOf(Where)) : "";
  };
  forEachStatement(F->getBody(), [&](const Stmt *S) {
    const StringRef Macro = MacroOf(S);
    if (isStatusCall(S))
      return false;
    if (!Macro.empty())
      addPart(S, Candidates[Macro]);
    else if (isa<CompoundStmt>(S))
      // What a macro declares outside braces of its own clashes with itself.
      for (const Stmt *Child : S->children())
        if (isa<DeclStmt>(Child) && !MacroOf(Child).empty())
          Candidates[MacroOf(Child)].IsTiedToPlace = true;
    return true;
  });
}

/// Notes what a statement in the expansion of a macro asks of its place.
void StatusCheckers::addPart(const Stmt *S, Candidate &C) {
  const SourceManager &Sources = Macros.getSourceManager();
  C.Reacts |= isa<CallExpr, CXXThrowExpr, ReturnStmt, GotoStmt>(S);
  C.Jumps |= isa<ReturnStmt, GotoStmt>(S);
  C.IsTiedToPlace |= isa<CXXThisExpr, BreakStmt, ContinueStmt>(S);
  const auto *Reference = dyn_cast<DeclRefExpr>(S);
  if (!Reference)
    return;
  const auto *Named = cast<NamedDecl>(Reference->getDecl()->getCanonicalDecl());
  if (!Named->isDefinedOutsideFunctionOrMethod() ||
      Named->getDeclContext()->isRecord())
    C.IsTiedToPlace |=
        !isLibrary(Named) && Sources.getExpansionLoc(Named->getLocation()) !=
                                 Sources.getExpansionLoc(S->getBeginLoc());
  else if (!isLibrary(Named) || !Reference->hasQualifier())
    C.Needs.insert(Named);
}

const MacroInfo *StatusCheckers::definitionAt(StringRef Name,
                                              SourceLocation Where) const {
  return Macros.getMacroDefinitionAtLoc(Macros.getIdentifierInfo(Name), Where)
      .getMacroInfo();
}

std::optional<StatusChecker>
StatusCheckers::macroAt(StringRef Name, SourceLocation Where) const {
  const MacroInfo *Macro = definitionAt(Name, Where);
  if (!Macro)
    return std::nullopt;
  // `#define CHECK checkCuda` is used as the function is.
  const bool IsAlias = Macro->isObjectLike() && Macro->getNumTokens() == 1;
  return StatusChecker{Name, Macro->getNumParams() > 0 || IsAlias,
                       Macro->isFunctionLike(),
                       Candidates.lookup(Name).Repeats};
}

/// Whether every build of every unit that compiles Where has the definition. A
/// header cannot count on what one of its includers has included before it.
bool StatusCheckers::isKnownAt(StringRef Name, SourceLocation Definition,
                               SourceLocation Where) const {
  const SourceManager &Sources = Macros.getSourceManager();
  const RawSource &Text = Usage::of(Unit).Text;
  if (llvm::any_of(Text.mentionsOf(Name), [&](RawSource::Mention Use) {
        return Use.InMacro.empty() &&
               Sources.isWrittenInSameFile(Use.Where, Where) &&
               Text.isCompiledWith(Use.Where, Where);
      }))
    return true;
  for (SourceLocation At = Sources.getExpansionLoc(Definition);
       At.isValid() && Text.isCompiledWith(At, Where);
       At = Sources.getIncludeLoc(Sources.getFileID(At)))
    if (Sources.isWrittenInSameFile(At, Where) ||
        Text.includesBefore(Sources.getFilename(At), Where))
      return true;
  return false;
}

bool StatusCheckers::compilesAt(StringRef Name, const Candidate &C,
                                SourceLocation Where,
                                const FunctionDecl *Owner) const {
  const SourceManager &Sources = Macros.getSourceManager();
  auto IsBefore = [&](SourceLocation Other) {
    return Other.isValid() && Sources.isBeforeInTranslationUnit(Other, Where);
  };
  auto IsAtHand = [&](const NamedDecl *D) {
    return (isLibrary(D) || IsBefore(D->getLocation())) &&
           (nameOf(D).empty() ||
            !Usage::of(Unit).Names.hide(
                nameOf(D), Owner, D->getDeclContext()->getRedeclContext()));
  };
  // From an earlier place, a `goto` might pass an initialisation.
  if (!C.Reacts || C.IsTiedToPlace ||
      (C.Jumps && !IsBefore(C.Users.lookup(Owner))) ||
      !llvm::all_of(C.Needs, IsAtHand))
    return false;
  if (!C.Function) {
    const MacroInfo *Macro = definitionAt(Name, Where);
    return Macro && isKnownAt(Name, Macro->getDefinitionLoc(), Where);
  }
  if (!isKnownAt(Name, C.Function->getLocation(), Where))
    return false;
  const DeclContext *Home = C.Function->getDeclContext()->getRedeclContext();
  if (C.Function->isInAnonymousNamespace())
    Home = Home->getParent();
  return Home->Encloses(Owner);
}

std::optional<StatusChecker>
StatusCheckers::usableAt(SourceLocation Where, const FunctionDecl *Owner) {
  if (!Owner)
    return std::nullopt;
  if (!std::exchange(Surveyed, true))
    for (const FunctionDecl *F : Unit.Code.functions())
      if (runsOnlyOnHost(F))
        survey(F);
  if (!Preferred.empty())
    if (const std::optional<StatusChecker> Chosen = macroAt(Preferred, Where))
      return Chosen;
  std::optional<StatusChecker> Best;
  unsigned Most = 0;
  for (const auto &[Name, C] : Candidates)
    if (const unsigned Weight = Name == Preferred ? ~0U : C.Uses;
        Weight > Most && compilesAt(Name, C, Where, Owner)) {
      Most = Weight;
      Best = {Name, true, true, C.Repeats};
    }
  return Best ? Best : macroAt(TorchLaunchCheck, Where);
}

} // namespace cudalint
