//===- Contents.cpp - The cells of memory on one path ---------------------===//

#include "Execution/Contents.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

constexpr uint32_t RegionsInPage = 64;

size_t Contents::indexFor(uint32_t Region) const {
  return llvm::partition_point(Pages,
                               [&](const Entry &E) {
                                 return E.Number < Region / RegionsInPage;
                               }) -
         Pages.begin();
}

bool Contents::hasPageAt(size_t Index, uint32_t Region) const {
  return Index < Pages.size() && Pages[Index].Number == Region / RegionsInPage;
}

llvm::SmallVectorImpl<Cell> &Contents::edit(size_t Index) {
  llvm::IntrusiveRefCntPtr<Page> &Own = Pages[Index].Shared;
  if (Own.useCount() > 1)
    Own = llvm::makeIntrusiveRefCnt<Page>(*Own);
  return Own->Cells;
}

llvm::ArrayRef<Cell> Contents::of(uint32_t Region) const {
  const size_t Index = indexFor(Region);
  if (!hasPageAt(Index, Region))
    return {};
  const llvm::ArrayRef<Cell> All = Pages[Index].Shared->Cells;
  const Cell *First = llvm::partition_point(
      All, [&](const Cell &C) { return C.Region < Region; });
  return llvm::ArrayRef(First, All.end()).take_while([&](const Cell &C) {
    return C.Region == Region;
  });
}

void Contents::set(Cell C) {
  const size_t Index = indexFor(C.Region);
  if (!hasPageAt(Index, C.Region))
    Pages.insert(Pages.begin() + Index,
                 {C.Region / RegionsInPage, llvm::makeIntrusiveRefCnt<Page>()});
  llvm::SmallVectorImpl<Cell> &Cells = edit(Index);
  Cell *At = llvm::partition_point(
      Cells, [&](const Cell &Old) { return Old.place() < C.place(); });
  if (At != Cells.end() && At->place() == C.place()) {
    *At = C;
    return;
  }
  Cells.insert(At, C);
  ++Count;
}

void Contents::erase(uint32_t Region) {
  const llvm::ArrayRef<Cell> Old = of(Region);
  if (Old.empty())
    return;
  Count -= Old.size();
  const size_t Index = indexFor(Region);
  const llvm::ArrayRef<Cell> All = Pages[Index].Shared->Cells;
  if (Old.size() == All.size()) {
    Pages.erase(Pages.begin() + Index);
    return;
  }
  const size_t Before = Old.begin() - All.begin();
  Cell *First = edit(Index).begin() + Before;
  edit(Index).erase(First, First + Old.size());
}

Contents Contents::only(llvm::function_ref<bool(uint32_t)> Keep) const {
  Contents Kept;
  forEach([&](const Cell &C) {
    if (Keep(C.Region))
      Kept.set(C);
  });
  return Kept;
}

void Contents::forEach(llvm::function_ref<void(const Cell &)> Visit) const {
  for (const Entry &E : Pages)
    llvm::for_each(E.Shared->Cells, Visit);
}

/// Walks two sorted lists, and pairs the elements that have the same key.
template <typename T, typename KeyOf, typename Visitor>
static void align(llvm::ArrayRef<T> A, llvm::ArrayRef<T> B, KeyOf Key,
                  Visitor Visit) {
  while (!A.empty() || !B.empty()) {
    const bool InA = B.empty() || (!A.empty() && Key(A[0]) <= Key(B[0]));
    const bool InB = A.empty() || (!B.empty() && Key(B[0]) <= Key(A[0]));
    Visit(InA ? A.data() : nullptr, InB ? B.data() : nullptr);
    A = A.drop_front(InA);
    B = B.drop_front(InB);
  }
}

void Contents::forEachDifference(
    const Contents &Other,
    llvm::function_ref<void(const Cell *, const Cell *)> Visit) const {
  auto CellsIn = [](const Entry *E) {
    return E ? llvm::ArrayRef<Cell>(E->Shared->Cells) : llvm::ArrayRef<Cell>();
  };
  auto Compare = [&](const Cell *A, const Cell *B) {
    if (!A || !B || A->Value != B->Value)
      Visit(A, B);
  };
  align<Entry>(
      Pages, Other.Pages, [](const Entry &E) { return E.Number; },
      [&](const Entry *A, const Entry *B) {
        if (!A || !B || A->Shared != B->Shared)
          align(
              CellsIn(A), CellsIn(B), [](const Cell &C) { return C.place(); },
              Compare);
      });
}

} // namespace cudalint
