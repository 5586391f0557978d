//===- Memory.cpp - The contents of memory on one path --------------------===//

#include "Execution/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/StringSaver.h"

namespace cudalint {

/// A region keeps no more cells than this; it is data, not sizes and pointers.
constexpr size_t MaxCellsInRegion = 256;

static std::optional<int32_t> fixedOffset(Term Offset) {
  if (Offset->isConstant() && Offset->value() >= 0 &&
      Offset->value() < INT32_MAX / 2)
    return int32_t(Offset->value());
  return std::nullopt;
}

static bool overlaps(const Cell &C, Wide Offset, Wide Bytes) {
  return C.Offset != Cell::FillOffset && C.Offset < Offset + Bytes &&
         Offset < C.Offset + Wide(C.Value->Ty.bytes());
}

Memory::Memory(Trace &Record, const Path &When)
    : Record(Record), Terms(Record.Terms), When(When), Zero(Terms.constant(0)),
      FirstFills(Record.Regions.size(), Fill::Opaque) {
  for (unsigned I = 0; I < PlainFills.size(); ++I)
    PlainFills[I] = Terms.constant(I, U64);
}

Region &Memory::newRegion(Space In, Fill Initially) {
  uint32_t Id = Record.Regions.size();
  if (In == Space::Local && OnDevice && !Spare.empty()) {
    Id = Spare.back();
    Spare.pop_back();
  } else {
    Record.Regions.emplace_back();
    FirstFills.emplace_back();
  }
  Region &R = Record.Regions[Id] = Region();
  R.Id = Id;
  R.In = In;
  FirstFills[Id] = Initially;
  return R;
}

Term Memory::newInput(Slot What, Fill From) {
  std::string Name = What.Name ? What.Name() : "";
  if (What.Ty.Float)
    return Terms.lost(What.Ty);
  if (!What.IsPointer) {
    Term Input = Terms.symbol(mark::Input, What.Ty, std::move(Name));
    Input->Info->From =
        From == Fill::Outside ? Origin::Outside : Origin::Caller;
    return Input;
  }
  Region &R = newRegion(Space::Unknown, From);
  R.Name = llvm::StringSaver(Record.Arena).save(Name);
  Terms.setNullWhen(R.Id, Terms.symbol(mark::Choice, Bool));
  return addressOf(R);
}

Term Memory::fillOf(const Contents &C, const Region &R) const {
  const llvm::ArrayRef<Cell> Cells = C.of(R.Id);
  return !Cells.empty() && Cells.front().Offset == Cell::FillOffset
             ? Cells.front().Value
             : nullptr;
}

bool Memory::hasDefiniteFill(const Contents &C, const Region &R) const {
  Term Changed = fillOf(C, R);
  if (Changed ? !Changed->isConstant() : Initial.contains(R.Id))
    return true;
  const Fill Kind = Changed ? kindOf(Changed) : FirstFills[R.Id];
  return Kind == Fill::Zero || (isInput(Kind) && !OnDevice);
}

static Term reinterpret(TermPool &Terms, Term Value, ScalarType Ty) {
  if (Value->Ty == Ty)
    return Value;
  return Value->Ty.bytes() == Ty.bytes() && !Value->Ty.Float && !Ty.Float
             ? Terms.cast(Value, Ty)
             : Terms.lost(Ty, Value);
}

static Term findCell(TermPool &Terms, llvm::ArrayRef<Cell> Cells, int32_t At,
                     ScalarType Ty) {
  for (const Cell &C : Cells)
    if (overlaps(C, At, Ty.bytes()))
      return C.Offset == At ? reinterpret(Terms, C.Value, Ty)
                            : Terms.lost(Ty, C.Value);
  return nullptr;
}

Term Memory::fromFill(Term FillTerm, const Region &R, Term Offset, Slot What,
                      unsigned Fuel) {
  if (FillTerm && FillTerm->is(Op::Select) && Fuel) {
    Term Then = fromFill(FillTerm->Ops[1], R, Offset, What, Fuel - 1);
    return Terms.select(FillTerm->Ops[0], Then,
                        fromFill(FillTerm->Ops[2], R, Offset, What, Fuel - 1));
  }
  if (FillTerm && !FillTerm->isConstant())
    return Terms.lost(What.Ty, Offset);
  if (!FillTerm || FillTerm->Payload < PlainFills.size()) {
    FillTerm = PlainFills[unsigned(FirstFills[R.Id])];
    if (auto First = Initial.find(R.Id); First != Initial.end()) {
      const std::optional<int32_t> At = fixedOffset(Offset);
      if (!At)
        return readTable(First->second, R, Offset, What);
      if (Term Value = findCell(Terms, First->second, *At, What.Ty))
        return Value;
    }
  }
  const Fill Kind = kindOf(FillTerm);
  if (Kind == Fill::Zero)
    return Terms.constant(0, What.Ty);
  if (Kind == Fill::Unset && What.IsPointer && R.In == Space::HostStack &&
      !OnDevice)
    return addressOf(Record.nowhere(Space::Unset));
  if (const std::optional<int32_t> At = fixedOffset(Offset);
      At && SettingAt && OnDevice)
    if (Term Setting = SettingAt(R, *At, What))
      return Setting;
  if (!isInput(Kind) || OnDevice)
    return Terms.lost(What.Ty, Offset);
  if (Offset->isConstant())
    Offset = Terms.constant(Offset->value());
  Term Input = Inputs.lookup({R.Id, FillTerm, Offset});
  if (!Input) {
    Inputs[{R.Id, FillTerm, Offset}] = Input = newInput(What, Kind);
    Term First = FirstInputs.try_emplace({R.Id, Offset}, Input).first->second;
    if (Kind == Fill::Input && First != Input && Input->is(Op::Symbol) &&
        First->is(Op::Symbol))
      Input->Info->Formerly = First;
  }
  return reinterpret(Terms, Input, What.Ty);
}

/// A read at a varying offset is a choice, if the region is a small full table.
Term Memory::readTable(llvm::ArrayRef<Cell> Cells, const Region &R, Term Offset,
                       Slot What) {
  constexpr size_t MaxEntries = 16;
  Cells = Cells.drop_while(
      [](const Cell &C) { return C.Offset == Cell::FillOffset; });
  const bool IsTable =
      !Cells.empty() && Cells.size() <= MaxEntries && !What.Ty.Float &&
      !Offset->has(mark::Opaque) && R.Size &&
      R.Size->isConstant(Wide(Cells.size()) * What.Ty.bytes()) &&
      llvm::all_of(Cells,
                   [&](const Cell &C) { return C.Value->Ty == What.Ty; });
  if (!IsTable)
    return Terms.lost(What.Ty, Offset);
  Term Value = Cells.back().Value;
  // Two loops over a lost count may disagree, so that one passes the table's
  // end. That must not look like a second use of the last buffer.
  if (What.IsPointer && !OnDevice)
    Value = Terms.select(Terms.is(Offset, Cells.back().Offset), Value,
                         Terms.lost(What.Ty, Offset));
  for (const Cell &C : llvm::reverse(Cells.drop_back()))
    Value = Terms.select(Terms.is(Offset, C.Offset), C.Value, Value);
  return Value;
}

Term Memory::read(const Contents &C, const Region &R, Term Offset, Slot What) {
  const llvm::ArrayRef<Cell> Cells = C.of(R.Id);
  if (const std::optional<int32_t> At = fixedOffset(Offset)) {
    if (Term Value = findCell(Terms, Cells, *At, What.Ty))
      return Value;
  } else if (!Cells.empty() && Cells.back().Offset != Cell::FillOffset) {
    return readTable(Cells, R, Offset, What);
  }
  return fromFill(fillOf(C, R), R, Offset, What);
}

void Memory::write(Contents &C, const Region &R, Term Offset, Term Value) {
  const std::optional<int32_t> At = fixedOffset(Offset);
  const llvm::ArrayRef<Cell> Cells = C.of(R.Id);
  const unsigned Bytes = Value->Ty.bytes();
  if (!At || Cells.size() > MaxCellsInRegion) {
    if (OnDevice)
      return refill(C, R, Fill::Opaque);
    Version Made{Version::Sort::Store, versionOf(C, R), Offset,
                 Terms.constant(Bytes)};
    Made.Value = Value;
    Made.When = Made.Since = When;
    escape(C, Value);
    refill(C, R, Fill::Opaque);
    return setVersion(C, R, newVersion(Made));
  }
  const Cell *Old = llvm::find_if(
      Cells, [&](const Cell &Each) { return overlaps(Each, *At, Bytes); });
  if (Old == Cells.end() ||
      (Old->Offset == *At && Old->Value->Ty.bytes() == Bytes))
    C.set({R.Id, *At, Value});
  else
    forget(C, R, Offset, Terms.constant(Bytes));
}

void Memory::refill(Contents &C, const Region &R, Fill With) {
  if (With != Fill::Zero)
    escapeFrom(C, R);
  reset(C, R, With);
}

void Memory::reset(Contents &C, const Region &R, Fill With) {
  C.erase(R.Id);
  if (With == Fill::Opaque && FirstFills[R.Id] == Fill::Opaque &&
      !Initial.contains(R.Id))
    return;
  const uint64_t Number = isInput(With) ? ++Serial + 1 : 1;
  C.set({R.Id, Cell::FillOffset,
         Terms.constant(FillKinds * Number + unsigned(With), U64)});
}

void Memory::forget(Contents &C, const Region &R, Term Offset, Term Bytes) {
  if (!Bytes || !Bytes->isConstant() || !Offset->isConstant())
    return refill(C, R, Fill::Opaque);
  llvm::SmallVector<Cell> Kept;
  for (const Cell &Old : C.of(R.Id))
    if (Old.Offset != Cell::FillOffset &&
        !overlaps(Old, Offset->value(), Bytes->value()))
      Kept.push_back(Old);
  reset(C, R, Fill::Opaque);
  for (const Cell &Old : Kept)
    C.set(Old);
}

void Memory::copy(Contents &C, const Target &To, const Target &From,
                  Term Bytes) {
  llvm::SmallVector<Cell> Moved;
  if (From.Offset->isConstant() && To.Offset->isConstant() &&
      Bytes->isConstant())
    for (const Cell &Old : C.of(From.Memory->Id))
      if (Old.Offset >= From.Offset->value() &&
          Old.Offset + Wide(Old.Value->Ty.bytes()) <=
              From.Offset->value() + Bytes->value())
        Moved.push_back(Old);
  if (Moved.empty())
    escapeFrom(C, *From.Memory);
  forget(C, *To.Memory, To.Offset, Bytes);
  for (const Cell &Old : Moved)
    write(
        C, *To.Memory,
        Terms.constant(To.Offset->value() + Old.Offset - From.Offset->value()),
        Old.Value);
}

/// Whether Value follows an iteration that only Condition leads to.
static bool isSetInOneIteration(Term Condition, Term Value) {
  return Condition->has(mark::Iteration) &&
         Condition->has(mark::PartlyOpaque | mark::Choice) &&
         llvm::any_of(symbolsOf(Value, mark::Iteration), [&](Term Iteration) {
           return contains(Condition, Iteration);
         });
}

/// Merges a cell that only the side of Condition has.
Term Memory::mergeCell(Term Condition, const Cell &Present,
                       const Contents &Other) {
  const Region &R = Record.Regions[Present.Region];
  if (Present.Offset == Cell::FillOffset)
    return Terms.select(Condition, Present.Value, PlainFills[0]);
  // Reading what was never set is undefined, so it may as well be this value.
  // But what one iteration sets, as in `if (key[k] == x) { at = k; return; }`,
  // holds only together with the condition that picks the iteration.
  if (FirstFills[R.Id] == Fill::Unset && Other.of(R.Id).empty() &&
      !Initial.contains(R.Id) &&
      !(Present.Value->has(mark::Iteration) &&
        isSetInOneIteration(Condition, Present.Value)))
    return Present.Value;
  Term Absent = read(Other, R, Terms.constant(Present.Offset),
                     {Present.Value->Ty, isPointer(Present.Value)});
  if (Absent == addressOf(Record.nowhere(Space::Unset)))
    return Present.Value;
  return Terms.select(Condition, Present.Value, Absent);
}

Contents Memory::merge(Term Condition, const Contents &A, const Contents &B) {
  Contents Merged = A;
  A.forEachDifference(B, [&](const Cell *X, const Cell *Y) {
    Cell Both = X ? *X : *Y;
    Term Opaque =
        Both.Offset == Cell::FillOffset
            ? mergeVersions(Condition, Record.Regions[Both.Region],
                            X ? X->Value : nullptr, Y ? Y->Value : nullptr)
            : nullptr;
    Both.Value = Opaque ? Opaque
                 : !Y   ? mergeCell(Condition, *X, B)
                 : !X
                     ? mergeCell(Terms.negate(Condition), *Y, A)
                     : Terms.select(Condition, X->Value,
                                    reinterpret(Terms, Y->Value, X->Value->Ty));
    Merged.set(Both);
  });
  return Merged;
}

void Memory::makeInitial(const Contents &C) {
  C.forEach([&](const Cell &X) {
    if (X.Offset != Cell::FillOffset)
      return Initial[X.Region].push_back(X);
    FirstFills[X.Region] =
        X.Value->isConstant() ? kindOf(X.Value) : Fill::Opaque;
    InitialFills[X.Region] = X.Value;
  });
}

} // namespace cudalint
