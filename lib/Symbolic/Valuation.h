//===- Valuation.h - Evaluates terms for values of their symbols ----------===//

#ifndef CUDALINT_SYMBOLIC_VALUATION_H
#define CUDALINT_SYMBOLIC_VALUATION_H

#include "Symbolic/Arithmetic.h"
#include "llvm/ADT/DenseMap.h"

namespace cudalint {

/// Evaluation is exact where every symbol has a value. A lost value, and a
/// symbol without a value, stand for their whole range.
class Valuation {
public:
  Valuation() = default;
  Valuation(const Valuation &Other) : Values(Other.Values) {}
  Valuation(Valuation &&) = default;
  Valuation &operator=(Valuation Other) {
    Values = std::move(Other.Values);
    Cache.clear();
    return *this;
  }

  void set(Term Symbol, Wide Value);
  void unset(Term Symbol);
  bool isSet(Term Symbol) const { return Values.contains(Symbol); }

  Interval range(Term T) const;
  std::optional<Wide> value(Term T) const;
  /// Whether Condition is true whatever has no value.
  bool holds(Term Condition) const { return range(Condition).is(1); }
  bool holds(llvm::ArrayRef<Term> Conditions) const;

private:
  llvm::DenseMap<Term, Wide> Values;
  mutable llvm::DenseMap<Term, Interval> Cache;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_VALUATION_H
