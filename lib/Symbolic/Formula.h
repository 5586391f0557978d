//===- Formula.h - Inequalities, joined by "and" and "or" -----------------===//

#ifndef CUDALINT_SYMBOLIC_FORMULA_H
#define CUDALINT_SYMBOLIC_FORMULA_H

#include "Symbolic/Polynomial.h"
#include <memory>
#include <vector>

namespace cudalint {

/// Immutable, and cheap to copy.
class Formula {
public:
  enum class Sort : uint8_t { AtLeastZero, All, Any };

  explicit Formula(bool Holds) : Formula(Holds ? Sort::All : Sort::Any, {}) {}
  explicit Formula(Polynomial AtLeastZero) {
    const Variable Leading = AtLeastZero.leadingVariable();
    Own = std::make_shared<Data>(
        Data{Sort::AtLeastZero, Leading, std::move(AtLeastZero), {}});
  }

  bool is(Sort Kind) const { return Own->Kind == Kind; }
  bool isTrue() const { return is(Sort::All) && parts().empty(); }
  bool isFalse() const { return is(Sort::Any) && parts().empty(); }
  const Polynomial &polynomial() const { return Own->AtLeastZero; }
  const std::vector<Formula> &parts() const { return Own->Parts; }
  Variable leadingVariable() const { return Own->Leading; }

  friend Formula operator&&(const Formula &A, const Formula &B) {
    if (A.isFalse() || B.isTrue())
      return A;
    return B.isFalse() || A.isTrue() ? B : Formula(Sort::All, {A, B});
  }
  friend Formula operator||(const Formula &A, const Formula &B) {
    if (A.isTrue() || B.isFalse())
      return A;
    return B.isTrue() || A.isFalse() ? B : Formula(Sort::Any, {A, B});
  }
  /// Tells copies of one formula from others. The order means nothing.
  bool operator<(const Formula &Other) const { return Own < Other.Own; }

private:
  struct Data {
    Sort Kind;
    Variable Leading;
    Polynomial AtLeastZero;
    std::vector<Formula> Parts;
  };

  Formula(Sort Kind, std::vector<Formula> Parts) {
    Variable Leading = 0;
    for (const Formula &Part : Parts)
      Leading = std::max(Leading, Part.leadingVariable());
    Own = std::make_shared<Data>(Data{Kind, Leading, {}, std::move(Parts)});
  }

  std::shared_ptr<const Data> Own;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_FORMULA_H
