//===- AccessFaults.h - What is wrong with a kernel's accesses ------------===//
//
// Decided once, for cuda-unguarded-thread-index and cuda-out-of-bounds, and for
// the checks whose findings a missing guard absorbs.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_BOUNDS_ACCESSFAULTS_H
#define CUDALINT_FAULTS_BOUNDS_ACCESSFAULTS_H

#include "Faults/Bounds/ExcessThreads.h"

namespace cudalint {

struct AccessFault {
  enum class Evidence {
    PastEnd,
    BeforeStart,
    /// The buffer is unknown, but a surplus thread passes all needed ones.
    BeyondNeeded,
    /// No launch is in view, and the kernel never tests the index.
    NeverTested,
  };

  Followed In;
  const Access *At;
  Evidence Shown;
  Decision Level = {};
  /// Null for NeverTested, which has no witness.
  const Scenario *Setting = nullptr;
  Valuation Witness = {};
  /// The inputs that the witness chose.
  InputSet Inputs = {};
  /// The axes on which nothing keeps threads out; none if the guard is not what
  /// is at fault.
  llvm::SmallVector<unsigned, 2> UnguardedAxes = {};
  /// The access would fit if the buffer were this many times as large: its size
  /// was given in the wrong unit. Otherwise 0.
  int64_t TooSmallBy = 0;
  /// The fault follows from an overflow, or from a missing guard.
  bool Overflows = false, NeedsSurplusThread = false;
  /// Data decides the place, and Source is where that was loaded from, if it
  /// was.
  bool IsFromData = false, NeedsFlag = false;
  const Region *Source = nullptr;

  bool isUnguarded() const { return !UnguardedAxes.empty(); }
};

class AccessFaults {
public:
  explicit AccessFaults(Queries &Ask);

  /// Stores before loads; for each launch, one missing guard at most.
  llvm::ArrayRef<AccessFault> all() const { return Faults; }

  /// Whether the thread in V is one that a missing guard lets into L.
  bool needsSurplusThread(const Launch &L, const Valuation &V) const;

private:
  void examine(Followed F, Budget &Work);

  Queries &Ask;
  std::vector<AccessFault> Faults;
  std::deque<Access> WithData;
};

/// Looks for a thread that leaves a region of known size.
/// Fault names the launch and the access, and gets the rest.
std::optional<AccessFault> findOverrun(Queries &Ask, AccessFault Fault,
                                       const Scenario &S);

/// Looks for a surplus thread that passes all needed ones, in any buffer.
std::optional<AccessFault>
findSurplusAccess(Queries &Ask, Followed F, const Scenario &S, const Access &A);

/// The first store of a kernel with no launch at an index that it never tests.
std::optional<AccessFault> findUntestedStore(Followed F);

} // namespace cudalint

#endif // CUDALINT_FAULTS_BOUNDS_ACCESSFAULTS_H
