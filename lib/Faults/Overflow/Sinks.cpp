//===- Sinks.cpp - The values that an overflow must not reach -------------===//

#include "Faults/Overflow/Sinks.h"

namespace cudalint {

/// The distance that was last added to a pointer which is lost, or null.
static Term addedToOpaque(Term Pointer) {
  if (Pointer->Ty != U64 || !Pointer->is(Op::Add) ||
      !Pointer->Ops[0]->has(mark::Opaque) ||
      Pointer->Ops[1]->has(mark::PartlyOpaque))
    return nullptr;
  Term Distance = Pointer->Ops[1];
  return Distance->is(Op::Cast) && Distance->Ops[0]->Ty == I64
             ? Distance->Ops[0]
             : nullptr;
}

static void addPointer(Trace &Record, Term Pointer, const Event &Use,
                       std::vector<Sink> &Sinks) {
  if (Term Distance = Pointer ? addedToOpaque(Pointer) : nullptr)
    Sinks.push_back(
        {Sink::Sort::Index, Distance, &Use, &Record.nowhere(Space::Opaque)});
  if (!Pointer || !isPointer(Pointer))
    return;
  const llvm::SmallVector<Target, 1> Targets =
      Record.targets(Pointer, Use.When);
  for (const Target &To : Targets) {
    if (Targets.size() == 1)
      Sinks.push_back({Sink::Sort::Index, To.Offset, &Use, To.Memory});
    if (To.Memory->Size)
      Sinks.push_back({Sink::Sort::Size, To.Memory->Size, &Use, To.Memory});
  }
}

std::vector<Sink> sinksOf(Trace &Record, const Launch &L) {
  std::vector<Sink> Sinks;
  for (const Launch::Argument &Argument : L.Arguments)
    for (Term Value : Argument.Values)
      addPointer(Record, Value, L, Sinks);
  for (Term Extent : llvm::concat<const Term>(L.Size.Grid, L.Size.Block))
    Sinks.push_back({Sink::Sort::Shape, Extent, &L});
  Sinks.push_back({Sink::Sort::Shape, L.Size.SharedBytes, &L});
  return Sinks;
}

std::vector<Sink> sinksOf(Trace &Record, const EntryPoint &Entry) {
  std::vector<Sink> Sinks;
  for (size_t I = 0; I < Entry.Events.size(); ++I)
    if (const auto *L = Entry.at<Launch>(I); L && !L->Assumed) {
      llvm::append_range(Sinks, sinksOf(Record, *L));
    } else if (const auto *C = Entry.at<Copy>(I)) {
      addPointer(Record, C->To.Pointer, *C, Sinks);
      addPointer(Record, C->From.Pointer, *C, Sinks);
    }
  llvm::DenseSet<Term> Seen;
  llvm::erase_if(Sinks, [&](const Sink &To) {
    return !To.Value->has(mark::AnySymbol | mark::Wrapped) ||
           !Seen.insert(To.Value).second;
  });
  return Sinks;
}

llvm::SmallVector<Term> overflowConditions(Queries &Ask, const Sink &To,
                                           const ExactValue::Step &Step) {
  TermPool &Terms = Ask.Terms;
  ExactValue &Widen = Ask.shared<ExactValue>();
  Term Right = Widen.wide(To.Value);
  Term Spoils = Terms.differ(Right, To.Value);
  // A loop that goes on with a wrapped counter is wrong, however it compares.
  if (To.Kind == Sink::Sort::Guard && Step.Operation->has(mark::Iteration))
    Spoils = Terms.either(To.Value, Right);
  llvm::SmallVector<Term> Conditions{Widen.leaves(Step.Operation), Spoils};
  const bool IsIndex = To.Kind == Sink::Sort::Index;
  // A remainder keeps any value small, but not above zero.
  if (Step.Reduced)
    Conditions.push_back(IsIndex ? Terms.less(To.Value, Terms.constant(0))
                                 : Terms.boolean(false));
  // A table that is indexed by a scaled hash ends where the hash wraps.
  if (Step.Scaled && IsIndex)
    Conditions.push_back(To.Memory->Size ? Terms.less(Right, To.Memory->Size)
                                         : Terms.boolean(false));
  return Conditions;
}

OverflowSuspects::OverflowSuspects(Queries &Ask, const KernelRun &Run,
                                   const Scenario &S)
    : Ask(Ask), Widen(Ask.shared<ExactValue>()), Run(Run), Ranges(Run, S) {}

bool OverflowSuspects::mayLeave(Term Operation) {
  if (Operation->Ty.Bits > 32 || Operation->has(mark::Opaque) ||
      !Widen.eventOf(Operation))
    return false;
  const Interval Exact =
      unwrappedRange(*Operation, {Ranges.range(Operation->Ops[0]),
                                  Ranges.range(Operation->operands().back())});
  return !Exact.within(Interval::of(Operation->Ty)) &&
         !Ranges.range(Widen.leaves(Operation)).is(0);
}

bool OverflowSuspects::hasSuspect(Term Value) {
  Term T = ExactValue::opened(Value);
  const llvm::ArrayRef<Term> Sources = Widen.sourcesOf(T);
  if (Sources.empty())
    return false;
  if (auto Known = Suspect.find(T); Known != Suspect.end())
    return Known->second;
  const bool Result =
      llvm::any_of(Sources, [&](Term Source) { return hasSuspect(Source); }) ||
      mayLeave(T);
  return Suspect[T] = Result;
}

/// Whether a compared value is an index or a loop's counter, give or take a
/// step. A branch on anything else, such as a random number, is no guard.
bool OverflowSuspects::isIndex(Term Compared) {
  constexpr uint32_t Varying = mark::Coordinate | mark::Iteration;
  if (!IndexTerms) {
    llvm::SmallVector<Term> Offsets;
    for (const Access *A : Run.all<Access>())
      Offsets.push_back(A->Offset);
    IndexTerms.emplace();
    walk(Offsets, Varying, [&](Term T) {
      IndexTerms->insert(T);
      return !T->is(Op::Opaque);
    });
  }
  for (Term T = withoutCasts(Compared); T->has(Varying);
       T = withoutCasts(T->Ops[0])) {
    const bool IsSum = T->is(Op::Add) || T->is(Op::Sub);
    if (IndexTerms->contains(T) ||
        (IsSum && T->has(mark::Iteration) && !Widen.eventOf(T)))
      return true;
    if (!IsSum || T->Ops[1]->has(Varying))
      break;
  }
  return false;
}

llvm::SmallVector<ExactValue::Step> OverflowSuspects::stepsOf(const Sink &To) {
  const bool IsGuard = To.Kind == Sink::Sort::Guard;
  llvm::SmallVector<ExactValue::Step> Steps =
      Widen.operationsOf(To.Value, [&](Term T) {
        const bool Compares = T->is(Op::Less) || T->is(Op::Equal);
        return hasSuspect(T) &&
               (!Compares || isIndex(T->Ops[0]) || isIndex(T->Ops[1]));
      });
  // Only the buffer tells whether an index of a small type is meant to wrap.
  llvm::erase_if(Steps, [&](const ExactValue::Step &S) {
    return !mayLeave(S.Operation) || (IsGuard && S.Scaled && IndexTerms &&
                                      IndexTerms->contains(S.Operation));
  });
  return Steps;
}

/// The sink of an access. Where loaded data is added to the index, the rest of
/// the sum stands for it.
static Sink sinkOf(TermPool &Terms, const Access &A) {
  Term T = A.Offset;
  int64_t Bytes = A.Bytes;
  while (T->has(mark::Opaque)) {
    if (T->is(Op::Mul) && T->Ops[1]->isConstant(Bytes))
      Bytes = 1;
    else if (!T->is(Op::Add) && (!T->is(Op::Cast) || T->Ops[0]->Ty.Float))
      break;
    const bool TakesSecond = T->is(Op::Add) && !T->Ops[1]->isConstant() &&
                             !T->Ops[1]->has(mark::Opaque);
    T = T->Ops[TakesSecond];
  }
  return {Sink::Sort::Index, Terms.cast(T, I64), &A, A.Memory, Bytes};
}

bool OverflowSuspects::forEach(
    unsigned PerPlace,
    llvm::function_ref<bool(const Sink &, Term, llvm::ArrayRef<Term>)> Visit) {
  llvm::DenseMap<const clang::Stmt *, unsigned> Visits;
  llvm::DenseSet<std::pair<Term, Path>> Seen;
  bool All = true;
  for (size_t I = 0; I < Run.Events.size(); ++I) {
    Sink To{};
    if (const auto *A = Run.at<Access>(I))
      To = sinkOf(Ask.Terms, *A);
    else if (const auto *G = Run.at<Guard>(I))
      To = {Sink::Sort::Guard, G->Condition, G};
    if (!To.Value || !hasSuspect(To.Value) ||
        !Seen.insert({To.Value, To.Use->When}).second)
      continue;
    if (Visits[To.Use->At]++ >= PerPlace) {
      All = false;
      continue;
    }
    for (const ExactValue::Step &Step : stepsOf(To)) {
      llvm::SmallVector<Term> Conditions = conditionsOf(To.Use->When);
      llvm::append_range(Conditions, overflowConditions(Ask, To, Step));
      if (!Visit(To, Step.Operation, Conditions))
        return false;
    }
  }
  return All;
}

} // namespace cudalint
