//===- HostUses.cpp - Host code that names a device variable --------------===//

#include "Cuda/HostUses.h"
#include "Cuda/LibraryApi.h"
#include "clang/AST/ParentMap.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

const VarDecl *deviceVariableNamedBy(const Stmt *S) {
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  if (!Name || Name->isNonOdrUse() == NOUR_Unevaluated)
    return nullptr;
  const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
  return isDeviceVariable(Variable) ? Variable->getCanonicalDecl() : nullptr;
}

bool hasKnownValue(const VarDecl *V) {
  const CXXRecordDecl *Class = V->getType()->getAsCXXRecordDecl();
  return (Class && Class->hasDefinition() && Class->isEmpty()) ||
         (V->getType().isConstant(V->getASTContext()) &&
          V->getAnyInitializer());
}

namespace {

using Kind = HostUse::Kind;

/// The index of Argument in Call; past the end for the callee.
unsigned indexIn(const CallExpr *Call, const Stmt *Argument) {
  return llvm::find(Call->arguments(), Argument) - Call->arguments().begin();
}

bool isKernelArgument(const Stmt *Parent, const Stmt *Child) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Parent);
  if (!Call || indexIn(Call, Child) == Call->getNumArgs())
    return false;
  const RuntimeFunction *Row = runtimeFunction(Call->getDirectCallee());
  return isa<CUDAKernelCallExpr>(Call) ||
         (Row && Row->Does == Effect::LaunchWithConfig &&
          indexIn(Call, Child) >= Row->Roles.size());
}

/// Whether Parent still designates the shadow that Child is or points to.
bool designatesSame(const Stmt *Parent, const Stmt *Child) {
  if (const auto *Cast = dyn_cast<CastExpr>(Parent))
    return Cast->getCastKind() != CK_LValueToRValue &&
           (Cast->isGLValue() || Cast->getType()->isPointerType());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Parent))
    return Unary->getOpcode() == UO_AddrOf || Unary->getOpcode() == UO_Deref;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
    return Binary->isAdditiveOp() && Binary->getType()->isPointerType();
  if (const auto *Member = dyn_cast<MemberExpr>(Parent))
    return isa<FieldDecl>(Member->getMemberDecl());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent))
    return Choice->getCond() != Child;
  return isa<ParenExpr, ArraySubscriptExpr>(Parent);
}

bool isLoad(const Stmt *S) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
    return Construction->getConstructor()->isCopyOrMoveConstructor();
  const auto *Cast = dyn_cast<CastExpr>(S);
  return Cast && Cast->getCastKind() == CK_LValueToRValue;
}

/// What a runtime function does with the shadow in its argument Index.
std::optional<Kind> runtimeUse(const RuntimeFunction &Row, unsigned Index,
                               bool IsTemporary) {
  switch (Role(Index < Row.Roles.size() ? Row.Roles[Index] : '-')) {
  case Role::DestinationSymbol:
  case Role::SourceSymbol:
    // The overload for variables takes the address of the pointer itself.
    return IsTemporary ? std::optional(Kind::PointerAsSymbol) : std::nullopt;
  case Role::Destination:
  case Role::Source:
    return Row.has(Role::Bytes) ? std::optional(Kind::Transfer) : std::nullopt;
  case Role::Result:
  case Role::PitchResult:
    return Kind::Write;
  default:
    return std::nullopt;
  }
}

std::optional<Kind> callUse(const CallExpr *Call, const Stmt *Argument) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  const unsigned Index = indexIn(Call, Argument);
  if (!Callee || Index == Call->getNumArgs())
    return std::nullopt;
  if (const RuntimeFunction *Row = runtimeFunction(Callee))
    return runtimeUse(*Row, Index, isa<MaterializeTemporaryExpr>(Argument));
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
      Operator && Call->getArg(Index)->isLValue()) {
    if (Operator->isAssignmentOp())
      return Index == 0 ? Kind::Write : Kind::Read;
    if (Operator->getOperator() == OO_GreaterGreater && Index == 1 &&
        libraryOf(Callee) == "std")
      return Kind::Write;
  }
  const LibraryFunction *Row =
      isLibrary(Callee) ? findLibraryFunction(nameOf(Callee)) : nullptr;
  if (Row && Row->roleOf(Index) == 'w')
    return Kind::Write;
  if (Row && Row->roleOf(Index) == 'r')
    return Kind::Read;
  return std::nullopt;
}

/// Reads the uses in one piece of code from the names outwards.
class UseReader {
public:
  UseReader(const FunctionDecl *Owner, const Stmt *Code)
      : Owner(Owner), Parents(const_cast<Stmt *>(Code)) {}

