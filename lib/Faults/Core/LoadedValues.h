//===- LoadedValues.h - What a value was loaded from ----------------------===//
//
// A kernel's load is a lost value that remembers its offset and its region.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_CORE_LOADEDVALUES_H
#define CUDALINT_FAULTS_CORE_LOADEDVALUES_H

#include "Symbolic/Valuation.h"
#include "Trace/Trace.h"

namespace cudalint {

/// Whether T itself is what a kernel has loaded.
inline bool isLoadedValue(Term T) {
  return T->is(Op::Opaque) && T->Arity && T->operands().back()->is(Op::Address);
}

/// The region that T itself is a load from, or null.
const Region *sourceOf(const Trace &Record, Term T);

/// The offset that a loaded value comes from.
inline Term offsetOfLoad(Term Load) {
  return Load->Arity == 2 ? Load->Ops[0] : Load->Ops[0]->Ops[0];
}
/// The loads in Values, but for those that only lead to the place of another.
llvm::SmallVector<Term> loadsIn(llvm::ArrayRef<Term> Values);
/// Whether one of Values derives from a load from a region that Matches.
bool loadsFrom(const Trace &Record, llvm::ArrayRef<Term> Values,
               llvm::function_ref<bool(const Region &)> Matches);
bool loadsFrom(const Trace &Record, llvm::ArrayRef<Term> Values,
               const Region &Memory);

/// The loads in an offset whose place differs from thread to thread.
llvm::SmallVector<Term> ownLoadsIn(const Trace &Record, Term Offset);

/// Whether each thread's own data, and nothing else of the thread or its block,
/// picks the element, as in a histogram or a table.
bool isPickedByData(const Trace &Record, const Access &A);

/// Whether a write's value is computed from what its own place held.
bool isUpdate(const Trace &Record, const Access &Write);

/// The condition under which two accesses, at these offsets, share a byte.
Term overlap(TermPool &Terms, const Access &A, Term OffsetA, const Access &B,
             Term OffsetB);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_LOADEDVALUES_H
