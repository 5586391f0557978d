//===- SymbolFixes.cpp - Rewrites a misuse to the symbol functions --------===//

#include "Checks/FixIts/SymbolFixes.h"
#include "Checks/FixIts/Usage.h"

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

/// Replaces each part of Call by its text, or none if a macro hides one.
static Fix replace(const CallExpr *Call,
                   ArrayRef<std::pair<const Stmt *, std::string>> Edits,
                   const ASTContext &AST) {
  Fix Hints;
  for (const auto &[Old, New] : Edits) {
    const CharSourceRange Range = fileRangeIn(Call, Old, AST);
    if (Range.isInvalid() || New.empty())
      return {};
    Hints.push_back(FixItHint::CreateReplacement(Range, New));
  }
  return Hints;
}

static std::string writtenName(const HostUse &Use, const ASTContext &AST) {
  return textOf(fileRangeOf(Use.At, AST), AST).str();
}

static Fix fixSymbolArgument(const HostUse &Use, const CallExpr *Call,
                             Usage &Uses, const ASTContext &AST) {
  const Expr *Given = argumentFor(Call, Role::DestinationSymbol);
  if (!Given)
    Given = argumentFor(Call, Role::SourceSymbol);
  if (Use.Does != HostUse::Kind::StringAsSymbol)
    return isWholeAddress(Given, Use)
               ? replace(Call, {{Given, writtenName(Use, AST)}}, AST)
               : Fix();
  const StringRef Name = nameOf(Use.Variable);
  if (Uses.Text.definesMacro(Name))
    return {};
  return replace(Call, {{Given, Uses.Names.global(Name, Use.Owner)}}, AST);
}

static Fix fixTransfer(const HostUse &Use, const CallExpr *Call, Usage &Uses,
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
  return replace(Call,
                 {{Call->getCallee(), Uses.Names.global(Function, Use.Owner)},
                  {Symbol, writtenName(Use, AST)},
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
                         Usage &Uses, const ASTContext &AST) {
  const auto [Left, Right] = sidesOf(Use.Operation);
  const std::optional<WholeStatement> Statement =
      StatementFinder().asWholeStatement(Use.Operation, Use.Owner);
  if (Left != Use.At || !Statement || namesDeviceVariable(Right) ||
      Use.Variable->getType().isVolatileQualified())
    return {};
  const std::string Name = writtenName(Use, AST),
                    Copy = Use.Variable->getNameAsString() + "_value";
  // The copy's name would capture one on the right, or in a macro.
  if (Uses.Text.definesMacro(Copy) ||
      llvm::any_of(Uses.Text.mentionsOf(Copy), [&](RawSource::Mention Other) {
        return !Other.InMacro.empty() ||
               SourceRange(Statement->Begin, Statement->End)
                   .fullyContains(Other.Where);
      }))
    return {};
  std::string Upload = Uses.Names.global("cudaMemcpyToSymbol", Use.Owner) +
                       "(" + Name + ", &" + Copy + ", sizeof " + Copy + ")";
  if (const auto Checker = Checkers.usableAt(Statement->Begin, Use.Owner);
      Checker && Checker->wrapsCalls())
    Upload = Checker->Name.str() + "(" + Upload + ")";
  return {FixItHint::CreateReplacement(
              fileRangeOf(Left, AST), "{ const decltype(" + Name + ") " + Copy),
          FixItHint::CreateInsertion(Statement->End, " " + Upload + "; }")};
}

/// Whether Use names the same variable in every build, and
/// the symbol functions take that variable by reference.
static bool isSureSymbol(const HostUse &Use, const Usage &Uses) {
  const QualType Pointee = Use.Variable->getType()->getPointeeType();
  // Their overloads for C would take the value of a `const void *`.
  if (!Pointee.isNull() && Pointee->isVoidType() && Pointee.isConstQualified())
    return false;
  return !Uses.Text.varies(Use.Variable->getSourceRange()) &&
         Uses.Text.isCompiledWith(Use.Variable->getLocation(),
                                  Use.At->getBeginLoc()) &&
         !Uses.Text.varies(Use.At->getSourceRange());
}

Fix symbolFix(const HostUse &Use, StatusCheckers &Checkers, Analysis &Unit) {
  if (!Unit.offersFixes())
    return {};
  if (!Use.Variable)
    return {};
  const ASTContext &AST = Unit.AST;
  Usage &Uses = Usage::of(Unit);
  if (!isSureSymbol(Use, Uses))
    return {};
  // Code that the parse did not see may read what is written to the shadow.
  if ((Use.Does == HostUse::Kind::Write ||
       Use.Does == HostUse::Kind::Transfer) &&
      !Uses.isAlwaysSeen(Use.Variable))
    return {};
  switch (Use.Does) {
  case HostUse::Kind::PointerAsSymbol:
  case HostUse::Kind::StringAsSymbol:
    return fixSymbolArgument(Use, cast<CallExpr>(Use.Operation), Uses, AST);
  case HostUse::Kind::Transfer:
    return fixTransfer(Use, cast<CallExpr>(Use.Operation), Uses, AST);
  case HostUse::Kind::Write:
    return fixAssignment(Use, Checkers, Uses, AST);
  default:
    return {};
  }
}

} // namespace cudalint
