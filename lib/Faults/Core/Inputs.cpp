//===- Inputs.cpp - How a value depends on the program's inputs -----------===//

#include "Faults/Core/Inputs.h"
#include "Symbolic/Path.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

Term takenOperand(Term T, const Valuation &V) {
  if (T->is(Op::Select)) {
    const std::optional<Wide> Taken = V.value(T->Ops[0]);
    return Taken ? T->Ops[*Taken ? 1 : 2] : nullptr;
  }
  if ((!T->is(Op::Min) && !T->is(Op::Max)) || T->Ty.Float)
    return nullptr;
  const std::optional<Wide> Result = V.value(T);
  for (Term Operand : llvm::reverse(T->operands()))
    if (Result && V.value(Operand) == Result)
      return Operand;
  return nullptr;
}

/// Whether Condition names one value of something, rather than testing a bit.
static bool isCaseLabel(Term Condition) {
  return Condition->is(Op::Equal) &&
         !withoutCasts(Condition->Ops[0])->is(Op::BitAnd) &&
         !withoutCasts(Condition->Ops[0])->is(Op::Rem);
}

/// Whether T picks among so many constants by an input's size that it is a
/// function of that input, as the next power of two is.
static bool isLadder(Term T) {
  constexpr unsigned LeastRungs = 8;
  unsigned Rungs = 0;
  for (; Rungs < LeastRungs && T->is(Op::Select) &&
         T->Ops[0]->has(mark::Input) && !isCaseLabel(T->Ops[0]);
       ++Rungs)
    T = T->Ops[T->Ops[1]->is(Op::Select) ? 1 : 2];
  return Rungs == LeastRungs;
}

InputSet liveInputs(llvm::ArrayRef<Term> Values, const Valuation &V) {
  InputSet Inputs;
  llvm::SmallPtrSet<Term, 32> Seen;
  llvm::SmallVector<Term, 32> Work(llvm::reverse(Values));
  while (!Work.empty()) {
    Term T = Work.pop_back_val();
    if (!T || !T->has(mark::Input | mark::Iteration) || T->is(Op::Opaque) ||
        !Seen.insert(T).second)
      continue;
    if (T->is(Op::Symbol) && T->has(mark::Input))
      Inputs.insert(T);
    else if (T->is(Op::Symbol))
      Work.push_back(T->Info->Bound);
    else if (isLadder(T))
      Work.push_back(T->Ops[0]);
    else if (Term Taken = takenOperand(T, V))
      Work.push_back(Taken);
    else
      llvm::append_range(Work, llvm::reverse(T->operands().take_back(2)));
  }
  return Inputs;
}

InputSet valueInputs(llvm::ArrayRef<Term> Values) {
  return liveInputs(Values, {});
}

static Term isDefault(TermPool &Terms, Term T, TermPool::Replacements &Known) {
  if (!T->has(mark::Input | mark::Iteration) || T->is(Op::Opaque))
    return Terms.boolean(true);
  if (T->is(Op::Symbol))
    return Terms.boolean(!T->has(mark::Input) && valueInputs(T).empty());
  if (isLadder(T))
    return Terms.boolean(false);
  if (Term Result = Known.lookup(T))
    return Result;
  Term First = isDefault(Terms, T->operands().take_back(2).front(), Known);
  Term Last = isDefault(Terms, T->operands().back(), Known);
  // Where an input would stand, zero or less says that there is none.
  if (T->is(Op::Select) && !T->Ty.isBool() && !T->Ty.Float &&
      T->Ops[0]->has(mark::Choice))
    for (auto [Arm, Default] : {std::pair(1, &First), {2, &Last}})
      if (T->Ops[Arm]->isConstant() && T->Ops[Arm]->value() <= 0 &&
          T->Ops[3 - Arm]->has(mark::Input))
        *Default = Terms.boolean(false);
  return Known[T] = T->is(Op::Select) ? Terms.select(T->Ops[0], First, Last)
                                      : Terms.both(First, Last);
}

Term isDefault(TermPool &Terms, Term Value) {
  TermPool::Replacements Known;
  return isDefault(Terms, Value, Known);
}

namespace {

/// Evaluates as if integers had no bounds, so that `i + unsigned(-1)` is i - 1.
class IdealValues {
public:
  explicit IdealValues(const Valuation &V) : V(V) {}

  bool Overflowed = false;

  std::optional<Wide> of(Term Value) {
    Term T = Value->formula();
    if (T->Arity == 0 || T->is(Op::Opaque) || Overflowed)
      return V.value(T);
    if (auto Entry = Known.find(T); Entry != Known.end())
      return Entry->second;
    const std::optional<Wide> Result = compute(T);
    return Known[T] = Result;
  }

private:
  std::optional<Wide> compute(Term T) {
    if (Term Taken = takenOperand(T, V))
      return of(Taken);
    const std::optional<Wide> A = of(T->Ops[0]), B = of(T->operands().back());
    const bool IsRing = llvm::is_contained(
        {Op::Add, Op::Sub, Op::Mul, Op::Shl, Op::Cast}, T->Kind);
    if (!IsRing || !A || !B || T->Ty.Float || T->Ops[0]->Ty.Float ||
        T->Ty.Bits > 32)
      return V.value(T);
    const Interval Exact =
        unwrappedRange(*T, {Interval::point(*A), Interval::point(*B)});
    if (!Exact.isPoint())
      return V.value(T);
    Overflowed |= Exact.Lo > T->Ty.max() || Exact.Lo < -T->Ty.max() - 1;
    return Exact.Lo;
  }

  const Valuation &V;
  llvm::DenseMap<Term, std::optional<Wide>> Known;
};

} // namespace

bool overflows(Term Value, const Valuation &V) {
  IdealValues Ideal(V);
  Ideal.of(Value);
  return Ideal.Overflowed;
}

} // namespace cudalint
