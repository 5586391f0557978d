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
  explicit Memory(Trace &Record);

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

  /// Kernels read no new inputs: what they load is data.
  bool OnDevice = false;

private:
  Term fillOf(const Contents &C, const Region &R) const;
  Term fromFill(Term FillTerm, const Region &R, Term Offset, Slot What,
                unsigned Fuel = 4);
  Term readTable(llvm::ArrayRef<Cell> Cells, const Region &R, Term Offset,
                 Slot What);
  Term mergeCell(Term Condition, const Cell &Present, const Contents &Other);

  Trace &Record;
  TermPool &Terms;
  Term Zero;
  std::vector<Fill> FirstFills;
  std::vector<uint32_t> Spare;
  /// A fill is a constant: a Fill, plus a serial times FillKinds.
  std::array<Term, FillKinds> PlainFills;
  uint64_t Serial = 0;
  llvm::DenseMap<std::tuple<uint32_t, Term, Term>, Term> Inputs;
  llvm::DenseMap<uint32_t, std::vector<Cell>> Initial;
};

} // namespace cudalint

#endif // CUDALINT_EXECUTION_MEMORY_H