  std::optional<HostUse> useOf(const Stmt *Name,
                               const VarDecl *Variable) const {
    const Stmt *Child = Name, *Parent = Parents.getParent(Name);
    while (Parent && designatesSame(Parent, Child))
      Child = std::exchange(Parent, Parents.getParent(Parent));
    if (!Parent)
      return std::nullopt;
    HostUse Use{Kind::Write, Variable, Name, Parent, Owner};
    const bool IsPointer = cast<Expr>(Child)->isPRValue();
    if (!IsPointer && isLoad(Parent))
      return followValue(Use);
    if (isa<MaterializeTemporaryExpr>(Parent))
      Child = std::exchange(Parent, Parents.getParent(Parent));
    Use.Operation = Parent;
    const std::optional<Kind> Does =
        Parent ? kindOf(Parent, Child, IsPointer) : std::nullopt;
    if (!Does)
      return std::nullopt;
    Use.Does = *Does;
    return Use;
  }

private:
  static std::optional<Kind> kindOf(const Stmt *Parent, const Stmt *Child,
                                    bool IsPointer) {
    if (isKernelArgument(Parent, Child))
      return IsPointer || cast<Expr>(Child)->getType()->isArrayType()
                 ? Kind::PassedAddress
                 : Kind::PassedValue;
    if (const auto *Call = dyn_cast<CallExpr>(Parent))
      return callUse(Call, Child);
    const auto *Unary = dyn_cast<UnaryOperator>(Parent);
    const auto *Binary = dyn_cast<BinaryOperator>(Parent);
    if ((Unary && Unary->isIncrementDecrementOp()) ||
        (Binary && Binary->isAssignmentOp() && Binary->getLHS() == Child))
      return Kind::Write;
    return std::nullopt;
  }

  /// Follows a loaded value through arithmetic and conversions.
  HostUse followValue(HostUse Use) const {
    auto Computes = [](const Stmt *S) {
      const auto *Binary = dyn_cast<BinaryOperator>(S);
      return isa<Expr>(S) && !isa<CallExpr, LambdaExpr>(S) &&
             !(Binary && Binary->isAssignmentOp());
    };
    const Stmt *Child = Use.Operation, *Parent = Parents.getParent(Child);
    while (Parent && Computes(Parent))
      Child = std::exchange(Parent, Parents.getParent(Parent));
    Use.Does = isKernelArgument(Parent, Child) ? Kind::PassedValue : Kind::Read;
    if (Use.isPassed())
      Use.Operation = Parent;
    const auto *Call = dyn_cast_or_null<CallExpr>(Parent);
    Use.IsKept =
        Call
            ? visibleDefinition(Call->getDirectCallee()) != nullptr
            : !Parent ||
                  isa<DeclStmt, BinaryOperator, ReturnStmt, LambdaExpr>(Parent);
    return Use;
  }

  const FunctionDecl *Owner;
  ParentMap Parents;
};

/// The global device variable that is called Name, if it is declared before
/// Use.
const VarDecl *variableCalled(StringRef Name, const Stmt *Use,
                              const Program &Code) {
  for (const Decl *D : Code.otherDeclarations())
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        nameOf(Variable) == Name && isDeviceVariable(Variable) &&
        D->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        D->getASTContext().getSourceManager().isBeforeInTranslationUnit(
            D->getLocation(), Use->getBeginLoc()))
      return Variable->getCanonicalDecl();
  return nullptr;
}

const StringLiteral *stringAsSymbol(const Stmt *S) {
  for (const Role Symbol : {Role::DestinationSymbol, Role::SourceSymbol})
    if (const Expr *Given = argumentFor(dyn_cast<CallExpr>(S), Symbol))
      return dyn_cast<StringLiteral>(Given->IgnoreParenCasts());
  return nullptr;
}

void collectUses(const FunctionDecl *Owner, const Stmt *Body,
                 const Program &Code, std::vector<HostUse> &Uses) {
  std::optional<UseReader> Reader;
  llvm::DenseSet<const Stmt *> LambdaBodies;
  forEachStatement(Body, [&](const Stmt *S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      LambdaBodies.insert(Lambda->getBody());
    if (const StringLiteral *Text = stringAsSymbol(S))
      Uses.push_back({Kind::StringAsSymbol,
                      variableCalled(Text->getBytes(), S, Code), Text, S,
                      Owner});
    if (const VarDecl *Variable = deviceVariableNamedBy(S)) {
      if (!Reader)
        Reader.emplace(Owner, Body);
      const std::optional<HostUse> Use = Reader->useOf(S, Variable);
      if (Use &&
          !((Use->Does == Kind::Read || Use->Does == Kind::PassedValue) &&
            hasKnownValue(Variable)))
        Uses.push_back(*Use);
    }
    return !LambdaBodies.contains(S);
  });
}

} // namespace

std::vector<HostUse> findHostUses(const Program &Code) {
  std::vector<HostUse> Uses;
  for (const FunctionDecl *F : Code.functions())
    if (runsOnlyOnHost(F))
      for (const Stmt *Body : codeOf(F))
        collectUses(F, Body, Code, Uses);
  return Uses;
}

} // namespace cudalint
