//===- Contents.h - The cells of memory on one path -----------------------===//
//
// Each branch copies the contents and changes little, so copies share the pages
// that neither has changed.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_EXECUTION_CONTENTS_H
#define CUDALINT_EXECUTION_CONTENTS_H

#include "Symbolic/Term.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <vector>

namespace cudalint {

struct Cell {
  /// The offset of the cell that holds a region's fill, if it has changed.
  static constexpr int32_t FillOffset = INT32_MIN;

  uint32_t Region;
  int32_t Offset;
  Term Value;

  std::pair<uint32_t, int32_t> place() const { return {Region, Offset}; }
};

/// Cells are always given in the order of their places.
class Contents {
public:
  size_t size() const { return Count; }
  /// Valid until the next change.
  llvm::ArrayRef<Cell> of(uint32_t Region) const;
  void set(Cell C);
  void erase(uint32_t Region);

  /// The cells of the regions that Keep is true for.
  Contents only(llvm::function_ref<bool(uint32_t)> Keep) const;
  void forEach(llvm::function_ref<void(const Cell &)> Visit) const;
  /// Visits the places where the values differ. A missing cell is null.
  void forEachDifference(
      const Contents &Other,
      llvm::function_ref<void(const Cell *Mine, const Cell *Theirs)> Visit)
      const;

private:
  struct Page : llvm::RefCountedBase<Page> {
    llvm::SmallVector<Cell, 8> Cells;
  };
  /// No page is empty.
  struct Entry {
    uint32_t Number;
    llvm::IntrusiveRefCntPtr<Page> Shared;
  };

  size_t indexFor(uint32_t Region) const;
  bool hasPageAt(size_t Index, uint32_t Region) const;
  llvm::SmallVectorImpl<Cell> &edit(size_t Index);

  std::vector<Entry> Pages;
  size_t Count = 0;
};

} // namespace cudalint

#endif // CUDALINT_EXECUTION_CONTENTS_H
