//===- TermPool.h - Makes terms, each once, and simplifies them -----------===//

#ifndef CUDALINT_SYMBOLIC_TERMPOOL_H
#define CUDALINT_SYMBOLIC_TERMPOOL_H

#include "Symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"
#include <deque>

namespace cudalint {

/// Whether T is an address, or a choice of addresses.
bool isPointer(Term T);

class TermPool {
public:
  /// A deeper term becomes lost, so that recursion over terms is safe.
  static constexpr unsigned MaxDepth = 250;

  Term constant(Wide Value, ScalarType Ty = I64);
  Term real(double Value, ScalarType Ty);
  Term boolean(bool Value) { return constant(Value, Bool); }
  /// A new symbol whose sort is given by Marks. It ranges over its type.
  Term symbol(uint32_t Marks, ScalarType Ty, std::string Name = "");
  Term symbol(uint32_t Marks, ScalarType Ty, Wide Min, Wide Max);
  /// A new lost value, which may have been derived from A and B.
  Term lost(ScalarType Ty, Term A = nullptr, Term B = nullptr,
            uint32_t Marks = 0);
  Term address(uint64_t Object, Term Offset);
  /// Lets addresses in Object be null when Condition holds.
  void setNullWhen(uint64_t Object, Term Condition);
  Term label(Term Value, uint64_t Label);

  Term cast(Term T, ScalarType To);
  Term unary(Op Kind, Term A);
  /// B is converted to A's type, except in a shift.
  Term binary(Op Kind, Term A, Term B);
  Term select(Term Condition, Term Then, Term Else);
  Term negate(Term A);
  Term both(Term A, Term B);
  Term either(Term A, Term B);
  Term all(llvm::ArrayRef<Term> Conditions);

  Term add(Term A, Term B) { return binary(Op::Add, A, B); }
  Term sub(Term A, Term B) { return binary(Op::Sub, A, B); }
  Term mul(Term A, Term B) { return binary(Op::Mul, A, B); }
  Term plus(Term A, Wide B) { return add(A, constant(B, A->Ty)); }
  Term times(Term A, Wide B) { return mul(A, constant(B, A->Ty)); }
  Term equal(Term A, Term B) { return binary(Op::Equal, A, B); }
  Term is(Term A, Wide B) { return equal(A, constant(B, A->Ty)); }
  Term differ(Term A, Term B) { return negate(equal(A, B)); }
  Term less(Term A, Term B) { return binary(Op::Less, A, B); }
  Term atMost(Term A, Term B) { return negate(less(B, cast(A, B->Ty))); }
  /// Whether Lo <= A <= Hi, as numbers.
  Term between(Term A, Wide Lo, Wide Hi);
  Term isNonZero(Term A);

  using Replacements = llvm::DenseMap<Term, Term>;
  /// T with the keys of Map replaced. Only terms with one of Marks are looked
  /// at, and Map remembers their results.
  Term substitute(Term T, Replacements &Map, uint32_t Marks);

  /// The number that the next new term gets.
  uint32_t nextId() const { return NextId; }

  /// The terms that a lost value was derived from, but were too deep to be
  /// named.
  llvm::SmallVector<Term, 0> Dropped;

  /// While set, folded constants remember their formula.
  bool KeepFormulas = false;

private:
  Term intern(Node N);
  Term make(Op Kind, ScalarType Ty, llvm::ArrayRef<Term> Operands,
            uint64_t Payload = 0);
  Term fold(Node N);
  Term plain(Term T);
  Term rebuild(Term T, llvm::ArrayRef<Term> Operands);
  Term simplifyAddresses(Op Kind, Term A, Term B);
  Term simplifyIntegers(Op Kind, Term A, Term B);
  Term connect(Op Kind, Term A, Term B);

  /// The hash stands beside the node, so that probing and growing the table
  /// seldom touch the nodes themselves.
  struct Hashed {
    Term Value;
    unsigned Hash;
  };
  struct SameNode {
    static Hashed getEmptyKey() { return {nullptr, 0}; }
    static Hashed getTombstoneKey() { return {nullptr, 1}; }
    static unsigned getHashValue(Hashed N) { return N.Hash; }
    static bool isEqual(Hashed A, Hashed B);
  };

  llvm::BumpPtrAllocator Arena;
  llvm::DenseSet<Hashed, SameNode> Nodes;
  /// The constants that were last asked for, by a hash.
  std::array<Term, 1024> RecentConstants{};
  llvm::DenseMap<uint64_t, Term> NullWhen;
  std::deque<SymbolInfo> Symbols;
  uint32_t NextId = 0;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_TERMPOOL_H
