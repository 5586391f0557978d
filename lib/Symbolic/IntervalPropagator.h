//===- IntervalPropagator.h - Narrows the ranges that conditions allow ----===//
//
// A question as a flat graph, with the pinned parts folded. Ranges flow from
// operands to results and back, until nothing moves or a range is empty.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_INTERVALPROPAGATOR_H
#define CUDALINT_SYMBOLIC_INTERVALPROPAGATOR_H

#include "Symbolic/Valuation.h"
#include <vector>

namespace cudalint {

class IntervalPropagator {
public:
  struct Vertex {
    Term Value;
    /// Indices of earlier vertices; none for a leaf or a folded part.
    std::array<unsigned, 3> Ops;
    unsigned Arity;
  };
  /// One range for each vertex.
  using Ranges = std::vector<Interval>;

  IntervalPropagator(llvm::ArrayRef<Term> Conditions,
                     const Valuation &FixedInputs);

  /// Adds T without asserting anything, and returns its index.
  unsigned add(Term T);

  llvm::ArrayRef<Vertex> vertices() const { return Vertices; }
  /// The ranges that assert the conditions, not yet narrowed.
  const Ranges &start() const { return Start; }
  /// Returns false if the conditions cannot hold within R.
  bool narrow(Ranges &R) const;
  /// The same for ranges that were narrowed before the Changed ones shrank.
  bool narrowAgain(Ranges &R, llvm::ArrayRef<unsigned> Changed) const;

  static std::array<Interval, 3> operandRanges(const Vertex &V,
                                               const Ranges &R);

private:
  bool propagate(Ranges &R) const;
  bool flowForward(Ranges &R, uint8_t Sweep) const;
  bool flowBack(Ranges &R, uint8_t Sweep, bool &Moved) const;
  uint8_t lastChangeBelow(const Vertex &V) const;

  const Valuation &FixedInputs;
  std::vector<Vertex> Vertices;
  Ranges Start;
  llvm::DenseMap<Term, unsigned> Index;
  /// During a narrowing: the sweep that last changed each range, and the range
  /// that the operands imply, where that was worked out.
  mutable std::vector<uint8_t> ChangedIn, HasImplied;
  mutable Ranges Implied;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_INTERVALPROPAGATOR_H
