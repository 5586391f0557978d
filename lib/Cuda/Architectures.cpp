//===- Architectures.cpp - What each GPU allows in a launch ---------------===//

#include "Cuda/Architectures.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {
namespace {

/// A compute capability, and the KB of shared memory that a block can opt in
/// to.
struct Architecture {
  unsigned Capability;
  int64_t OptInKilobytes;
};

constexpr Architecture Architectures[] = {
    {10, 16},  {11, 16},   {12, 16},   {13, 16},   {20, 48},   {21, 48},
    {30, 48},  {32, 48},   {35, 48},   {37, 48},   {50, 48},   {52, 48},
    {53, 48},  {60, 48},   {61, 48},   {62, 48},   {70, 96},   {72, 96},
    {75, 64},  {80, 163},  {86, 99},   {87, 163},  {88, 99},   {89, 99},
    {90, 227}, {100, 227}, {101, 227}, {103, 227}, {110, 227}, {120, 99},
    {121, 99},
};

} // namespace

/// The 90 of "sm_90a".
static std::optional<unsigned> capabilityOf(llvm::StringRef Name) {
  unsigned Capability = 0;
  if (!(Name.consume_front("sm_") || Name.consume_front("compute_")) ||
      Name.consumeInteger(10, Capability))
    return std::nullopt;
  if (!Name.empty() && (Capability < 90 || (Name != "a" && Name != "f")))
    return std::nullopt;
  return Capability;
}

/// The row of a capability, or the one before it for a GPU that may have come
/// since. Below 10.0 the table is complete, so a gap there is a slip, as is
/// "sm_860" for __CUDA_ARCH__'s 860.
static const Architecture *nearestRow(unsigned Capability) {
  constexpr unsigned FirstOpen = 100, FirstImplausible = 300;
  const bool MayBeNew =
      Capability >= FirstOpen && Capability < FirstImplausible;
  for (const Architecture &Row : llvm::reverse(Architectures))
    if (Row.Capability == Capability ||
        (MayBeNew && Row.Capability < Capability))
      return &Row;
  return nullptr;
}

std::string noteOnTarget(llvm::StringRef Name) {
  const unsigned Capability = capabilityOf(Name).value_or(0);
  const Architecture *Row = nearestRow(Capability);
  if (!Row || Row->Capability == Capability)
    return "";
  return "the limits of " + Name.str() + " are not known; those of sm_" +
         std::to_string(Row->Capability) + " are used";
}

Limits limitsOfAnyGpu() {
  constexpr int64_t Kilobyte = 1024;
  return {"",
          {INT32_MAX, 65535, 65535},
          {1024, 1024, 64},
          1024,
          48 * Kilobyte,
          227 * Kilobyte,
          8};
}

std::optional<Limits> limitsFor(llvm::StringRef Name) {
  const unsigned Capability = capabilityOf(Name).value_or(0);
  const Architecture *Row = nearestRow(Capability);
  if (!Row)
    return std::nullopt;

  Limits L = limitsOfAnyGpu();
  L.Name = "sm_" + std::to_string(Capability);
  L.SharedBytesOptIn = Row->OptInKilobytes * 1024;
  L.SharedBytes = std::min(L.SharedBytes, L.SharedBytesOptIn);
  if (Capability < 90)
    L.ClusterBlocks = 0;
  if (Capability < 30)
    L.Grid[0] = 65535;
  if (Capability < 20) {
    L.Grid[2] = 1;
    L.Block = {512, 512, 64};
    L.Threads = 512;
  }
  return L;
}

} // namespace cudalint
