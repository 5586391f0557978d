//===- Writers.h - The stores that a version stands for -------------------===//

#ifndef CUDALINT_FAULTS_DATA_WRITERS_H
#define CUDALINT_FAULTS_DATA_WRITERS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// A store of the host's loop or of a kernel, in any of the runs that it has.
struct Writer {
  Term Offset;
  int64_t Bytes;
  /// Null unless it is one plain integer.
  Term Value;
  Term When;
  /// The symbols and opaque values from this number on differ from run to run.
  uint32_t FirstOwn;
  /// Null on the host.
  const Launch *Site = nullptr;
  const Access *Touch = nullptr;

  bool owns(Term Leaf) const { return Leaf->Id >= FirstOwn; }
};

/// Those of a Store or a Kernel version, in their order.
llvm::SmallVector<Writer> writersOf(Queries &Ask, const Version &Made);
Writer writerOf(Queries &Ask, const Launch &L, const Access &Write);

/// The run of a writer that would store at an offset, if any does.
struct Inverse {
  TermPool::Replacements Runs;
  /// The values lie within the ranges of their symbols.
  Term InRange;
  /// No other run can store there.
  bool IsUnique;
};
std::optional<Inverse> invert(TermPool &Terms, const Writer &W, Term Offset);

/// Whether the byte at Offset lies in the range of a Fill or a Copy version.
Term isInRange(TermPool &Terms, const Version &Made, Term Offset);

/// T with its parts replaced, outermost first and down to its symbols and
/// opaque values. Replace gives null for a part that stays, and may use the
/// same Map.
Term replaceLeaves(TermPool &Terms, Term T, TermPool::Replacements &Map,
                   llvm::function_ref<Term(Term)> Replace);

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_WRITERS_H
