//===- DataRanges.h - What a proof knows or asks of loaded data -----------===//

#ifndef CUDALINT_FAULTS_PROOFS_DATARANGES_H
#define CUDALINT_FAULTS_PROOFS_DATARANGES_H

#include "Faults/Proofs/LaunchObligations.h"
#include "Faults/Proofs/Requirements.h"

namespace cudalint {

/// The loaded integers that decide how far an access goes.
llvm::SmallVector<Term> loadsDeciding(const Access &A);
/// What is sure of those: what the program has stored, how far a counter can
/// have got, and that two loads from one place agree.
llvm::SmallVector<Term> factsAbout(Queries &Ask, const Launch &L,
                                   llvm::ArrayRef<Term> Loads);
/// "every element of 'labels' is at least 0 and below 10", for each range that
/// might prove Open, the widest first.
llvm::SmallVector<Requirement> rangesFor(Queries &Ask, const Launch &L,
                                         const LaunchObligation &Open);

} // namespace cudalint

#endif // CUDALINT_FAULTS_PROOFS_DATARANGES_H
