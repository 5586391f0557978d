//===- SizeSpelling.cpp - Reads how the size of a copy was written --------===//

#include "Checks/Source/SizeSpelling.h"

using namespace clang;

namespace cudalint {

static const ValueDecl *variableOf(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return Name->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member ? Member->getMemberDecl() : nullptr;
}

void SizeReader::noteStores(const Stmt *S) {
  auto Store = [&](const ValueDecl *Variable, const Expr *Value) {
    if (Variable && Variable->getType()->isIntegerType())
      Stores[Variable->getCanonicalDecl()].push_back(Value);
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(S);
      Binary && Binary->isAssignmentOp()) {
    Store(variableOf(Binary->getLHS()),
          Binary->isCompoundAssignmentOp() ? Binary : Binary->getRHS());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(S);
             Unary && Unary->getOpcode() == UO_AddrOf) {
    Store(variableOf(Unary->getSubExpr()), nullptr);
  } else if (const auto *List = dyn_cast<InitListExpr>(S)) {
    if (const auto *Class = List->getType()->getAsCXXRecordDecl();
        Class && Class->hasDefinition() && !Class->isUnion() &&
        !Class->getNumBases())
      for (const auto [Field, Value] :
           llvm::zip(Class->fields(), List->inits()))
        Store(Field, Value);
  } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
    for (const Expr *Argument : Call->arguments())
      if (Argument->isLValue() && !Argument->getType().isConstQualified())
        Store(variableOf(Argument), nullptr);
  }
}

ArrayRef<const Expr *> SizeReader::storesTo(const ValueDecl *Variable) {
  if (!std::exchange(Surveyed, true))
    for (const FunctionDecl *F : Code.functions()) {
      if (runsOnlyOnDevice(F) || isKernel(F))
        continue;
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
        for (const CXXCtorInitializer *Init : Constructor->inits())
          if (Init->getMember() && Init->isWritten())
            Stores[Init->getMember()->getCanonicalDecl()].push_back(
                Init->getInit());
      forEachStatement(F->getBody(), [&](const Stmt *S) {
        noteStores(S);
        return true;
      });
    }
  const auto Found = Stores.find(Variable->getCanonicalDecl());
  return Found == Stores.end() ? ArrayRef<const Expr *>() : Found->second;
}

class SizeReader::Reading {
public:
  Reading(SizeReader &Owner, CopySpelling &Text)
      : Owner(Owner), AST(Owner.AST), Text(Text) {}

  void read(const Expr *E, const CallSite *Within) {
    constexpr size_t MaxExpressions = 200;
    if (!E || E->isValueDependent() || Seen.size() > MaxExpressions) {
      Text.Incomplete = true;
      return;
    }
    E = E->IgnoreParenCasts();
    if (!Seen.insert({E, Within}).second)
      return;
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E)) {
      readSizeof(Size);
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      readBinary(Binary, Within);
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
      read(Choice->getTrueExpr(), Within);
      read(Choice->getFalseExpr(), Within);
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      readCall(Call, Within);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
      read(Default->getExpr(), Within);
    } else if (const auto *List = dyn_cast<InitListExpr>(E);
               List && List->getNumInits() == 1) {
      read(List->getInit(0), Within);
    } else if (const ValueDecl *Variable = variableOf(E)) {
      readVariable(Variable, Within);
    } else if (!isa<IntegerLiteral, ImplicitValueInitExpr>(E)) {
      Text.Incomplete = true;
    }
  }

