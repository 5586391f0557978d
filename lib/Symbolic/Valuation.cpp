//===- Valuation.cpp - Evaluates terms for values of their symbols --------===//

#include "Symbolic/Valuation.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

void Valuation::set(Term Symbol, Wide Value) {
  Values[Symbol] = Value;
  Cache.clear();
}

void Valuation::unset(Term Symbol) {
  Values.erase(Symbol);
  Cache.clear();
}

Interval Valuation::range(Term T) const {
  if (T->is(Op::Symbol))
    if (auto Known = Values.find(T); Known != Values.end())
      return Interval::point(Known->second);
  if (T->Arity == 0 || T->is(Op::Opaque))
    return rangeOf(*T, {});
  if (auto Known = Cache.find(T); Known != Cache.end())
    return Known->second;
  std::array<Interval, 3> Operands{range(T->Ops[0])};
  for (unsigned I = 1; I < T->Arity; ++I)
    if (!T->is(Op::Select) || Operands[0].contains(I == 1))
      Operands[I] = range(T->Ops[I]);
  return Cache[T] = rangeOf(*T, Operands);
}

std::optional<Wide> Valuation::value(Term T) const {
  const Interval Range = range(T);
  return Range.isPoint() ? std::optional(Range.Lo) : std::nullopt;
}

bool Valuation::holds(llvm::ArrayRef<Term> Conditions) const {
  return llvm::all_of(Conditions, [&](Term T) { return holds(T); });
}

} // namespace cudalint
