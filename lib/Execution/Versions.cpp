//===- Versions.cpp - Keeps the list of writes to each region -------------===//
//
// An opaque fill may carry a version. Whatever forgets a region's contents also
// drops that, so a version holds until something is done that is not followed.
//
//===----------------------------------------------------------------------===//

#include "Execution/Memory.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

using Sort = Version::Sort;

const Version *Memory::newVersion(Version Made) {
  constexpr unsigned MaxDepth = 48;
  for (const Version *Part : {Made.Before, Made.Other})
    if (Part) {
      Made.Depth = std::max(Made.Depth, Part->Depth + 1);
      Made.FromDevice |= Part->FromDevice;
    }
  return Made.Depth > MaxDepth ? nullptr : new (Record.Arena) Version(Made);
}

const Version *Memory::tableOf(llvm::ArrayRef<Cell> Cells,
                               const Version *Before) {
  llvm::SmallVector<Version::Entry> Entries;
  for (const Cell &C : Cells)
    if (C.Offset != Cell::FillOffset)
      Entries.push_back({C.Offset, C.Value});
  if (Entries.empty())
    return Before;
  Version Table{Sort::Table, Before};
  Table.Entries = llvm::ArrayRef(Entries).copy(Record.Arena);
  return newVersion(Table);
}

const Version *Memory::versionFor(Term FillTerm, const Region &R) {
  const bool IsFirst = !FillTerm || FillTerm == PlainFills[0];
  if (!IsFirst && FillTerm->isConstant() && kindOf(FillTerm) == Fill::Opaque)
    return Versions[FillTerm->Payload / FillKinds];
  const std::pair Key(R.Id, IsFirst ? nullptr : FillTerm);
  if (const auto Known = VersionsOfFills.find(Key);
      Known != VersionsOfFills.end())
    return Known->second;
  const Version *Held = nullptr;
  if (Term First = IsFirst ? InitialFills.lookup(R.Id) : nullptr;
      First && First->isConstant() && First != PlainFills[0]) {
    Held = versionFor(First, R);
  } else if (IsFirst || FillTerm->isConstant()) {
    const Fill Kind = IsFirst ? FirstFills[R.Id] : kindOf(FillTerm);
    Version Whole{Kind == Fill::Zero ? Sort::Fill : Sort::Unknown};
    Whole.Value = Zero;
    Held = Kind == Fill::Opaque ? nullptr : newVersion(Whole);
  } else if (FillTerm->is(Op::Select)) {
    Version Both{Sort::Merge, versionFor(FillTerm->Ops[2], R)};
    Both.Value = FillTerm->Ops[0];
    Both.Other = versionFor(FillTerm->Ops[1], R);
    Held = newVersion(Both);
  }
  if (const auto Cells = Initial.find(R.Id); IsFirst && Cells != Initial.end())
    Held = tableOf(Cells->second, Held);
  return VersionsOfFills[Key] = Held;
}

const Version *Memory::versionOfFill(const Contents &C, const Region &R) {
  return R.HasEscaped || R.In > Space::ReadOnly ? nullptr
                                                : versionFor(fillOf(C, R), R);
}

const Version *Memory::versionOf(const Contents &C, const Region &R) {
  return R.HasEscaped ? nullptr : tableOf(C.of(R.Id), versionOfFill(C, R));
}

Term Memory::fillFor(const Version *Held) {
  if (Held)
    Versions.push_back(Held);
  return Terms.constant(Wide(FillKinds) * (Held ? Versions.size() - 1 : 1) +
                            unsigned(Fill::Opaque),
                        U64);
}

bool Memory::isOpaque(Term FillTerm, const Region &R) const {
  return FillTerm ? FillTerm->isConstant() && kindOf(FillTerm) == Fill::Opaque
                  : FirstFills[R.Id] == Fill::Opaque && !Initial.contains(R.Id);
}

void Memory::setVersion(Contents &C, const Region &R, const Version *Held) {
  if (Term Old = fillOf(C, R); !OnDevice && (Held || Old) && isOpaque(Old, R))
    C.set({R.Id, Cell::FillOffset, fillFor(Held)});
}

Term Memory::mergeVersions(Term Condition, const Region &R, Term A, Term B) {
  if (!isOpaque(A, R) || !isOpaque(B, R))
    return nullptr;
  Version Both{Sort::Merge, versionFor(B, R)};
  Both.Value = Condition;
  Both.Other = versionFor(A, R);
  return fillFor(Both.Before == Both.Other ? Both.Before : newVersion(Both));
}

const Version *Memory::afterLoop(const Version *Before, const Version *Head,
                                 const Version *End, Path Since,
                                 Term Iteration) {
  llvm::SmallPtrSet<const Version *, 8> Seen{Head};
  // A store's own path says on which branch it is made.
  auto Add = [&](auto &Self, const Version *Part) -> bool {
    if (!Part || !Seen.insert(Part).second)
      return Part;
    if (Part->Kind == Sort::Merge)
      return Self(Self, Part->Before) && Self(Self, Part->Other);
    if (Part->Kind != Sort::Store || !Self(Self, Part->Before))
      return false;
    Version Repeated = *Part;
    Repeated.Before = Before;
    Repeated.Since = Since;
    Repeated.FirstOwn = Iteration->Id;
    Repeated.Depth = 0;
    Before = newVersion(Repeated);
    return true;
  };
  return Add(Add, End) ? Before : nullptr;
}

Contents Memory::forKernel(const Contents &C,
                           llvm::function_ref<bool(const Region &)> Keep) {
  Contents Kept;
  C.forEach([&](const Cell &Each) {
    const Region &R = Record.Regions[Each.Region];
    if (!Keep(R))
      return;
    if (Each.Offset != Cell::FillOffset || !isOpaque(Each.Value, R))
      Kept.set(Each);
    else if (!isOpaque(nullptr, R))
      Kept.set({Each.Region, Each.Offset, fillFor(nullptr)});
  });
  return Kept;
}

static bool mayBeAddress(Term T) {
  return T->Ty.Bits == 64 && !T->Ty.Float && !T->isConstant() && T->Arity &&
         !T->is(Op::Mul);
}

void Memory::escape(const Contents &C, llvm::SmallVector<Term> Values) {
  llvm::SmallPtrSet<const void *, 16> Seen;
  while (!Values.empty()) {
    Term T = Values.pop_back_val();
    if (!mayBeAddress(T) || !Seen.insert(T).second)
      continue;
    if (!T->is(Op::Address)) {
      llvm::append_range(Values, T->operands());
    } else if (Region &R = Record.Regions[T->Payload]; Seen.insert(&R).second) {
      R.HasEscaped = R.In != Space::ReadOnly;
      for (const Cell &Inner : C.of(R.Id))
        Values.push_back(Inner.Value);
    }
  }
}

void Memory::escape(const Contents &C, Term Value) {
  if (!OnDevice && mayBeAddress(Value))
    escape(C, llvm::SmallVector<Term>{Value});
}

void Memory::escapeFrom(const Contents &C, const Region &R) {
  llvm::SmallVector<Term> Values;
  for (const Cell &Each : OnDevice ? llvm::ArrayRef<Cell>() : C.of(R.Id))
    if (mayBeAddress(Each.Value))
      Values.push_back(Each.Value);
  if (!Values.empty())
    escape(C, std::move(Values));
}

} // namespace cudalint
