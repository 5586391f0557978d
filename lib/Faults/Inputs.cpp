//===- Inputs.cpp - How a value depends on the program's inputs -----------===//

#include "Faults/Inputs.h"
#include "Symbolic/Path.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

/// The operand that a choice, a minimum or a maximum yields under V, or null.
static Term takenOperand(Term T, const Valuation &V) {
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
    if (!T || !T->has(mark::Input | mark::Turn) || T->is(Op::Lost) ||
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
  if (!T->has(mark::Input | mark::Turn) || T->is(Op::Lost))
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
    if (T->Arity == 0 || T->is(Op::Lost) || Overflowed)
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

std::string describe(const InputSet &Inputs, const Valuation &V) {
  llvm::SmallVector<std::string> Parts;
  for (Term Input : Inputs)
    if (const std::optional<Wide> Value = V.value(Input))
      Parts.push_back(
          (Input->Info->Name.empty() ? "an input" : Input->Info->Name) + " = " +
          toString(*Value));
  return llvm::join(Parts, ", ");
}

/// T's formula, under conversions of any kind.
static Term bare(Term T) {
  T = T->formula();
  while (T->is(Op::Cast) || T->is(Op::Label))
    T = T->Ops[0]->formula();
  return T;
}

/// Whether Divisor is one of the terms of the sum Dividend.
static bool isAddedTo(Term Dividend, Term Divisor, unsigned Room = 3) {
  Term Sum = bare(Dividend);
  if (Sum == bare(Divisor))
    return true;
  return Room && (Sum->is(Op::Add) || Sum->is(Op::Sub)) &&
         (isAddedTo(Sum->Ops[0], Divisor, Room - 1) ||
          (Sum->is(Op::Add) && isAddedTo(Sum->Ops[1], Divisor, Room - 1)));
}

/// Reads a dividend such as `n + d - 1` as the size n, rounded up.
static Quotient splitDividend(TermPool &Terms, Term Dividend, Term Divisor,
                              const Valuation &V) {
  const Wide D = V.value(Divisor).value_or(0);
  Term Whole = Terms.cast(Dividend, I64);
  if (!D && bare(Dividend) != bare(Divisor) && isAddedTo(Dividend, Divisor))
    return {Terms.sub(Whole, Terms.plus(Divisor, -1)), Divisor, true};
  Wide Added = 0;
  Term Rest = bare(Dividend);
  for (unsigned Depth = 0;
       Depth < 3 && (Rest->is(Op::Add) || Rest->is(Op::Sub)); ++Depth) {
    auto IsPadding = [&](Term T) {
      const std::optional<Wide> Value = V.value(T);
      return Value && !T->Ty.Float &&
             (*Value == D || (T->isConstant() && *Value >= -D && *Value <= D));
    };
    if (IsPadding(Rest->Ops[1])) {
      Added += *V.value(Rest->Ops[1]) * (Rest->is(Op::Add) ? 1 : -1);
      Rest = bare(Rest->Ops[0]);
    } else if (Rest->is(Op::Add) && IsPadding(Rest->Ops[0])) {
      Added += *V.value(Rest->Ops[0]);
      Rest = bare(Rest->Ops[1]);
    } else {
      break;
    }
    if (D > 1 && Added == D - 1)
      break;
  }
  if (D > 1 && 2 * Added >= D)
    return {Terms.sub(Whole, Terms.plus(Divisor, Added == D ? 0 : -1)), Divisor,
            true};
  return {Whole, Divisor, false};
}

static std::optional<Quotient>
readQuotient(TermPool &Terms, Term Extent, const Valuation &V, unsigned &Room) {
  if (Room == 0)
    return std::nullopt;
  --Room;
  Term T = bare(Extent);
  if (T->is(Op::Select) || T->is(Op::Min) || T->is(Op::Max)) {
    // `n % d ? n / d + 1 : n / d` rounds up whichever arm is taken.
    if (T->is(Op::Select))
      for (unsigned Arm : {1, 2})
        if (Term Sum = bare(T->Ops[Arm]);
            Sum->is(Op::Add) && bare(Sum->Ops[0]) == bare(T->Ops[3 - Arm]))
          return readQuotient(Terms, Sum, V, Room);
    Term Taken = takenOperand(T, V);
    return Taken ? readQuotient(Terms, Taken, V, Room) : std::nullopt;
  }
  if (T->is(Op::Ceil) || T->is(Op::Floor)) {
    std::optional<Quotient> Q = readQuotient(Terms, T->Ops[0], V, Room);
    if (Q && T->is(Op::Ceil) && bare(T->Ops[0])->Ty.Float)
      Q->RoundsUp = true;
    return Q;
  }
  if (T->is(Op::Add)) {
    for (unsigned Side : {0, 1}) {
      Term Extra = T->Ops[1 - Side];
      std::optional<Quotient> Q = readQuotient(Terms, T->Ops[Side], V, Room);
      if (!Q || Q->RoundsUp || !V.range(Terms.cast(Extra, I64)).within({0, 1}))
        continue;
      // In `(n - 1) / d + 1` the size is one more than the dividend.
      Term Dividend = bare(Q->Size);
      if (Dividend->is(Op::Sub) && Dividend->Ops[1]->isConstant(1))
        Q->Size = Terms.cast(Dividend->Ops[0], I64);
      Q->RoundsUp = true;
      return Q;
    }
    return std::nullopt;
  }
  if (T->is(Op::Shr) && T->Ops[1]->isConstant() &&
      Interval{0, 30}.contains(T->Ops[1]->value()))
    return splitDividend(Terms, T->Ops[0],
                         Terms.constant(Wide(1) << int(T->Ops[1]->value())), V);
  if (!T->is(Op::Div))
    return std::nullopt;
  auto Integer = [&](Term Operand) {
    Term Inner = bare(Operand);
    return Terms.cast(
        Inner->Ty.Float || !Operand->Ty.Float || Operand->isConstant() ? Operand
                                                                       : Inner,
        I64);
  };
  return splitDividend(Terms, Integer(T->Ops[0]), Integer(T->Ops[1]), V);
}

std::optional<Quotient> asQuotient(TermPool &Terms, Term Extent,
                                   const Valuation &V) {
  // A sum can share its terms, and so have exponentially many.
  unsigned Room = 64;
  return readQuotient(Terms, Extent, V, Room);
}

} // namespace cudalint
