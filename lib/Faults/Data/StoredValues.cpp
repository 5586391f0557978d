//===- StoredValues.cpp - What a kernel finds where it loads --------------===//

#include "Faults/Data/StoredValues.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Data/Writers.h"

namespace cudalint {

using Sort = Version::Sort;

/// Longer histories make questions that nobody answers.
constexpr unsigned MaxDepth = 8;
constexpr size_t MaxWriters = 6, MaxEntries = 16;

bool onlyReads(const KernelRun &Run, const Region &Memory) {
  return !Run.ChangedUnseen.contains(&Memory) &&
         llvm::none_of(Run.all<Access>(), [&](const Access *A) {
           return A->Memory == &Memory && A->writes();
         });
}

static const Version *contentsUnder(Queries &Ask, const Launch *L, Term Load) {
  const Region *Source = sourceOf(Ask.Record, Load);
  const Version *Held =
      L && Source && !Load->Ty.Float && !Load->has(mark::Exchanged)
          ? L->contentsOf(*Source)
          : nullptr;
  return Held && onlyReads(*L->Run, *Source) ? Held : nullptr;
}

/// The integer whose bytes a fill has all set; null if that is not known.
static Term filledWith(TermPool &Terms, const Version &Fill, ScalarType Ty) {
  constexpr Wide EachByte = 0x0101010101010101;
  return Fill.Value && Fill.Value->isConstant() && !Fill.Value->Ty.Float
             ? Terms.constant((Fill.Value->value() & 0xff) * EachByte, Ty)
             : nullptr;
}

static Term sourceOffset(TermPool &Terms, const Version &Copy, Term Offset) {
  return Copy.Other ? Terms.add(Terms.sub(Offset, Copy.Offset), Copy.Value)
                    : Offset;
}

static bool holdsIntegers(const Version::Entry &E, ScalarType Ty) {
  return !E.Value->Ty.Float && E.Value->Ty.bytes() == Ty.bytes() &&
         !isPointer(E.Value);
}

/// The least and the greatest of a table of constants without gaps.
static std::optional<std::pair<Version::Entry, Version::Entry>>
extremesOf(const Version &Table, ScalarType Ty) {
  for (const auto [Index, E] : llvm::enumerate(Table.Entries))
    if (!holdsIntegers(E, Ty) || !E.Value->isConstant() ||
        E.Offset != Table.Entries.front().Offset + int64_t(Index * Ty.bytes()))
      return std::nullopt;
  const auto [Least, Most] = std::minmax_element(
      Table.Entries.begin(), Table.Entries.end(),
      [&](const Version::Entry &A, const Version::Entry &B) {
        return wrap(A.Value->value(), Ty) < wrap(B.Value->value(), Ty);
      });
  return std::pair(*Least, *Most);
}

static Term isInTable(TermPool &Terms, const Version &Table, Term Offset) {
  return Terms.between(Offset, Table.Entries.front().Offset,
                       Table.Entries.back().Offset +
                           Table.Entries.back().Value->Ty.bytes() - 1);
}

namespace {

/// States what may have been stored. Each disjunct has symbols of its own.
struct FactFinder {
  Queries &Ask;
  TermPool &Terms;

