//===- Arithmetic.h - C++ arithmetic on values and on intervals -----------===//

#ifndef CUDALINT_SYMBOLIC_ARITHMETIC_H
#define CUDALINT_SYMBOLIC_ARITHMETIC_H

#include "Symbolic/Term.h"
#include "llvm/ADT/bit.h"
#include <algorithm>
#include <optional>

namespace cudalint {

/// Floating values travel as the bits of a double.
double toDouble(Wide Bits);
Wide fromDouble(double Value, ScalarType Ty);

/// The value of type Ty that is congruent to Value.
Wide wrap(Wide Value, ScalarType Ty);

/// Objects lie this far apart, so that addresses compare like numbers.
constexpr Wide addressOf(uint64_t Object) { return Wide(Object + 1) << 40; }

/// Applies N's operator to values of its operands. Overflow wraps, as it does
/// on the hardware; a division by zero or a wild shift has no value.
std::optional<Wide> applyExactly(const Node &N, llvm::ArrayRef<Wide> Values);

/// An inclusive range. One of floats is a single value or tells nothing.
struct Interval {
  Wide Lo = 0, Hi = 0;

  static Interval of(ScalarType Ty) { return {Ty.min(), Ty.max()}; }
  static Interval point(Wide V) { return {V, V}; }

  bool isEmpty() const { return Lo > Hi; }
  bool isPoint() const { return Lo == Hi; }
  bool is(Wide V) const { return Lo == V && Hi == V; }
  bool contains(Wide V) const { return Lo <= V && V <= Hi; }
  bool within(Interval O) const { return O.Lo <= Lo && Hi <= O.Hi; }
  Interval meet(Interval O) const {
    return {std::max(Lo, O.Lo), std::min(Hi, O.Hi)};
  }
  Interval join(Interval O) const {
    return {std::min(Lo, O.Lo), std::max(Hi, O.Hi)};
  }
  bool operator==(Interval O) const { return Lo == O.Lo && Hi == O.Hi; }
};

/// The range of an integer operator's result before it wraps into N's type.
Interval unwrappedRange(const Node &N, llvm::ArrayRef<Interval> Operands);

/// A range that holds N's value for all values of its operands.
Interval rangeOf(const Node &N, llvm::ArrayRef<Interval> Operands);

/// Quotients by a positive number, rounded towards an infinity.
Wide divideDown(Wide A, Wide B);
inline Wide divideUp(Wide A, Wide B) { return -divideDown(-A, B); }

/// The bits that the magnitude of Value takes.
inline int bitsOf(Wide Value) {
  const Wide Size = Value < 0 ? -Value : Value;
  return Size >> 64 ? 64 + llvm::bit_width(uint64_t(Size >> 64))
                    : llvm::bit_width(uint64_t(Size));
}

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_ARITHMETIC_H
