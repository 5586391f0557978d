//===- Objects.cpp - Builds and destroys objects --------------------------===//

#include "Execution/Interpreter.h"
#include "Execution/Models/Models.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

/// Longer arrays hold data, not sizes and pointers.
constexpr uint64_t MaxElements = 64;

Term Interpreter::temporary(QualType T, const Stmt *At) {
  const Region &R = newObject(T, At);
  Cleanups.push_back(
      {&R, T.isDestructedType() ? T : QualType(), nullptr, At, Now.When});
  return Store.addressOf(R);
}

void Interpreter::runCleanups(size_t Depth) {
  for (size_t I = Cleanups.size(); I-- > Depth && Now.Live;) {
    const Cleanup C = Cleanups[I];
    if (!C.Storage)
      continue;
    // A temporary in one arm of a conditional may never have been made.
    if (!C.Destroys.isNull() && begins(C.Made, Now.When))
      destroy(Store.addressOf(*C.Storage), C.Destroys, C.At);
    Now.Cells.erase(C.Storage->Id);
  }
}

void Interpreter::endLifetimes(size_t Depth) {
  runCleanups(Depth);
  for (; Cleanups.size() > Depth; Cleanups.pop_back()) {
    const Cleanup &C = Cleanups.back();
    if (C.Variable)
      Top->Variables.erase(C.Variable);
    if (onDevice() && C.Storage && !LocalsInEvents.contains(C.Storage->Id))
      Store.recycle(*C.Storage);
  }
}

void Interpreter::initialize(Term Object, QualType T, const Expr *E) {
  if (isAggregate(T))
    return build(Object, E);
  Term Value = eval(E);
  store(Object, Terms.cast(Value, slotOf(T).Ty));
}

void Interpreter::build(Term Object, const Expr *E) {
  if (!Now.Live || E->isTypeDependent())
    return;
  ++Steps;
  const QualType T = E->getType();
  if (const Expr *Inner = wrappedBy(E))
    return build(Object, Inner);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
    return construct(Object, Construction);
  if (const auto *List = dyn_cast<InitListExpr>(E)) {
    if (List->isTransparent())
      return build(Object, List->getInit(0));
    return buildFromList(Object, T, List->inits(), List->getArrayFiller(),
                         List->getInitializedFieldInUnion());
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    for (auto [Field, Init] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Init)
        initialize(fieldOf(Object, Field), Field->getType(), Init);
    return;
  }
  if (const auto *Items = dyn_cast<CXXStdInitializerListExpr>(E)) {
    const ConstantArrayType *Array =
        AST.getAsConstantArrayType(Items->getSubExpr()->getType());
    store(Object, eval(Items->getSubExpr()));
    return store(offset(Object, 8),
                 Array ? Terms.constant(Array->getZExtSize(), U64)
                       : Terms.lost(U64));
  }
  if (const auto *Elements = dyn_cast<ArrayInitLoopExpr>(E))
    return copyObject(Object, eval(Elements->getCommonExpr()), T);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return zeroObject(Object, T);
  if (E->isGLValue())
    return copyObject(Object, eval(E), T, nullptr, E);
  if (const auto *Invocation = dyn_cast<CallExpr>(E))
    return void(evalCall(Invocation, Object));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return void(evalConditional(Choice, Object));
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && AST.hasSameUnqualifiedType(T, Cast->getSubExpr()->getType()))
    return build(Object, Cast->getSubExpr());
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return build(Object, Literal->getInitializer());
  // In C, a structure is assigned without a function.
  if (const auto *Assignment = dyn_cast<BinaryOperator>(E);
      Assignment && Assignment->isAssignmentOp()) {
    Term From = eval(Assignment->getRHS()), To = eval(Assignment->getLHS());
    copyObject(To, From, T, Assignment->getLHS());
    return copyObject(Object, From, T);
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return copyObject(Object, evalMember(Member), T);
  if (const auto *Comma = dyn_cast<BinaryOperator>(E);
      Comma && Comma->isCommaOp()) {
    eval(Comma->getLHS());
    return build(Object, Comma->getRHS());
  }
  if (!E->children().empty())
    unmodelled(E, "an expression of a rare kind");
  forgetObject(Object, T);
}

