//===- Term.h - Shared, immutable values with C++ types -------------------===//

#ifndef CUDALINT_SYMBOLIC_TERM_H
#define CUDALINT_SYMBOLIC_TERM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>
#include <cstdint>
#include <string>

namespace cudalint {

/// Holds every value of every integer type, and their sums.
using Wide = __int128;

std::string toString(Wide Value);

struct ScalarType {
  uint8_t Bits = 1;
  bool Signed = false;
  bool Float = false;

  bool isBool() const { return Bits == 1; }
  unsigned bytes() const { return (Bits + 7U) / 8; }
  /// The range of values; for a floating type, of the bit patterns of a double.
  Wide min() const { return Signed ? -(Wide(1) << (Bits - 1)) : 0; }
  Wide max() const { return (Wide(1) << (Float ? 64 : Bits - Signed)) - 1; }

  bool operator==(ScalarType O) const {
    return Bits == O.Bits && Signed == O.Signed && Float == O.Float;
  }
  bool operator!=(ScalarType O) const { return !(*this == O); }
};

constexpr ScalarType Bool{1, false, false}, I32{32, true, false},
    U32{32, false, false}, I64{64, true, false}, U64{64, false, false},
    F32{32, false, true}, F64{64, false, true};

enum class Op : uint8_t {
  Constant,
  /// A value that a witness may choose.
  Symbol,
  /// A value that nobody may choose. Operands are what it was derived from.
  Opaque,
  /// A byte offset into the object whose number is the payload.
  Address,
  /// Its operand, with a label that follows it through arithmetic.
  Label,
  Cast,
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  BitAnd,
  BitOr,
  BitXor,
  Min,
  Max,
  Equal,
  Less,
  Not,
  And,
  Or,
  Select,
  Ceil,
  Floor,
  Round,
  Sqrt,
  Log,
  Log2,
  Pow,
};

/// What a term contains, so that most questions need no walk.
namespace mark {
enum : uint32_t {
  Input = 1U << 0,
  /// A branch on lost data, which may go either way.
  Choice = 1U << 1,
  Iteration = 1U << 2,
  Status = 1U << 3,
  PartlyOpaque = 1U << 4,
  /// Opaque data decides the value, whatever the symbols are.
  Opaque = 1U << 5,
  Label = 1U << 6,
  /// A constant that left its type while it was folded.
  Wrapped = 1U << 7,
  /// A value that lanes have handed to each other.
  Exchanged = 1U << 8,
  /// Coordinates, three axes each: within a block, and of the block.
  ThreadX = 1U << 9,
  BlockX = 1U << 12,
  /// A property of the GPU that the program runs on.
  Device = 1U << 15,
  /// A random number, which in a long run takes every value of its type.
  Random = 1U << 16,
  Thread = 7 * ThreadX,
  Block = 7 * BlockX,
  Coordinate = Thread | Block,
  AnySymbol = Input | Choice | Device | Iteration | Status | Coordinate,
};
constexpr uint32_t axis(unsigned Axis) { return (ThreadX | BlockX) << Axis; }
} // namespace mark

struct Node;
using Term = const Node *;

/// Who settles the value of a symbol.
enum class Origin : uint8_t {
  /// The program's user, by an argument or a file; or the GPU.
  Outside,
  /// Code that is not in view: a caller, or a function without a body.
  Caller,
  /// The analysis made it up, as it does the shape of an assumed launch.
  Guess,
};

struct SymbolInfo {
  std::string Name;
  Wide Min = 0, Max = 0;
  /// For a coordinate or a turn: the term that limits it.
  Term Bound = nullptr;
  /// The symbol is a parameter of an entry point.
  bool IsParameter = false;
  /// The symbol is a turn that all threads of a block take together.
  bool InStep = false;
  Origin From = Origin::Guess;
  /// What was first read from the same place, or came of the same test of it,
  /// before unseen code could change that.
  Term Formerly = nullptr;
  /// If there are any, a witness takes one of these values. A proof still
  /// holds for the whole range.
  llvm::SmallVector<int64_t, 2> Likely = {};
};

struct Node {
  Op Kind;
  ScalarType Ty;
  uint8_t Arity;
  uint16_t Depth;
  uint32_t Marks;
  /// Counts up as terms are made: an order that is the same in every run.
  uint32_t Id;
  std::array<Term, 3> Ops;
  uint64_t Payload;
  SymbolInfo *Info;

  bool is(Op K) const { return Kind == K; }
  bool has(uint32_t Mask) const { return Marks & Mask; }
  bool isConstant() const { return Kind == Op::Constant; }
  bool isConstant(Wide V) const {
    return isConstant() && !Ty.Float && value() == V;
  }
  bool isTrue() const { return isConstant(1); }
  bool isFalse() const { return isConstant(0); }
  Wide value() const { return Ty.Signed ? Wide(int64_t(Payload)) : Payload; }
  llvm::ArrayRef<Term> operands() const { return {Ops.data(), Arity}; }
  /// How the value was computed: a folded constant may remember its formula.
  Term formula() const { return isConstant() && Ops[0] ? Ops[0] : this; }
};

/// Visits each node that has one of Marks (any node, for 0) once, parents
/// first, and goes on to its operands if Visit returns true.
void walk(llvm::ArrayRef<Term> Roots, uint32_t Marks,
          llvm::function_ref<bool(Term)> Visit);

/// The symbols with one of Marks, oldest first.
llvm::SmallVector<Term> symbolsOf(llvm::ArrayRef<Term> Roots,
                                  uint32_t Marks = mark::AnySymbol);

bool contains(Term Whole, Term Part);

/// The term under any integer casts and labels.
Term withoutCasts(Term T);

/// The term as a C++ expression, shortened where it is long.
std::string toString(Term T, unsigned Depth = 5);

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_TERM_H
