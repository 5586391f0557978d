//===- LoadedValues.cpp - What a value was loaded from --------------------===//

#include "Faults/Core/LoadedValues.h"

namespace cudalint {

const Region *sourceOf(const Trace &Record, Term T) {
  return isLoadedValue(T) ? &Record.Regions[T->operands().back()->Payload]
                          : nullptr;
}

bool loadsFrom(const Trace &Record, llvm::ArrayRef<Term> Values,
               llvm::function_ref<bool(const Region &)> Matches) {
  bool Found = false;
  walk(Values, mark::PartlyOpaque, [&](Term T) {
    if (const Region *Source = sourceOf(Record, T))
      Found |= Matches(*Source);
    return !Found;
  });
  return Found;
}

bool loadsFrom(const Trace &Record, llvm::ArrayRef<Term> Values,
               const Region &Memory) {
  return loadsFrom(Record, Values,
                   [&](const Region &R) { return &R == &Memory; });
}

llvm::SmallVector<Term> loadsIn(llvm::ArrayRef<Term> Values) {
  llvm::SmallVector<Term> Loads;
  walk(Values, mark::PartlyOpaque, [&](Term T) {
    if (isLoadedValue(T))
      Loads.push_back(T);
    return !T->is(Op::Opaque);
  });
  return Loads;
}

llvm::SmallVector<Term> ownLoadsIn(const Trace &Record, Term Offset) {
  llvm::SmallVector<Term> Loads;
  walk(Offset, mark::PartlyOpaque, [&](Term T) {
    if (sourceOf(Record, T) && T->has(mark::Thread))
      Loads.push_back(T);
    return true;
  });
  return Loads;
}

bool isPickedByData(const Trace &Record, const Access &A) {
  bool OnlyData = true;
  walk(A.Offset, mark::AnySymbol, [&](Term T) {
    OnlyData &=
        !T->is(Op::Symbol) || !T->has(mark::Coordinate | mark::Iteration);
    // `starts[blockIdx.x]` gives each block a part of its own.
    OnlyData &=
        !T->is(Op::Opaque) || !T->has(mark::Block) || T->has(mark::Thread);
    return !T->is(Op::Opaque);
  });
  return OnlyData && !ownLoadsIn(Record, A.Offset).empty();
}

/// Whether two offsets are the same formula of the same loads.
static bool isSamePlace(Term A, Term B, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 12;
  if (A == B || Depth == MaxDepth || !A->has(mark::PartlyOpaque))
    return A == B;
  return A->Kind == B->Kind && A->Arity &&
         llvm::equal(A->operands(), B->operands(), [&](Term X, Term Y) {
           return isSamePlace(X, Y, Depth + 1);
         });
}

bool isUpdate(const Trace &Record, const Access &Write) {
  bool Found = false;
  if (Write.Value && !sourceOf(Record, Write.Value))
    walk(Write.Value, mark::PartlyOpaque, [&](Term T) {
      if (sourceOf(Record, T) == Write.Memory)
        Found |= isSamePlace(offsetOfLoad(T), Write.Offset);
      return !sourceOf(Record, T);
    });
  return Found;
}

Term overlap(TermPool &Terms, const Access &A, Term OffsetA, const Access &B,
             Term OffsetB) {
  // Accesses are aligned, so those of one size meet exactly or not at all.
  if (A.Bytes == B.Bytes)
    return Terms.equal(OffsetA, OffsetB);
  return Terms.both(Terms.less(OffsetA, Terms.plus(OffsetB, B.Bytes)),
                    Terms.less(OffsetB, Terms.plus(OffsetA, A.Bytes)));
}

} // namespace cudalint
