//===- Memory.h - The contents of memory on one path ----------------------===//
//
// Scalars are kept at constant offsets. Everything else in a region comes from
// its fill, and is made when it is first read.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_EXECUTION_MEMORY_H
#define CUDALINT_EXECUTION_MEMORY_H

#include "Execution/Contents.h"
#include "Trace/Trace.h"

namespace cudalint {

/// Input is what unseen code has put there, and Outside what the user has.
enum class Fill : uint8_t { Unset, Zero, Input, Outside, Opaque };
constexpr unsigned FillKinds = 5;

inline Fill kindOf(Term FillTerm) {
  return Fill(FillTerm->Payload % FillKinds);
}
inline bool isInput(Fill F) { return F == Fill::Input || F == Fill::Outside; }

/// What a read expects to find.
struct Slot {
  ScalarType Ty;
  bool IsPointer = false;
  /// Names the value, should it turn out to be a new input.
  llvm::function_ref<std::string()> Name = {};
};

class Memory {
public:
  /// When is the path of the run, wherever that is.
  Memory(Trace &Record, const Path &When);

  Region &newRegion(Space In, Fill Initially);
  /// Gives back a local that no event names, so that its number is used again.
  void recycle(const Region &R) { Spare.push_back(R.Id); }
  Term addressOf(const Region &R) { return Terms.address(R.Id, Zero); }
  /// A new input; a pointer points to memory that holds more inputs.
  Term newInput(Slot What, Fill From = Fill::Input);

  Term read(const Contents &C, const Region &R, Term Offset, Slot What);
  void write(Contents &C, const Region &R, Term Offset, Term Value);
  /// Carries the known cells along; the rest of the bytes are lost.
  void copy(Contents &C, const Target &To, const Target &From, Term Bytes);
  /// Forgets Bytes bytes, or the whole region if they are not known.
  void forget(Contents &C, const Region &R, Term Offset, Term Bytes);
  void refill(Contents &C, const Region &R, Fill With);

  /// The contents that are A if Condition holds, and otherwise B.
  Contents merge(Term Condition, const Contents &A, const Contents &B);

  /// Whether the parts of R that have no cell hold anything definite.
  bool hasDefiniteFill(const Contents &C, const Region &R) const;

  /// Makes C's cells what every path finds in their regions at first.
  void makeInitial(const Contents &C);

  /// \name Versions.cpp
  /// @{
  const Version *versionOf(const Contents &C, const Region &R);
  /// The same, without R's cells.
  const Version *versionOfFill(const Contents &C, const Region &R);
  /// Says what the parts of R without a cell hold, which must be opaque.
  void setVersion(Contents &C, const Region &R, const Version *Held);
  /// Null if the list has grown too long.
  const Version *newVersion(Version Made);
  /// Before, after a loop whose iterations each make the stores from Head to
  /// End.
  const Version *afterLoop(const Version *Before, const Version *Head,
                           const Version *End, Path Since, Term Iteration);
  /// What a kernel starts from: the cells that Keep is true for, and no
  /// versions.
  Contents forKernel(const Contents &C,
                     llvm::function_ref<bool(const Region &)> Keep);
  /// Gives up what is known of all regions that Value leads to, for good.
  void escape(const Contents &C, Term Value);
  /// The same for those that R's cells lead to.
  void escapeFrom(const Contents &C, const Region &R);
  /// @}

  /// Kernels read no new inputs: what they load is data.
  bool OnDevice = false;
  /// In an isolated launch, gives the input for a fixed place, or null.
  llvm::function_ref<Term(const Region &, int32_t, Slot)> SettingAt;

private:
  Term fillOf(const Contents &C, const Region &R) const;
  Term fromFill(Term FillTerm, const Region &R, Term Offset, Slot What,
                unsigned Fuel = 4);
  Term readTable(llvm::ArrayRef<Cell> Cells, const Region &R, Term Offset,
                 Slot What);
  void reset(Contents &C, const Region &R, Fill With);
  const Version *versionFor(Term FillTerm, const Region &R);
  const Version *tableOf(llvm::ArrayRef<Cell> Cells, const Version *Before);
  Term fillFor(const Version *Held);
  /// Null unless both fills are opaque.
  Term mergeVersions(Term Condition, const Region &R, Term A, Term B);
  bool isOpaque(Term FillTerm, const Region &R) const;
  void escape(const Contents &C, llvm::SmallVector<Term> Values);
  Term mergeCell(Term Condition, const Cell &Present, const Contents &Other);

  Trace &Record;
  TermPool &Terms;
  const Path &When;
  Term Zero;
  std::vector<Fill> FirstFills;
  std::vector<uint32_t> Spare;
  /// A fill is a constant: a Fill, plus a serial times FillKinds.
  std::array<Term, FillKinds> PlainFills;
  uint64_t Serial = 0;
  /// The serial of an opaque fill is its index here.
  std::vector<const Version *> Versions{nullptr, nullptr};
  llvm::DenseMap<std::pair<uint32_t, Term>, const Version *> VersionsOfFills;
  llvm::DenseMap<uint32_t, Term> InitialFills;
  llvm::DenseMap<std::tuple<uint32_t, Term, Term>, Term> Inputs;
  llvm::DenseMap<std::pair<uint32_t, Term>, Term> FirstInputs;
  llvm::DenseMap<uint32_t, std::vector<Cell>> Initial;
};

} // namespace cudalint

#endif // CUDALINT_EXECUTION_MEMORY_H
