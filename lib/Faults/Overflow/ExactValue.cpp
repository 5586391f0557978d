//===- ExactValue.cpp - What a value would be if no operation wrapped -----===//

#include "Faults/Overflow/ExactValue.h"

namespace cudalint {

llvm::StringRef typeName(ScalarType Ty) {
  if (Ty.Bits == 8)
    return Ty.Signed ? "signed char" : "unsigned char";
  if (Ty.Bits == 16)
    return Ty.Signed ? "short" : "unsigned short";
  return Ty.Signed ? "int" : "unsigned int";
}

ExactValue::ExactValue(Queries &Ask) : Terms(Ask.Terms) {
  for (const Timeline &Line : Ask.Record.Entries)
    read(Line);
  for (const Timeline &Line : Ask.Record.Runs)
    read(Line);
}

void ExactValue::read(const Timeline &Line) {
  for (const Arithmetic *A : Line.all<Arithmetic>())
    Events.try_emplace(A->Result->formula(), A);
  for (const Widening *W : Line.all<Widening>())
    WidenedValues.push_back(W->Operand);
}

llvm::ArrayRef<Term> ExactValue::sourcesOf(Term T) const {
  if (T->Arity == 0 || T->Ty.Float || T->Ops[0]->Ty.Float)
    return {};
  auto If = [&](bool Passes) {
    return Passes ? T->operands() : llvm::ArrayRef<Term>();
  };
  switch (T->Kind) {
  case Op::Cast:
    return If(!T->Ops[0]->Ty.isBool() &&
              (T->Ty.Bits >= T->Ops[0]->Ty.Bits || eventOf(T)));
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Shl:
    return If(T->Ty.Bits == 64 || eventOf(T));
  case Op::Shr:
  case Op::Rem:
    return If(T->Ty.Signed);
  case Op::Select:
    return T->operands().drop_front();
  case Op::Equal:
    return If(!T->Ops[0]->Ty.isBool());
  default:
    return If(llvm::is_contained({Op::Label, Op::Div, Op::Min, Op::Max,
                                  Op::Less, Op::Not, Op::And, Op::Or},
                                 T->Kind));
  }
}

Term ExactValue::rebuild(Term T) {
  switch (T->Kind) {
  case Op::Label:
  case Op::Cast:
    return wide(T->Ops[0]);
  case Op::Select: {
    Term Then = wide(T->Ops[1]);
    return Terms.select(T->Ops[0], Then, wide(T->Ops[2]));
  }
  case Op::Not:
    return Terms.negate(wide(T->Ops[0]));
  default:
    break;
  }
  Term A = wide(T->Ops[0]), B = wide(T->Ops[1]);
  if (T->is(Op::And) || T->is(Op::Or))
    return T->is(Op::And) ? Terms.both(A, B) : Terms.either(A, B);
  // What is below zero stays huge where the program takes it as unsigned.
  const bool Orders = T->is(Op::Less) || T->is(Op::Min) || T->is(Op::Max);
  if (Orders && !T->Ops[0]->Ty.Signed)
    A = Terms.cast(A, U64);
  Term Result = Terms.binary(T->Kind, A, B);
  return T->Ty.isBool() ? Result : Terms.cast(Result, I64);
}

Term ExactValue::wide(Term Value) {
  Term T = opened(Value);
  // An unsigned constant just below 2^32 stands for a negative one.
  constexpr Wide Range = Wide(1) << 32, Margin = 1 << 20;
  if (T->isConstant() && T->Ty == U32 && T->value() >= Range - Margin)
    return Terms.constant(T->value() - Range);
  if (sourcesOf(T).empty())
    return Value->Ty.isBool() ? Value : Terms.cast(Value, I64);
  if (Term Known = Rebuilt.lookup(T))
    return Known;
  Term Result = rebuild(T);
  return Rebuilt[T] = Result;
}

Term ExactValue::leaves(Term Operation) {
  const ScalarType Ty = Operation->Ty;
  return Terms.negate(Terms.between(
      wide(Operation), Ty.Signed ? Ty.min() : I64.min(), Ty.max()));
}

void ExactValue::collect(Step At, llvm::function_ref<bool(Term)> Enter,
                         llvm::SmallPtrSetImpl<Term> &Seen,
                         llvm::SmallVectorImpl<Step> &Steps) {
  Term T = At.Operation = opened(At.Operation);
  const llvm::ArrayRef<Term> Sources = sourcesOf(T);
  if (Sources.empty() || (Enter && !Enter(T)) || !Seen.insert(T).second)
    return;
  At.Reduced |= T->is(Op::Rem);
  At.Scaled |=
      !T->Ty.Signed && (T->is(Op::Div) || (T->is(Op::Cast) && T->Ty.Bits < 32));
  for (Term Source : Sources)
    collect({Source, At.Scaled, At.Reduced}, Enter, Seen, Steps);
  if (T->Ty.Bits <= 32 && eventOf(T))
    Steps.push_back(At);
}

llvm::SmallVector<ExactValue::Step>
ExactValue::operationsOf(Term Value, llvm::function_ref<bool(Term)> Enter) {
  llvm::SmallPtrSet<Term, 32> Seen;
  llvm::SmallVector<Step> Steps;
  collect({Value}, Enter, Seen, Steps);
  return Steps;
}

Term ExactValue::blame(Term Value, const Valuation &V) {
  auto IsWrong = [&](Term T) {
    return T->Ty.isBool() ||
           V.range(Terms.cast(T, I64)).meet(V.range(wide(T))).isEmpty();
  };
  for (const Step &S : operationsOf(Value, IsWrong))
    if (V.holds(leaves(S.Operation)))
      return S.Operation;
  return nullptr;
}

bool ExactValue::isWidened(Term Operation) {
  llvm::SmallVector<Step> Unused;
  for (Term Value : std::exchange(WidenedValues, {}))
    collect({Value}, nullptr, Widened, Unused);
  return Widened.contains(Operation);
}

} // namespace cudalint
