//===- OverflowFaults.h - Arithmetic that leaves its type -----------------===//
//
// An overflow is a fault where it changes an index, a guard, the size of a
// buffer or the shape of a launch.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_OVERFLOW_OVERFLOWFAULTS_H
#define CUDALINT_FAULTS_OVERFLOW_OVERFLOWFAULTS_H

#include "Faults/Overflow/Sinks.h"

namespace cudalint {

struct OverflowFault {
  Decision Level = {};
  Sink Into;
  Term Operation;
  /// The operation's result in unbounded arithmetic.
  Wide Value;
  /// The places that compute it, the one nearest before the sink first.
  llvm::SmallVector<const Arithmetic *, 2> Places;
  /// The function in which those places are, unless they are within a call.
  const clang::FunctionDecl *Function;
  /// The launch in whose kernel the sink is; null for a sink on the host.
  const Launch *Site;
  Valuation Witness;
  InputSet Chosen;
};

class OverflowFaults {
public:
  explicit OverflowFaults(Queries &Ask);

  /// Those that this search adds to the narrower one, found on first use.
  llvm::ArrayRef<OverflowFault> of(SearchRange Within);

private:
  void searchHost(const EntryPoint &Entry, SearchRange Within, Budget &Work);
  void searchOrdinary(const Followed &F, const Scenario &S, Budget &Work);
  void searchHuge(const Followed &F, Budget &Work);
  bool isKnown(Term Operation) const;
  bool isProductOfInputs(const Sink &To, Term Operation, const Launch *L);
  void add(SearchRange Within, const Followed &F, const Sink &To,
           Term Operation, Valuation Witness, const Scenario *S = nullptr,
           llvm::ArrayRef<Term> Conditions = {});

  Queries &Ask;
  ExactValue &Widen;
  std::array<std::optional<std::vector<OverflowFault>>, 2> Faults;
  llvm::DenseSet<const clang::Stmt *> KnownPlaces;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_OVERFLOW_OVERFLOWFAULTS_H