/// A long list of integer constants may still hold indices.
bool Interpreter::buildTable(Term Object, QualType Element,
                             ArrayRef<Expr *> Parts) {
  constexpr size_t MaxEntries = 4096;
  if (onDevice() || !Element->isIntegerType() || Parts.size() > MaxEntries)
    return false;
  SmallVector<Version::Entry> Entries;
  for (const Expr *Part : Parts) {
    Term Value = Part ? folded(Part) : nullptr;
    if (!Value)
      return false;
    Entries.push_back({int64_t(Entries.size()) * sizeOf(Element), Value});
  }
  setTable(Object, Entries);
  return true;
}

void Interpreter::buildFromList(Term Object, QualType T, ArrayRef<Expr *> Parts,
                                const Expr *Filler,
                                const FieldDecl *UnionMember) {
  if (const ArrayType *Array = AST.getAsArrayType(T)) {
    const QualType Element = Array->getElementType();
    if (Parts.size() > MaxElements && !Filler &&
        buildTable(Object, Element, Parts))
      return;
    if (Parts.size() > MaxElements ||
        (Filler && !isa<ImplicitValueInitExpr>(Filler)))
      return forgetObject(Object, T);
    if (Filler)
      zeroObject(Object, T);
    for (auto [I, Part] : llvm::enumerate(Parts))
      if (Part)
        initialize(offset(Object, I * sizeOf(Element)), Element, Part);
    return;
  }
  const RecordDecl *Class = T->getAsRecordDecl();
  if (!Class || !sizeOf(T))
    return;
  auto Next = [&](Term Part, QualType Type) {
    if (Parts.empty())
      return;
    const Expr *Init = Parts.consume_front();
    if (!Init)
      return;
    // A member's own initialiser sees the new object as `this`.
    const bool IsOwn = isa<CXXDefaultInitExpr>(Init);
    const llvm::SaveAndRestore This(Top->This, IsOwn ? Object : Top->This);
    const llvm::SaveAndRestore Owner(Top->Function,
                                     IsOwn ? nullptr : Top->Function);
    initialize(Part, Type, Init);
  };
  if (const auto *Derived = dyn_cast<CXXRecordDecl>(Class))
    for (const CXXBaseSpecifier &Base : Derived->bases())
      Next(offset(Object,
                  baseOffset(Derived, Base.getType()->getAsCXXRecordDecl())),
           Base.getType());
  for (const FieldDecl *Field : Class->fields())
    if (!Field->isUnnamedBitField() &&
        (!Class->isUnion() || Field == UnionMember))
      Next(fieldOf(Object, Field), Field->getType());
}

void Interpreter::construct(Term Object, const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  if (E->isElidable() && E->getNumArgs() > 0) {
    const Expr *Source = E->getArg(0)->IgnoreParens();
    while (const auto *Cast = dyn_cast<ImplicitCastExpr>(Source))
      Source = Cast->getSubExpr();
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Source);
        Temporary &&
        AST.hasSameUnqualifiedType(Temporary->getType(), E->getType()))
      return build(Object, Temporary->getSubExpr());
  }
  if (E->requiresZeroInitialization())
    zeroObject(Object, E->getType());
  if (Constructor->isTrivial() && Constructor->isDefaultConstructor())
    return;
  const QualType Class = AST.getBaseElementType(E->getType());
  const int64_t Bytes = sizeOf(Class),
                Count = Bytes ? sizeOf(E->getType()) / Bytes : 0;
  if (!Count || Count > 16)
    return forgetObject(Object, E->getType());
  Call C{E, Constructor, nullptr, nullptr, Class};
  addArguments(C, ArrayRef(E->getArgs(), E->getNumArgs()));
  for (int64_t I = 0; I < Count; ++I) {
    C.This = offset(Object, I * Bytes);
    invoke(C);
  }
}

