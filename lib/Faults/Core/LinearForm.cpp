//===- LinearForm.cpp - An index as a sum of multiples --------------------===//

#include "Faults/Core/LinearForm.h"

namespace cudalint {

bool movesIn(const KernelRun &Run, Term T) {
  return T->has(mark::Coordinate) ||
         (T->has(mark::Iteration) &&
          llvm::any_of(symbolsOf(T, mark::Iteration),
                       [&](Term S) { return Run.isOwnIteration(S); }));
}

namespace {

struct Reader {
  TermPool &Terms;
  llvm::function_ref<bool(Term)> Moves;
  LinearForm Form;
  unsigned Fuel = 64;

  bool add(Term Value, Term Factor) {
    if (!Value->Ty.Float && !Moves(Value)) {
      Form.Base = Terms.add(Form.Base, Terms.mul(Factor, Value));
      return true;
    }
    Term T = withoutCasts(Value);
    if (Fuel-- == 0 || T->Ty.Float)
      return false;
    switch (T->Kind) {
    case Op::Add:
    case Op::Sub:
      return add(T->Ops[0], Factor) &&
             add(T->Ops[1], T->is(Op::Add) ? Factor : Terms.times(Factor, -1));
    case Op::Mul:
      for (unsigned Side : {0, 1})
        if (!Moves(T->Ops[Side]))
          return add(T->Ops[1 - Side], Terms.mul(Factor, T->Ops[Side]));
      return false;
    case Op::Shl:
      return !Moves(T->Ops[1]) &&
             add(T->Ops[0], Terms.binary(Op::Shl, Factor, T->Ops[1]));
    default:
      Term &Sum = Form.Factors[T];
      Sum = Sum ? Terms.add(Sum, Factor) : Factor;
      return llvm::is_contained(
          {Op::Symbol, Op::Div, Op::Shr, Op::Rem, Op::BitAnd}, T->Kind);
    }
  }
};

} // namespace

std::optional<LinearForm> linearFormOf(TermPool &Terms, const KernelRun &Run,
                                       Term Index) {
  return linearFormOf(Terms, [&](Term T) { return movesIn(Run, T); }, Index);
}

std::optional<LinearForm> linearFormOf(TermPool &Terms,
                                       llvm::function_ref<bool(Term)> Moves,
                                       Term Index) {
  Reader Read{Terms, Moves, {Terms.constant(0), {}}};
  return Read.add(Index, Terms.constant(1))
             ? std::optional(std::move(Read.Form))
             : std::nullopt;
}

} // namespace cudalint
