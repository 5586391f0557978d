//===- Writers.cpp - The stores that a version stands for -----------------===//

#include "Faults/Data/Writers.h"
#include "Faults/Core/LinearForm.h"

namespace cudalint {

static Term plainInteger(Term Value, int64_t Bytes) {
  return Value && !Value->Ty.Float && Value->Ty.bytes() == Bytes &&
                 !isPointer(Value)
             ? Value
             : nullptr;
}

Writer writerOf(Queries &Ask, const Launch &L, const Access &Write) {
  llvm::SmallVector<Term> Conditions = Ask.withinShape(*L.Run);
  llvm::append_range(Conditions, conditionsOf(Write.When));
  return {Write.Offset,
          Write.Bytes,
          Write.How == Mode::Write ? plainInteger(Write.Value, Write.Bytes)
                                   : nullptr,
          Ask.Terms.all(Conditions),
          L.Run->ThreadIndex[0]->Id,
          &L,
          &Write};
}

llvm::SmallVector<Writer> writersOf(Queries &Ask, const Version &Made) {
  if (Made.Kind == Version::Sort::Store) {
    const auto Bytes = int64_t(Made.Bytes->value());
    return {{Made.Offset, Bytes, plainInteger(Made.Value, Bytes),
             Ask.Terms.all(
                 conditionsOf(Made.When, commonStart(Made.When, Made.Since))),
             Made.FirstOwn}};
  }
  llvm::SmallVector<Writer> All;
  for (const Access *A : Made.Site->Run->all<Access>())
    if (A->Memory == Made.Memory && A->writes())
      All.push_back(writerOf(Ask, *Made.Site, *A));
  return All;
}

/// The value of a factor for large inputs. It only puts the digits in order.
static Wide weightOf(Term Factor) {
  constexpr Wide Large = 4096;
  Valuation V;
  for (Term Symbol : symbolsOf(Factor))
    V.set(Symbol, std::clamp(Large, Symbol->Info->Min, Symbol->Info->Max));
  return V.value(Factor).value_or(0);
}

std::optional<Inverse> invert(TermPool &Terms, const Writer &W, Term Offset) {
  constexpr uint32_t Counters = mark::Coordinate | mark::Iteration;
  auto Moves = [&](Term T) {
    return llvm::any_of(symbolsOf(T), [&](Term S) { return W.owns(S); });
  };
  const std::optional<LinearForm> Form =
      W.Offset->has(mark::PartlyOpaque) ? std::nullopt
                                        : linearFormOf(Terms, Moves, W.Offset);
  if (!Form)
    return std::nullopt;
  llvm::SmallVector<std::pair<Wide, Term>> Digits;
  for (const auto &[Part, Factor] : Form->Factors) {
    if (!Part->is(Op::Symbol) || !Part->has(Counters) || weightOf(Factor) == 0)
      return std::nullopt;
    if (Part->Info->Max > 0)
      Digits.emplace_back(weightOf(Factor), Part);
  }
  llvm::sort(Digits, [](const auto &A, const auto &B) {
    return std::pair(A.first, A.second->Id) > std::pair(B.first, B.second->Id);
  });
  if (Digits.size() > 1 && Digits.back().first < 0)
    return std::nullopt;

  Inverse Found{TermPool::Replacements(), Terms.boolean(true), true};
  Term Rest = Terms.sub(Offset, Form->Base);
  for (const auto [Index, Digit] : llvm::enumerate(Digits)) {
    Term Symbol = Digit.second, Factor = Form->Factors.lookup(Symbol),
         Value = Terms.binary(Op::Div, Rest, Factor);
    Rest = Terms.binary(Op::Rem, Rest, Factor);
    Found.Runs[Symbol] = Terms.cast(Value, Symbol->Ty);
    Found.InRange =
        Terms.both(Found.InRange,
                   Terms.between(Value, Symbol->Info->Min, Symbol->Info->Max));
    Found.IsUnique &= Index == 0 || (Symbol->has(mark::Thread) &&
                                     Digit.first * (Symbol->Info->Max + 1) <=
                                         Digits[Index - 1].first);
  }
  for (Term Symbol :
       symbolsOf({W.Offset, W.When, W.Value ? W.Value : W.When}, Counters))
    if (W.owns(Symbol) &&
        Found.Runs.try_emplace(Symbol, Terms.constant(0, Symbol->Ty)).second &&
        Symbol->Info->Max > 0) {
      // Of the runs that store at one place, any may be the last.
      if (W.Value && contains(W.Value, Symbol))
        return std::nullopt;
      Found.IsUnique = false;
    }
  return Found;
}

Term isInRange(TermPool &Terms, const Version &Made, Term Offset) {
  if (!Made.Offset)
    return Terms.boolean(true);
  Term Distance = Terms.sub(Offset, Made.Offset),
       Inside = Terms.atMost(Terms.constant(0), Distance);
  if (Made.Pitch) {
    Inside = Terms.both(Inside,
                        Terms.less(Distance, Terms.mul(Made.Pitch, Made.Rows)));
    Distance = Terms.binary(Op::Rem, Distance, Made.Pitch);
  }
  return Terms.both(Inside, Terms.less(Distance, Made.Bytes));
}

Term replaceLeaves(TermPool &Terms, Term T, TermPool::Replacements &Map,
                   llvm::function_ref<Term(Term)> Replace) {
  constexpr uint32_t Marks = mark::AnySymbol | mark::PartlyOpaque;
  walk(T, Marks, [&](Term Part) {
    if (Map.contains(Part))
      return false;
    Term New = Replace(Part);
    const bool IsLeaf = New || Part->is(Op::Symbol) || Part->is(Op::Opaque);
    if (IsLeaf)
      Map[Part] = New ? New : Part;
    return !IsLeaf;
  });
  return Terms.substitute(T, Map, Marks);
}

} // namespace cudalint