void Interpreter::initializeMembers(const CXXConstructorDecl *Constructor) {
  const CXXRecordDecl *Class = Constructor->getParent();
  Term This = Top->This;
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    const Lifetime FullExpression(*this);
    if (Init->isBaseInitializer()) {
      build(
          offset(This,
                 baseOffset(Class, Init->getBaseClass()->getAsCXXRecordDecl())),
          Init->getInit());
    } else if (Init->isDelegatingInitializer()) {
      build(This, Init->getInit());
    } else if (const FieldDecl *Field = Init->getMember()) {
      initialize(fieldOf(This, Field), Field->getType(), Init->getInit());
    } else {
      Term Member = This;
      for (const NamedDecl *Step : Init->getIndirectMember()->chain())
        Member = fieldOf(Member, cast<FieldDecl>(Step));
      initialize(Member, Init->getAnyMember()->getType(), Init->getInit());
    }
  }
  if (Class->isDynamicClass())
    store(This, handleOf(Class));
}

/// Whether an argument of type Given can initialise a parameter as it is.
static bool fits(const ASTContext &AST, QualType Given, QualType Wanted) {
  Wanted = Wanted.getNonReferenceType();
  if (Wanted->isRecordType() || Given->isRecordType())
    return AST.hasSameUnqualifiedType(Given, Wanted);
  return Wanted->isPointerType() ==
         (Given->isPointerType() || Given->isArrayType() ||
          Given->isNullPtrType());
}

void Interpreter::emplace(Term Object, QualType T,
                          ArrayRef<Call::Argument> Arguments, const Stmt *At) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class)
    return store(Object,
                 Arguments.empty()
                     ? Terms.constant(0, slotOf(T).Ty)
                     : Terms.cast(valueOf(Arguments.front()), slotOf(T).Ty));
  if (!Class->hasDefinition())
    return;
  // The compiler writes a constructor only for code that it has read.
  if (Arguments.empty() && !isLibrary(Class) && Class->isDynamicClass() &&
      Class->hasDefaultConstructor() &&
      !Class->hasUserProvidedDefaultConstructor()) {
    zeroObject(Object, T);
    for (const CXXBaseSpecifier &Base : Class->bases())
      emplace(offset(Object,
                     baseOffset(Class, Base.getType()->getAsCXXRecordDecl())),
              Base.getType(), {}, At);
    const llvm::SaveAndRestore This(Top->This, Object);
    const llvm::SaveAndRestore<const FunctionDecl *> Owner(Top->Function,
                                                           nullptr);
    for (const FieldDecl *Field : Class->fields())
      if (const Expr *Init = Field->getInClassInitializer())
        initialize(fieldOf(Object, Field), Field->getType(), Init);
      else if (Field->hasInClassInitializer() ||
               !Field->getType()->isScalarType())
        forgetObject(fieldOf(Object, Field), Field->getType());
    return store(Object, handleOf(Class));
  }
  // The library's body, where overloads were resolved, may have been skipped.
  const CXXConstructorDecl *Best = nullptr;
  int BestScore = -1;
  for (const CXXConstructorDecl *Candidate : Class->ctors()) {
    if (Candidate->isDeleted() ||
        Arguments.size() < Candidate->getMinRequiredArguments() ||
        Arguments.size() > Candidate->getNumParams())
      continue;
    int Score = 0;
    for (auto [A, Parameter] : llvm::zip(Arguments, Candidate->parameters())) {
      const QualType Wanted = Parameter->getType();
      const bool IsLValue = A.Written && A.Written->isLValue();
      Score += !fits(AST, A.Type, Wanted) ||
                       (IsLValue && Wanted->isRValueReferenceType())
                   ? -1000
                   : AST.hasSameUnqualifiedType(A.Type,
                                                Wanted.getNonReferenceType()) +
                         Wanted->isRValueReferenceType();
    }
    if (Score > BestScore)
      std::tie(Best, BestScore) = std::pair(Candidate, Score);
  }
  if (!Best && Arguments.size() == 1 && fits(AST, Arguments[0].Type, T) &&
      T.isTriviallyCopyableType(AST))
    return copyObject(Object, Arguments[0].Value, T);
  Call C{At, Best, Object, nullptr, T};
  llvm::append_range(C.Arguments, Arguments);
  if (!Best) {
    for (const Call::Argument &A : Arguments)
      if (A.IsAddress && A.Type->isRecordType() && !A.Type.isConstQualified())
        forgetObject(A.Value, A.Type);
    return forgetObject(Object, T);
  }
  for (const ParmVarDecl *Parameter :
       Best->parameters().drop_front(Arguments.size()))
    if (!Parameter->hasUninstantiatedDefaultArg() &&
        !Parameter->hasUnparsedDefaultArg() &&
        C.size() == Parameter->getFunctionScopeIndex())
      C.Arguments.push_back(evalArgument(Parameter->getDefaultArg()));
  if (!Best->isTrivial() || !Best->isDefaultConstructor())
    invoke(C);
}

