//===- NearbyConditions.cpp - The part of a long path that matters most ---===//

#include "Faults/Core/NearbyConditions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudalint {

std::optional<llvm::SmallVector<Term>>
nearbyConditions(llvm::ArrayRef<Term> Conditions, llvm::ArrayRef<Term> Values) {
  constexpr unsigned ShortPath = 150;
  unsigned Size = 0;
  walk(Conditions, 0, [&](Term) { return ++Size <= ShortPath; });
  if (Size <= ShortPath)
    return std::nullopt;
  const llvm::DenseSet<Term> Own(llvm::from_range, symbolsOf(Values));
  return llvm::filter_to_vector(Conditions, [&](Term Condition) {
    bool IsNearby = true;
    walk(Condition, mark::AnySymbol, [&](Term T) {
      IsNearby &= !T->is(Op::Symbol) || Own.contains(T);
      return IsNearby;
    });
    return IsNearby;
  });
}

} // namespace cudalint
