//===- UndefinedValues.h - Follows an undefined value to its use ----------===//
//
// To load what nothing has written is harmless if the value is dropped, as
// padding is. It is used once it decides an address, or reaches the host or a
// caller. The value is followed for one thread and one element, through shared
// memory, shuffles, later kernels and copies.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_DATA_UNDEFINEDVALUES_H
#define CUDALINT_FAULTS_DATA_UNDEFINEDVALUES_H

#include "Faults/Core/Queries.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

class UndefinedValues {
public:
  UndefinedValues(Queries &Ask, const EntryPoint &Entry,
                  const Valuation &FixedInputs, Budget &Work)
      : Ask(Ask), Terms(Ask.Terms), Entry(Entry), FixedInputs(FixedInputs),
        Work(Work) {}

  /// The use of what Thread gets at this offset by Read, or null. Without an
  /// offset, nothing of the region is defined.
  const Event *useOfLoad(const Launch &L, const Access &Read,
                         const Valuation &Thread, std::optional<Wide> Offset);
  /// The same for what it gets from a shuffle.
  const Event *useOfResult(const Launch &L, const Barrier &Shuffle,
                           const Valuation &Thread);

private:
  /// A byte of memory that is not defined.
  struct Spot {
    const Region *Memory;
    Wide Offset;
    /// It has been summed or mixed with other values, so it is no padding.
    bool Spreads;
    /// The event that has put it there.
    const Event *By;
  };
  /// A thread that holds undefined values.
  struct Carrier {
    Valuation Thread;
    bool Spreads;
    llvm::SmallPtrSet<Term, 2> Values = {};
    /// Or what it has loaded, from one byte or from any.
    const Region *Memory = nullptr;
    std::optional<Wide> Offset = {};
    /// Loads from this term on may get what has been written since.
    uint32_t Until = UINT32_MAX;
  };

  bool takes(const Carrier &C, llvm::ArrayRef<Term> Values) const;
  std::optional<Valuation> reach(const Carrier &C, Path When);
  Answer findThreadAt(const Launch &L, const Access &A, const Spot &S);
  const Event *runKernel(const Launch &L, unsigned From);
  const Event *runAccess(const Launch &L, const Access &A);
  void runShuffle(const Launch &L, const Barrier &B);
  const Event *runHost(const Launch &After);
  const Event *runTransfer(const Event &E, unsigned Order);
  bool isReadBy(const HostRead &Read, const Spot &S);

  Queries &Ask;
  TermPool &Terms;
  const EntryPoint &Entry;
  const Valuation &FixedInputs;
  Budget &Work;
  std::vector<Spot> Spots;
  std::vector<Carrier> Carriers;
  /// The inputs, and the block whose shared memory the spots are in.
  Valuation Block;
  /// Whatever data says on the way, what is loaded is not defined.
  bool IsAllUndefined = false;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_UNDEFINEDVALUES_H
