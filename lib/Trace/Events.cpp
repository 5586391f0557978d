//===- Events.cpp - What a run records ------------------------------------===//

#include "Trace/Events.h"
#include "clang/AST/Stmt.h"

namespace cudalint {

uint64_t placeKey(const Event &E) {
  constexpr uint64_t Mix = 0x9E3779B97F4A7C15U;
  auto Place = [](const clang::Stmt *S) {
    return S ? S->getBeginLoc().getRawEncoding() : 0;
  };
  uint64_t Key = Place(E.At);
  for (const CallSite *Site = E.Within; Site; Site = Site->Parent)
    if (!Site->Call ||
        Site->Call->getStmtClass() != clang::Stmt::CUDAKernelCallExprClass)
      Key = Key * Mix + Place(Site->Call);
  // The largest numbers are reserved in maps.
  return Key >> 1;
}

std::optional<bool> isSameDevice(Term A, Term B) {
  if (A && B && A->isConstant() && B->isConstant())
    return A->value() == B->value();
  return A && A == B ? std::optional(true) : std::nullopt;
}

const Version *Launch::contentsOf(const Region &Memory) const {
  for (const auto &[Buffer, Held] : Contents)
    if (Buffer == &Memory)
      return Held;
  return nullptr;
}

llvm::SmallVector<Term> Launch::values() const {
  auto Values =
      llvm::to_vector_of<Term>(llvm::concat<const Term>(Size.Grid, Size.Block));
  for (const Argument &Passed : Arguments)
    llvm::append_range(Values, Passed.Values);
  return Values;
}

} // namespace cudalint
