//===- Path.h - The conditions under which a place is reached -------------===//

#ifndef CUDALINT_SYMBOLIC_PATH_H
#define CUDALINT_SYMBOLIC_PATH_H

#include "Symbolic/TermPool.h"

namespace cudalint {

/// The last condition of a path. Paths share their beginnings; null is the
/// path without conditions.
struct PathStep {
  const PathStep *Parent;
  Term Condition;
  unsigned Depth;
  /// The turn whose reaching the condition states, in a summarised loop.
  Term Iteration;
  /// An earlier step, so chosen that any is a logarithmic number of hops away.
  const PathStep *Skip;
};
using Path = const PathStep *;

/// The step that adds Condition to P.
PathStep stepAfter(Path P, Term Condition, Term Iteration = nullptr);

Path commonStart(Path A, Path B);

/// Whether P begins with all of Start.
bool begins(Path Start, Path P);

/// The conditions that P adds to its beginning Start, in order.
llvm::SmallVector<Term> conditionsOf(Path P, Path Start = nullptr);

/// Whether P spells out Condition or its negation.
std::optional<bool> decidedBy(Path P, Term Condition);

/// Conditions with every conjunction taken apart.
llvm::SmallVector<Term> conjunctsOf(TermPool &Terms,
                                    llvm::ArrayRef<Term> Conditions);

/// Splits Conditions into those that share symbols with Seeds, directly or
/// through each other, and the rest.
void sliceConditions(llvm::ArrayRef<Term> Conditions,
                     llvm::ArrayRef<Term> Seeds,
                     llvm::SmallVectorImpl<Term> &Related,
                     llvm::SmallVectorImpl<Term> &Rest);

/// The conditions that the user wrote, without those that reach a loop's turn.
llvm::SmallVector<Term> guardsOn(TermPool &Terms, Path P);

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_PATH_H
