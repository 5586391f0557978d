//===- SymbolFixes.cpp - Rewrites a misuse to the symbol functions --------===//

#include "Checks/FixIts/SymbolFixes.h"

using namespace clang;

namespace cudalint {

/// Whether Pointer is the address of all of the variable: `&v`, or an array.
static bool isWholeAddress(const Expr *Pointer, const HostUse &Use) {
  if (!Pointer)
    return false;
  Pointer = Pointer->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Pointer);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return Unary->getSubExpr()->IgnoreParens() == Use.At;
  return Pointer == Use.At;
}

static bool namesDeviceVariable(const Expr *E) {
  bool Found = false;
  forEachStatement(E, [&](const Stmt *S) {
    return !(Found |= deviceVariableNamedBy(S) != nullptr);
  });
  return Found;
}

/// Replaces each statement by its text, or none if a macro hides one.
static Fix replace(ArrayRef<std::pair<const Stmt *, std::string>> Edits,
                   const ASTContext &AST) {
  Fix Hints;
  for (const auto &[Old, New] : Edits) {
    if (fileRangeOf(Old, AST).isInvalid() || New.empty())
      return {};
    Hints.push_back(FixItHint::CreateReplacement(fileRangeOf(Old, AST), New));
  }
  return Hints;
}

static Fix fixSymbolArgument(const HostUse &Use, const CallExpr *Call,
                             const ASTContext &AST) {
  const Expr *Given = argumentFor(Call, Role::DestinationSymbol);
  if (!Given)
    Given = argumentFor(Call, Role::SourceSymbol);
  if (Use.Does == HostUse::Kind::StringAsSymbol)
    return replace({{Given, Use.Variable->getNameAsString()}}, AST);
  return isWholeAddress(Given, Use)
             ? replace({{Given, sourceText(Use.At, AST)}}, AST)
             : Fix();
}

static Fix fixTransfer(const HostUse &Use, const CallExpr *Call,
                       const ASTContext &AST) {
  const StringRef Name = plainRuntimeName(nameOf(Call->getDirectCallee()));
  if (Name != "cudaMemcpy" && Name != "cudaMemcpyAsync")
    return {};
  const Expr *Symbol = argumentFor(Call, Role::Destination),
             *Other = argumentFor(Call, Role::Source),
             *Direction = argumentFor(Call, Role::Direction);
  const bool Uploads = isWholeAddress(Symbol, Use);
  if (!Uploads)
    std::swap(Symbol, Other);
  // With the variable on the host's side, it is not known what was meant.
  const std::string Kind = sourceText(Direction, AST);
  if (!isWholeAddress(Symbol, Use) || namesDeviceVariable(Other) ||
      (Kind != nameOf(Uploads ? CopyDirection::HostToDevice
                              : CopyDirection::DeviceToHost) &&
       Kind != nameOf(CopyDirection::DeviceToDevice) &&
       Kind != "cudaMemcpyDefault"))
    return {};
  const std::string Function =
      std::string(Uploads ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol") +
      (Name.ends_with("Async") ? "Async" : "");
  return replace({{Call->getCallee(), Function},
                  {Symbol, sourceText(Use.At, AST)},
                  {Direction, "0, " + Kind}},
                 AST);
}

/// The two sides of a plain assignment; null for anything else.
static std::pair<const Expr *, const Expr *> sidesOf(const Stmt *S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(S);
      Binary && Binary->getOpcode() == BO_Assign)
    return {Binary->getLHS(), Binary->getRHS()};
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(S);
      Call && Call->getOperator() == OO_Equal &&
      Call->getDirectCallee()->isTrivial())
    return {Call->getArg(0), Call->getArg(1)};
  return {};
}

static Fix fixAssignment(const HostUse &Use, StatusCheckers &Checkers,
                         const ASTContext &AST) {
  const auto [Left, Right] = sidesOf(Use.Operation);
  const std::optional<WholeStatement> Statement =
      StatementFinder().asWholeStatement(Use.Operation, Use.Owner);
  if (Left != Use.At || !Statement || namesDeviceVariable(Right) ||
      Use.Variable->getType().isVolatileQualified())
    return {};
  const std::string Name = sourceText(Left, AST),
                    Copy = Use.Variable->getNameAsString() + "_value";
  if (StringRef(sourceText(Right, AST)).contains(Copy))
    return {};
  std::string Upload =
      "cudaMemcpyToSymbol(" + Name + ", &" + Copy + ", sizeof " + Copy + ")";
  if (const auto Checker = Checkers.usableAt(Statement->Begin, Use.Owner);
      Checker && Checker->wrapsCalls())
    Upload = Checker->Name.str() + "(" + Upload + ")";
  return {FixItHint::CreateReplacement(
              fileRangeOf(Left, AST), "{ const decltype(" + Name + ") " + Copy),
          FixItHint::CreateInsertion(Statement->End, " " + Upload + "; }")};
}

Fix symbolFix(const HostUse &Use, StatusCheckers &Checkers) {
  if (!Use.Variable)
    return {};
  const ASTContext &AST = Use.Variable->getASTContext();
  switch (Use.Does) {
  case HostUse::Kind::PointerAsSymbol:
  case HostUse::Kind::StringAsSymbol:
    return fixSymbolArgument(Use, cast<CallExpr>(Use.Operation), AST);
  case HostUse::Kind::Transfer:
    return fixTransfer(Use, cast<CallExpr>(Use.Operation), AST);
  case HostUse::Kind::Write:
    return fixAssignment(Use, Checkers, AST);
  default:
    return {};
  }
}

} // namespace cudalint