  Term about(const Version *Held, Term Offset, Term Value, unsigned Depth) {
    if (!Held || Depth > MaxDepth)
      return Terms.boolean(true);
    auto Before = [&] { return about(Held->Before, Offset, Value, Depth + 1); };
    switch (Held->Kind) {
    case Sort::Fill:
    case Sort::Copy: {
      Term Filled = Held->Kind == Sort::Fill
                        ? filledWith(Terms, *Held, Value->Ty)
                        : nullptr;
      Term Own = Filled ? Terms.equal(Value, Filled)
                        : about(Held->Other, sourceOffset(Terms, *Held, Offset),
                                Value, Depth + 1);
      Term Last = Terms.plus(Offset, Value->Ty.bytes() - 1), Earlier = Before();
      Term Starts = isInRange(Terms, *Held, Offset),
           Ends = isInRange(Terms, *Held, Last);
      if (Own->isTrue() && Earlier->isTrue())
        return Own;
      return Terms.both(
          Terms.either(Terms.negate(Terms.both(Starts, Ends)), Own),
          Terms.either(Terms.either(Starts, Ends), Earlier));
    }
    case Sort::Merge:
      return Terms.select(
          Held->Value, about(Held->Other, Offset, Value, Depth + 1), Before());
    case Sort::Table:
      return Terms.select(isInTable(Terms, *Held, Offset),
                          inTable(*Held, Offset, Value), Before());
    case Sort::Store:
    case Sort::Kernel:
      return stored(*Held, Offset, Value, Before(), Depth);
    default:
      return Terms.boolean(true);
    }
  }

  Term inTable(const Version &Table, Term Offset, Term Value) {
    if (const auto Ends = extremesOf(Table, Value->Ty))
      return Terms.between(Value, wrap(Ends->first.Value->value(), Value->Ty),
                           wrap(Ends->second.Value->value(), Value->Ty));
    Term All = Terms.boolean(true);
    for (const Version::Entry &E : Table.Entries.take_front(MaxEntries))
      if (holdsIntegers(E, Value->Ty))
        All = Terms.both(All,
                         Terms.either(Terms.negate(Terms.is(Offset, E.Offset)),
                                      Terms.equal(Value, E.Value)));
    return All;
  }

  Term stored(const Version &Made, Term Offset, Term Value, Term Earlier,
              unsigned Depth) {
    const llvm::SmallVector<Writer> Writers = writersOf(Ask, Made);
    if (Writers.size() > MaxWriters)
      return Terms.boolean(true);
    Term Any = Terms.boolean(false);
    const bool KeepsAny = Earlier->isTrue();
    for (const Writer &W : Writers) {
      TermPool::Replacements Fresh;
      llvm::SmallVector<Term> Facts;
      auto Own = [&](Term T) { return renew(W, T, Fresh, Facts, Depth); };
      Term Place = Own(W.Offset);
      Facts.append({Own(W.When),
                    Terms.less(Place, Terms.plus(Offset, Value->Ty.bytes())),
                    Terms.less(Offset, Terms.plus(Place, W.Bytes))});
      if (W.Value && W.Bytes == Value->Ty.bytes())
        Facts.push_back(Terms.equal(Value, Own(W.Value)));
      Any = Terms.either(Any, Terms.all(Facts));
      // What was there before is gone where a run is sure to have stored.
      if (std::optional<Inverse> Run = KeepsAny && W.Bytes >= Value->Ty.bytes()
                                           ? invert(Terms, W, Offset)
                                           : std::nullopt) {
        auto In = [&](Term T) {
          return renew(W, T, Run->Runs, Facts, MaxDepth);
        };
        Earlier = Terms.both(
            Earlier,
            Terms.negate(Terms.all({Run->InRange, In(W.When),
                                    Terms.equal(In(W.Offset), Offset)})));
      }
    }
    return Terms.either(Any, Earlier);
  }

