//===- Operators.cpp - Evaluates the built-in operators -------------------===//

#include "Execution/Interpreter.h"
#include "Symbolic/Division.h"

using namespace clang;

namespace cudalint {

Term Interpreter::logArithmetic(Term Result, const Expr *At) {
  Term Formula = Result->formula();
  const bool CanOverflow = llvm::is_contained(
      {Op::Add, Op::Sub, Op::Mul, Op::Shl, Op::Cast}, Formula->Kind);
  if (CanOverflow && !Result->Ty.Float && Result->Ty.Bits <= 32 &&
      !Result->has(mark::Opaque) &&
      (!Result->isConstant() || Result->has(mark::Wrapped)))
    record(At, Arithmetic{{}, Result});
  return Result;
}

Term Interpreter::convert(Term Value, QualType To, const Expr *At,
                          bool Implicit) {
  const ScalarType From = Value->Ty, Ty = slotOf(To).Ty;
  Term Result = Terms.cast(Value, Ty);
  if (From.Float || Ty.Float || Ty.isBool() || Value->has(mark::Opaque))
    return Result;
  if (From.Bits == 32 && Ty.Bits == 64 &&
      (!Value->isConstant() || Value->has(mark::Wrapped)))
    record(At, Widening{{}, Value});
  const bool Narrows = Ty.Bits < From.Bits || (From == U32 && Ty == I32);
  if (Narrows && (Implicit || Ty.Bits == 32) && Result->formula()->is(Op::Cast))
    logArithmetic(Result, At);
  return Result;
}

Term Interpreter::advance(Term Pointer, Term Elements, QualType Element) {
  const int64_t Bytes = Element->isVoidType() ? 1 : sizeOf(Element);
  Term Distance = Bytes ? Terms.times(Terms.cast(Elements, I64), Bytes)
                        : Terms.lost(I64, Elements);
  Pointer = Terms.cast(Pointer, U64);
  // The sum would no longer show that a kernel starts from a null pointer.
  if (onDevice() && Pointer->isConstant(0) && !Distance->isConstant())
    Pointer = Store.addressOf(Record.nowhere(Space::Null));
  return Terms.add(Pointer, Distance);
}

static std::optional<Op> operatorFor(BinaryOperatorKind Kind) {
  switch (Kind) {
  case BO_Add:
    return Op::Add;
  case BO_Sub:
    return Op::Sub;
  case BO_Mul:
    return Op::Mul;
  case BO_Div:
    return Op::Div;
  case BO_Rem:
    return Op::Rem;
  case BO_Shl:
    return Op::Shl;
  case BO_Shr:
    return Op::Shr;
  case BO_And:
    return Op::BitAnd;
  case BO_Or:
    return Op::BitOr;
  case BO_Xor:
    return Op::BitXor;
  default:
    return std::nullopt;
  }
}

static Term compare(TermPool &Terms, BinaryOperatorKind Kind, Term A, Term B) {
  switch (Kind) {
  case BO_LT:
    return Terms.less(A, B);
  case BO_GT:
    return Terms.less(B, A);
  case BO_LE:
    return Terms.atMost(A, B);
  case BO_GE:
    return Terms.atMost(B, A);
  case BO_EQ:
    return Terms.equal(A, B);
  case BO_NE:
    return Terms.differ(A, B);
  default:
    return Terms.lost(Bool);
  }
}

Term Interpreter::operate(const Expr *At, BinaryOperatorKind Kind, Term A,
                          QualType TypeA, Term B, QualType TypeB) {
  if (BinaryOperator::isComparisonOp(Kind)) {
    A = useStatus(A, At);
    return compare(Terms, Kind, A, Terms.cast(useStatus(B, At), A->Ty));
  }
  if (TypeA->isPointerType() && TypeB->isPointerType())
    return Terms.binary(
        Op::Div, Terms.cast(Terms.sub(A, B), I64),
        Terms.constant(std::max<int64_t>(sizeOf(TypeA->getPointeeType()), 1)));
  if (TypeB->isPointerType())
    return advance(B, A, TypeB->getPointeeType());
  if (TypeA->isPointerType())
    return advance(A, Kind == BO_Sub ? Terms.sub(Terms.constant(0), B) : B,
                   TypeA->getPointeeType());
  const std::optional<Op> Operator = operatorFor(Kind);
  if (!Operator || !TypeA->isArithmeticType() || TypeA->isAnyComplexType() ||
      sizeOf(TypeA) > 8)
    return Terms.lost(A->Ty, A, B);
  Term Result =
      Operator == Op::Div ? divide(Terms, A, B) : Terms.binary(*Operator, A, B);
  return Result == A || Result == B ? Result : logArithmetic(Result, At);
}

Term Interpreter::evalAssignment(const BinaryOperator *E) {
  const Expr *Place = E->getLHS();
  const size_t FirstNewRegion = Record.Regions.size();
  Term Value = eval(E->getRHS()), Address = eval(Place);
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
    const QualType Within = Compound->getComputationLHSType();
    Term Old = Terms.cast(read(Address, Place), slotOf(Within).Ty);
    Value = convert(
        operate(E, BinaryOperator::getOpForCompoundAssignment(E->getOpcode()),
                Old, Within, Value, E->getRHS()->getType()),
        E->getType(), E, /*Implicit=*/true);
  }
  giveName(Value, FirstNewRegion, [&] { return sourceText(Place, AST); });
  Value = Terms.cast(Value, slotOf(Place->getType()).Ty);
  store(Address, Value, Place);
  return E->isGLValue() ? Address : Value;
}

Term Interpreter::evalBinary(const BinaryOperator *E) {
  if (E->isAssignmentOp())
    return evalAssignment(E);
  if (E->isLogicalOp()) {
    const bool IsAnd = E->getOpcode() == BO_LAnd;
    Term Left = truth(eval(E->getLHS()), E);
    return Terms.cast(choose(
                          IsAnd ? Left : Terms.negate(Left),
                          [&] { return truth(eval(E->getRHS()), E); },
                          [&] { return Terms.boolean(!IsAnd); }),
                      Bool);
  }
  Term A = eval(E->getLHS()), B = eval(E->getRHS());
  if (E->isCommaOp())
    return B;
  if (E->isPtrMemOp())
    return unknown(E);
  return operate(E, E->getOpcode(), A, E->getLHS()->getType(), B,
                 E->getRHS()->getType());
}

Term Interpreter::evalUnary(const UnaryOperator *E) {
  const Expr *Operand = E->getSubExpr();
  Term Value = eval(Operand);
  if (E->isIncrementDecrementOp()) {
    const QualType T = Operand->getType();
    const QualType Within = AST.isPromotableIntegerType(T) ? AST.IntTy : T;
    Term Old = read(Value, Operand),
         Promoted = Terms.cast(Old, slotOf(Within).Ty);
    Term New = operate(E, E->isIncrementOp() ? BO_Add : BO_Sub, Promoted,
                       Within, Terms.constant(1, I32), AST.IntTy);
    New = convert(New, T, E, /*Implicit=*/true);
    store(Value, New, Operand);
    return E->isGLValue() ? Value : E->isPrefix() ? New : Old;
  }
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Value;
  case UO_Minus:
    return Terms.sub(Terms.constant(0, Value->Ty), Value);
  case UO_Not:
    return Terms.sub(Terms.constant(-1, Value->Ty), Value);
  case UO_LNot:
    return Terms.negate(Terms.isNonZero(useStatus(Value, E)));
  default:
    return unknown(E);
  }
}

} // namespace cudalint