void Interpreter::destroy(Term Object, QualType T, const Stmt *At) {
  if (T.isNull() || !Now.Live || !T.isDestructedType())
    return;
  ++Steps;
  if (const ConstantArrayType *Array = AST.getAsConstantArrayType(T)) {
    const QualType Element = Array->getElementType();
    for (int64_t I = Array->getZExtSize() <= 16 ? Array->getSExtSize() : 0;
         I-- > 0 && !isOverBudget();)
      destroy(offset(Object, I * sizeOf(Element)), Element, At);
    return;
  }
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !sizeOf(T))
    return;
  Call C{At, Class->getDestructor(), Object, nullptr, T};
  if (isLibrary(Class)) {
    if (C.Callee && !modelTorch(*this, C))
      modelContainer(*this, C);
    return;
  }
  if (C.Callee && C.Callee->isUserProvided())
    invoke(C);
  if (Class->isUnion() || isOverBudget())
    return;
  const auto Fields = llvm::to_vector(Class->fields());
  for (const FieldDecl *Field : llvm::reverse(Fields))
    destroy(fieldOf(Object, Field), Field->getType(), At);
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class->bases()))
    destroy(
        offset(Object, baseOffset(Class, Base.getType()->getAsCXXRecordDecl())),
        Base.getType(), At);
}

void Interpreter::deleteObject(Term Pointer, QualType T, bool IsArray,
                               const Stmt *At) {
  if (onDevice() || Pointer->isConstant(0) || T.isNull())
    return;
  const Region *Memory = Record.regionOf(Pointer, Now.When);
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      Class && Class->hasDefinition() && Class->isDynamicClass())
    if (const auto *Actual = dyn_cast_or_null<CXXRecordDecl>(
            declarationAt(load(Pointer, {U64}))))
      T = AST.getCanonicalTagType(Actual);
  if (!IsArray && Memory && Memory->In != Space::Opaque)
    destroy(Pointer, T, At);
  record(At,
         Release{{}, Pointer, Allocator::New, IsArray ? "delete[]" : "delete"});
}

Term Interpreter::evalNew(const CXXNewExpr *E) {
  const QualType T = E->getAllocatedType();
  Term Bytes = sizeOf(T) ? Terms.constant(sizeOf(T), U64) : Terms.lost(U64);
  if (const std::optional<const Expr *> Count = E->getArraySize())
    Bytes = Terms.mul(Terms.cast(eval(*Count), U64), Bytes);
  const FunctionDecl *Operator = E->getOperatorNew();
  Term Object = nullptr;
  if (Operator && Operator->isReservedGlobalPlacementOperator()) {
    Object = eval(E->getPlacementArg(0));
  } else if (Operator && !isLibrary(Operator)) {
    Call C{E, Operator};
    C.Arguments.push_back({Bytes, AST.getSizeType(), false, nullptr});
    addArguments(C, ArrayRef(const_cast<CXXNewExpr *>(E)->getPlacementArgs(),
                             E->getNumPlacementArgs()));
    Object = invoke(C);
  } else {
    Object =
        Store.addressOf(allocate(Space::HostHeap, Allocator::New, Bytes, E));
  }
  if (const Expr *Init = E->getInitializer()) {
    if (!E->isArray())
      initialize(Object, T, Init);
    else if (isa<InitListExpr>(Init) &&
             Bytes->isConstant(sizeOf(Init->getType())))
      build(Object, Init);
    else
      fillBytes(Object, Bytes,
                isa<ImplicitValueInitExpr>(Init) ? Terms.constant(0) : nullptr);
  }
  return Object;
}

} // namespace cudalint