private:
  void readName(const NamedDecl *D) {
    Text.SaysBytes |= nameOf(D).contains_insensitive("byte");
  }

  void readSizeof(const UnaryExprOrTypeTraitExpr *Size) {
    const QualType Measured = Size->getTypeOfArgument().getNonReferenceType();
    const int64_t Bytes = sizeOf(Measured, AST);
    if (Size->getKind() != UETT_SizeOf || !Bytes || Measured->isArrayType()) {
      Text.SaysBytes = true;
      return;
    }
    const std::string Source = sourceText(Size, AST);
    Text.Measures.push_back(
        {Bytes, Measured->isPointerType(), !Size->isArgumentType(),
         Source.empty()
             ? "sizeof(" + Measured.getAsString(AST.getPrintingPolicy()) + ")"
             : Source});
  }

  void readBinary(const BinaryOperator *Binary, const CallSite *Within) {
    const BinaryOperatorKind Kind =
        Binary->isCompoundAssignmentOp()
            ? BinaryOperator::getOpForCompoundAssignment(Binary->getOpcode())
            : Binary->getOpcode();
    Text.Divides |= Kind == BO_Div || Kind == BO_Shr || Kind == BO_Rem;
    for (const Expr *Operand : {Binary->getLHS(), Binary->getRHS()}) {
      const auto *Literal =
          dyn_cast<IntegerLiteral>(Operand->IgnoreParenCasts());
      if (Literal && Kind == BO_Mul)
        Text.Factors.push_back(
            int64_t(Literal->getValue().getLimitedValue(INT64_MAX)));
      else if (Literal && Kind == BO_Shl && Operand == Binary->getRHS() &&
               !isa<IntegerLiteral>(Binary->getLHS()->IgnoreParenCasts()))
        Text.Factors.push_back(int64_t(1)
                               << Literal->getValue().getLimitedValue(62));
      read(Operand, Within);
    }
  }

  void readCall(const CallExpr *Call, const CallSite *Within) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee)
      return read(nullptr, Within);
    readName(Callee);
    const StringRef Name = nameOf(Callee);
    if (const FunctionDecl *Definition = visibleDefinition(Callee)) {
      const CallSite &Site =
          Sites.emplace_back(CallSite{Within, Call, Definition});
      forEachStatement(Definition->getBody(), [&](const Stmt *S) {
        if (const auto *Return = dyn_cast<ReturnStmt>(S))
          read(Return->getRetValue(), &Site);
        return !isa<Expr>(S);
      });
    } else if (Name == "min" || Name == "max") {
      for (const Expr *Argument : Call->arguments())
        read(Argument, Within);
    } else {
      Text.Incomplete |= !isLibrary(Callee);
    }
  }

  void readVariable(const ValueDecl *Variable, const CallSite *Within) {
    readName(Variable);
    const Expr *First = nullptr;
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable)) {
      const Written Passed = argumentOf(Parameter, Within);
      read(Passed.Text, Passed.Within);
    } else if (const auto *Plain = dyn_cast<VarDecl>(Variable)) {
      First = Plain->getAnyInitializer();
    } else if (const auto *Field = dyn_cast<FieldDecl>(Variable)) {
      First = Field->getInClassInitializer();
    } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Variable)) {
      First = Enumerator->getInitExpr();
    }
    if (First)
      read(First, Within);
    if (First && Variable->getType().isConstQualified())
      return;
    const ArrayRef<const Expr *> Values = Owner.storesTo(Variable);
    Text.Incomplete |= !First && Values.empty() && !isa<ParmVarDecl>(Variable);
    for (const Expr *Value : Values)
      read(Value, Within);
  }

  SizeReader &Owner;
  const ASTContext &AST;
  CopySpelling &Text;
  llvm::DenseSet<std::pair<const Expr *, const CallSite *>> Seen;
  std::deque<CallSite> Sites;
};

CopySpelling::Element SizeReader::elementOf(const Copy &C,
                                            const Copy::Side &Side) const {
  const QualType T = elementTypeOf(C, Side, Record, AST);
  if (T.isNull())
    return {};
  return {sizeOf(T, AST), T->isPointerType(), T->isArithmeticType(),
          T.getAsString(AST.getPrintingPolicy())};
}

CopySpelling SizeReader::read(const Copy &C) {
  CopySpelling Text;
  Text.To = elementOf(C, C.To);
  Text.From = elementOf(C, C.From);
  const auto *Call = dyn_cast<CallExpr>(C.At);
  Reading(*this, Text)
      .read(Call && Call->getDirectCallee() &&
                    runtimeFunction(Call->getDirectCallee())
                ? argumentFor(Call, Role::Bytes)
                : nullptr,
            C.Within);
  return Text;
}

} // namespace cudalint
