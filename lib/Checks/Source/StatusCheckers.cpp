//===- StatusCheckers.cpp - How the project checks a CUDA status ----------===//

#include "Checks/Source/StatusCheckers.h"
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
      C.Users.insert(F);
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
  forEachStatement(F->getBody(), [&](const Stmt *S) {
    const auto *Reference = dyn_cast<DeclRefExpr>(S);
    if (!Reference && !isa<ReturnStmt, GotoStmt>(S))
      return !isStatusCall(S);
    const SourceLocation Use = UseOf(S->getBeginLoc());
    if (!Expansions.contains(Use))
      return true;
    Candidate &C = Candidates[Expansions.lookup(Use)];
    const Decl *Named =
        Reference ? Reference->getDecl()->getCanonicalDecl() : nullptr;
    if (!Named)
      C.Jumps = true;
    else if (!Named->isDefinedOutsideFunctionOrMethod() ||
             Named->getDeclContext()->isRecord())
      C.NeedsLocal |= UseOf(Named->getLocation()) != Use && !isLibrary(Named);
    else if (!isLibrary(Named))
      C.Needs.insert(Named);
    return true;
  });
}

std::optional<StatusChecker>
StatusCheckers::macroAt(StringRef Name, SourceLocation Where) const {
  const MacroInfo *Macro =
      Macros.getMacroDefinitionAtLoc(Macros.getIdentifierInfo(Name), Where)
          .getMacroInfo();
  if (!Macro)
    return std::nullopt;
  // `#define CHECK checkCuda` is used as the function is.
  const bool IsAlias = Macro->isObjectLike() && Macro->getNumTokens() == 1;
  return StatusChecker{Name, Macro->getNumParams() > 0 || IsAlias,
                       Macro->isFunctionLike(),
                       Candidates.lookup(Name).Repeats};
}

bool StatusCheckers::compilesAt(StringRef Name, const Candidate &C,
                                SourceLocation Where,
                                const FunctionDecl *Owner) const {
  const SourceManager &Sources = Macros.getSourceManager();
  if (C.NeedsLocal || (C.Jumps && !C.Users.contains(Owner)) ||
      llvm::any_of(C.Needs, [&](const Decl *D) {
        return !Sources.isBeforeInTranslationUnit(D->getLocation(), Where);
      }))
    return false;
  if (!C.Function)
    return macroAt(Name, Where).has_value();
  const DeclContext *Home = C.Function->getDeclContext()->getRedeclContext();
  if (C.Function->isInAnonymousNamespace())
    Home = Home->getParent();
  return Home->Encloses(Owner);
}

std::optional<StatusChecker>
StatusCheckers::usableAt(SourceLocation Where, const FunctionDecl *Owner) {
  if (!std::exchange(Surveyed, true))
    for (const FunctionDecl *F : Code.functions())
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