  /// T in a run of W that has nothing to do with any other.
  Term renew(const Writer &W, Term T, TermPool::Replacements &Fresh,
             llvm::SmallVectorImpl<Term> &Facts, unsigned Depth) {
    return replaceLeaves(Terms, T, Fresh, [&](Term Part) -> Term {
      if (!W.owns(Part) || !(Part->is(Op::Symbol) || Part->is(Op::Opaque)))
        return nullptr;
      if (Part->is(Op::Symbol))
        return Terms.symbol(mark::Iteration, Part->Ty, Part->Info->Min,
                            Part->Info->Max);
      Term Other = Terms.lost(Part->Ty);
      if (const Version *Held = contentsUnder(Ask, W.Site, Part))
        Facts.push_back(about(Held,
                              renew(W, offsetOfLoad(Part), Fresh, Facts, Depth),
                              Other, Depth + 3));
      return Other;
    });
  }
};

} // namespace

Term factAbout(Queries &Ask, const Launch &L, Term Load) {
  return FactFinder{Ask, Ask.Terms}.about(contentsUnder(Ask, &L, Load),
                                          offsetOfLoad(Load), Load, 0);
}

StoredValues::Element StoredValues::unknown(ScalarType Ty) {
  return {Ask.Terms.constant(0, Ty), Ask.Terms.boolean(false)};
}

StoredValues::Element StoredValues::pick(Term Condition, Element Then,
                                         Element Else) {
  TermPool &Terms = Ask.Terms;
  if (Condition->has(mark::PartlyOpaque))
    return unknown(Then.Value->Ty);
  return {Then.IsKnown->isFalse() ? Else.Value
          : Else.IsKnown->isFalse()
              ? Then.Value
              : Terms.select(Condition, Then.Value, Else.Value),
          Terms.select(Condition, Then.IsKnown, Else.IsKnown)};
}

Term StoredValues::anyValue(ScalarType Ty, llvm::SmallVectorImpl<Term> &Made) {
  return Made.emplace_back(Ask.Terms.symbol(mark::Iteration, Ty));
}

/// Whether T scrambles an opaque number, as a generator or a hash does.
static bool isScrambled(Term T) {
  constexpr Wide Large = 1 << 16;
  return T->is(Op::Mul) && !T->Ty.Float && T->has(mark::Opaque) &&
         T->Ops[1]->isConstant() && T->Ops[1]->value() > Large &&
         T->Ops[1]->value() % 2;
}

StoredValues::Element StoredValues::storedBy(const Writer &W, Element Before,
                                             Term Offset, unsigned Depth) {
  TermPool &Terms = Ask.Terms;
  const ScalarType Ty = Before.Value->Ty;
  std::optional<Inverse> Run = invert(Terms, W, Offset);
  if (!Run)
    return unknown(Ty);
  Term IsKnown = Terms.boolean(true);
  auto In = [&](auto &Self, Term T) -> Term {
    return replaceLeaves(Terms, T, Run->Runs, [&](Term Part) -> Term {
      if (!W.owns(Part))
        return nullptr;
      if ((Part->is(Op::Opaque) && Part->has(mark::Random)) ||
          isScrambled(Part))
        return anyValue(Part->Ty, Random);
      if (Part->is(Op::Symbol) && Part->has(mark::Choice)) {
        HasChoice = true;
        return anyValue(Part->Ty, Random);
      }
      const Version *Held = contentsUnder(Ask, W.Site, Part);
      if (!Held)
        return Part->is(Op::Symbol) ? Terms.lost(Part->Ty) : nullptr;
      const Element Inner =
          elementAt(Held, Self(Self, offsetOfLoad(Part)), Part->Ty, Depth + 3);
      IsKnown = Terms.both(IsKnown, Inner.IsKnown);
      return Inner.Value;
    });
  };
  Term Place = In(In, W.Offset);
  Term Hits = Terms.all({Run->InRange, In(In, W.When),
                         Terms.less(Offset, Terms.plus(Place, W.Bytes)),
                         Terms.less(Place, Terms.plus(Offset, Ty.bytes()))});
  Before.IsKnown =
      Terms.all({Before.IsKnown, IsKnown, Terms.boolean(Run->IsUnique)});
  Term Value = W.Value && W.Bytes == Ty.bytes() ? In(In, W.Value) : nullptr;
  return pick(Hits,
              Value && !Value->has(mark::Opaque)
                  ? Element{Terms.cast(Value, Ty), IsKnown}
                  : unknown(Ty),
              Before);
}

StoredValues::Element StoredValues::entryAt(const Version &Table, Term Offset,
                                            ScalarType Ty, unsigned Depth) {
  TermPool &Terms = Ask.Terms;
  llvm::SmallVector<Version::Entry> Entries(
      Table.Entries.take_front(MaxEntries));
  if (const auto Ends = Table.Entries.size() > MaxEntries
                            ? extremesOf(Table, Ty)
                            : std::nullopt)
    Entries = {Ends->first, Ends->second};
  Element Found = pick(isInTable(Terms, Table, Offset), unknown(Ty),
                       elementAt(Table.Before, Offset, Ty, Depth + 1));
  for (const Version::Entry &E : Entries)
    if (holdsIntegers(E, Ty)) {
      Term Value = replaceLeaves(Terms, E.Value, Map, [&](Term Part) {
        return Part->is(Op::Opaque) && Part->has(mark::Random)
                   ? anyValue(Part->Ty, Random)
                   : nullptr;
      });
      if (!Value->has(mark::PartlyOpaque))
        Found = pick(Terms.is(Offset, E.Offset),
                     {Terms.cast(Value, Ty), Terms.boolean(true)}, Found);
    }
  return Found;
}

StoredValues::Element StoredValues::elementAt(const Version *Held, Term Offset,
                                              ScalarType Ty, unsigned Depth) {
  TermPool &Terms = Ask.Terms;
  if (!Held || Depth > MaxDepth || Offset->has(mark::Opaque))
    return unknown(Ty);
  if (Held->Kind == Sort::Table)
    return entryAt(*Held, Offset, Ty, Depth);
  Element Found = elementAt(Held->Before, Offset, Ty, Depth + 1);
  switch (Held->Kind) {
  case Sort::Fill: {
    Term Value = filledWith(Terms, *Held, Ty);
    return pick(isInRange(Terms, *Held, Offset),
                Value ? Element{Value, Terms.boolean(true)} : unknown(Ty),
                Found);
  }
  case Sort::Copy:
    return pick(isInRange(Terms, *Held, Offset),
                elementAt(Held->Other, sourceOffset(Terms, *Held, Offset), Ty,
                          Depth + 1),
                Found);
  case Sort::Merge:
    HasChoice |= Held->Value->has(mark::Choice);
    return pick(Held->Value, elementAt(Held->Other, Offset, Ty, Depth + 1),
                Found);
  case Sort::Store:
  case Sort::Kernel: {
    const llvm::SmallVector<Writer> Writers = writersOf(Ask, *Held);
    if (Writers.size() > MaxWriters)
      return unknown(Ty);
    for (const Writer &W : Writers)
      Found = storedBy(W, Found, Offset, Depth);
    return Found;
  }
  default:
    return unknown(Ty);
  }
}

Term StoredValues::resolve(Term T) {
  return replaceLeaves(Ask.Terms, T, Map, [&](Term Part) -> Term {
    if (Part->is(Op::Opaque) && Part->has(mark::Random) &&
        Part->Id > L.Run->ThreadIndex[0]->Id)
      return anyValue(Part->Ty, Random);
    if (!isLoadedValue(Part) || Part->Ty.Float ||
        Part->Id < L.Run->ThreadIndex[0]->Id)
      return nullptr;
    Term Offset = resolve(offsetOfLoad(Part));
    const std::tuple Key(sourceOf(Ask.Record, Part), Offset, Part->Ty.bytes());
    if (Term Known = Loaded.lookup(Key))
      return Ask.Terms.cast(Known, Part->Ty);
    const Element Found =
        elementAt(contentsUnder(Ask, &L, Part), Offset, Part->Ty, 0);
    if (Found.IsKnown->isFalse())
      // What a block keeps for itself is not from outside, and has no free
      // choice.
      return ChoosesUnknown && std::get<0>(Key)->In != Space::Shared
                 ? Loaded[Key] = anyValue(Part->Ty, Unknown)
                 : nullptr;
    Given.push_back(Found.IsKnown);
    return Loaded[Key] = Found.Value;
  });
}

} // namespace cudalint
