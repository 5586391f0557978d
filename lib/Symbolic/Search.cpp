//===- Search.cpp - Looks for values that make conditions true ------------===//

#include "Symbolic/Search.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint {

/// Gives the symbols values one by one, and narrows after each.
class Search::Descent {
public:
  Descent(Search &Owner, const IntervalPropagator &Net,
          llvm::ArrayRef<Term> Conditions, const Valuation &FixedInputs,
          const Preference &Prefer)
      : Owner(Owner), Net(Net), Conditions(Conditions),
        FixedInputs(FixedInputs), Prefer(Prefer) {
    for (auto [I, V] : llvm::enumerate(Net.vertices()))
      if (V.Value->is(Op::Symbol) && !Net.start()[I].isPoint())
        Order.push_back(I);
      else if (V.Value->is(Op::Symbol) && !FixedInputs.isSet(V.Value))
        Forced.push_back(I);
    llvm::sort(Order, [&](unsigned A, unsigned B) {
      return std::pair(rank(A), symbol(A)->Id) <
             std::pair(rank(B), symbol(B)->Id);
    });
    constexpr unsigned SpareTries = 24;
    Tries = SpareTries +
            std::min(2 * Order.size(),
                     MaxWork / std::max<size_t>(Net.start().size(), 1));
  }

  bool descend(const IntervalPropagator::Ranges &R, unsigned Next) {
    while (Next < Order.size() && R[Order[Next]].isPoint())
      ++Next;
    if (InputsPinned.empty() && (Next == Order.size() || rank(Order[Next]) > 1))
      InputsPinned = R;
    if (Next == Order.size())
      return confirm(R);
    if (std::optional<IntervalPropagator::Ranges> Pinned = pinMany(R, Next);
        Pinned && descend(*Pinned, Next))
      return true;
    const unsigned I = Order[Next];
    for (Wide Value : candidates(symbol(I), R[I])) {
      if (Tries == 0)
        return false;
      IntervalPropagator::Ranges Narrowed;
      if (narrowInto(Narrowed, R, I, Interval::point(Value)) &&
          descend(Narrowed, Next + 1))
        return true;
    }
    return false;
  }

  size_t countInputs() const {
    return llvm::count_if(Order, [&](unsigned I) { return rank(I) <= 1; });
  }

  /// With many inputs, going back one choice at a time gets nowhere. This
  /// never goes back, but starts again with the symbol that was left
  /// without a value in front.
  bool descendWithRestarts(IntervalPropagator::Ranges Start) {
    constexpr unsigned MaxRestarts = 8;
    const llvm::SaveAndRestore OwnTries(Tries,
                                        unsigned(MaxWork / Start.size()));
    const llvm::SaveAndRestore OwnOrder(Order);
    if (std::optional<IntervalPropagator::Ranges> Pinned = pinMany(Start, 0);
        Pinned && descendGreedily(*Pinned) == Order.end())
      return confirm(*Pinned);
    keepModest(Start);
    for (unsigned Restarts = 0; Restarts < MaxRestarts; ++Restarts) {
      IntervalPropagator::Ranges R = Start;
      unsigned *Stuck = descendGreedily(R);
      if (Stuck == Order.end())
        return confirm(R);
      if (Stuck == Order.begin() || Tries == 0)
        break;
      std::rotate(Order.begin(), Stuck, Stuck + 1);
    }
    return false;
  }

  Valuation Witness;
  /// The first ranges reached in which every input has a value.
  IntervalPropagator::Ranges InputsPinned;

private:
  static constexpr size_t MaxWork = 300'000;

  Term symbol(unsigned I) const { return Net.vertices()[I].Value; }

  /// Makes Narrowed what is left of R with symbol I within To, and tells
  /// whether the conditions may hold then.
  bool narrowInto(IntervalPropagator::Ranges &Narrowed,
                  const IntervalPropagator::Ranges &R, unsigned I,
                  Interval To) {
    if (Tries == 0)
      return false;
    --Tries;
    Owner.Work.Steps += R.size();
    Narrowed = R;
    Narrowed[I] = Narrowed[I].meet(To);
    return Net.narrowAgain(Narrowed, I);
  }

  /// Keeps symbol I within To, if the conditions may hold then.
  bool restrict(IntervalPropagator::Ranges &R, unsigned I, Interval To) {
    if (!narrowInto(Trial, R, I, To))
      return false;
    R.swap(Trial);
    return true;
  }

  /// Gives each symbol the first value that may do, and returns the place in
  /// the order where there was none.
  unsigned *descendGreedily(IntervalPropagator::Ranges &R) {
    return llvm::find_if_not(Order, [&](unsigned I) {
      return R[I].isPoint() ||
             llvm::any_of(candidates(symbol(I), R[I]), [&](Wide Value) {
               return restrict(R, I, Interval::point(Value));
             });
    });
  }

  /// Ranges do not flow back through arithmetic that may wrap, as it may for an
  /// input that ranges over its whole type.
  void keepModest(IntervalPropagator::Ranges &R) {
    constexpr Interval Modest{0, Wide(1) << 28};
    for (unsigned I : Order)
      if (rank(I) == 1 && !R[I].within(Modest))
        restrict(R, I, Modest);
  }

  /// Gives as many inputs as it can their first candidates at once, since a
  /// long path has hundreds and most of them do not matter.
  std::optional<IntervalPropagator::Ranges>
  pinMany(const IntervalPropagator::Ranges &R, unsigned Next) {
    constexpr size_t FewInputs = 4;
    const llvm::ArrayRef<unsigned> Inputs =
        llvm::ArrayRef(Order).drop_front(Next).take_while(
            [&](unsigned I) { return rank(I) <= 1; });
    for (size_t Count = Inputs.size(); Count > FewInputs && Tries > 0;
         Count /= 4) {
      --Tries;
      Owner.Work.Steps += R.size();
      IntervalPropagator::Ranges Pinned = R;
      for (unsigned I : Inputs.take_front(Count))
        Pinned[I] = Interval::point(candidates(symbol(I), R[I]).front());
      if (Net.narrowAgain(Pinned, Inputs.take_front(Count)))
        return Pinned;
    }
    return std::nullopt;
  }

  /// Inputs come first, since with them pinned the rest is linear.
  unsigned rank(unsigned I) const {
    Term S = symbol(I);
    if (S->has(mark::Input | mark::Choice | mark::Device))
      return !S->Ty.isBool();
    return S->has(mark::Block) ? 2 : S->has(mark::Thread) ? 3 : 4;
  }

  llvm::SmallVector<Wide> candidates(Term S, Interval Range) const {
    llvm::SmallVector<Wide> Values;
    auto Offer = [&](Wide V) {
      V = std::clamp(V, Range.Lo, Range.Hi);
      if (!llvm::is_contained(Values, V))
        Values.push_back(V);
    };
    llvm::for_each(S->Info->Likely, Offer);
    if (!Values.empty())
      return Values;
    if (S->has(mark::Input) && !S->Ty.isBool()) {
      Offer(Prefer.Input(S));
      const Wide First = Values.front();
      if (First >= 0)
        for (Wide Multiple : {8, 32, 256, 1024, 1})
          Offer((First / Multiple + 1) * Multiple);
      Offer(1);
      Offer(0);
      return Values;
    }
    const bool HighFirst = S->has(mark::Coordinate)  ? Prefer.LastThread
                           : S->has(mark::Iteration) ? Prefer.LastIteration
                                                     : false;
    Offer(HighFirst ? Range.Hi : Range.Lo);
    Offer(HighFirst ? Range.Lo : Range.Hi);
    if (S->has(mark::Iteration))
      Offer(Range.Hi - 1);
    return Values;
  }

  bool confirm(const IntervalPropagator::Ranges &R) {
    Witness = FixedInputs;
    for (unsigned I : llvm::concat<unsigned>(Order, Forced))
      Witness.set(symbol(I), R[I].Lo);
    return Witness.holds(Conditions);
  }

  Search &Owner;
  const IntervalPropagator &Net;
  llvm::ArrayRef<Term> Conditions;
  const Valuation &FixedInputs;
  const Preference &Prefer;
  llvm::SmallVector<unsigned> Order, Forced;
  IntervalPropagator::Ranges Trial;
  unsigned Tries;
};

/// A condition that implies that Condition is Holds, whatever is lost.
Term Search::surely(Term Condition, bool Holds) {
  if (Condition->has(mark::Opaque))
    return Terms.boolean(false);
  if (Condition->has(mark::PartlyOpaque) && Condition->is(Op::Not))
    return surely(Condition->Ops[0], !Holds);
  if (!Condition->has(mark::PartlyOpaque) ||
      !(Condition->is(Op::And) || Condition->is(Op::Or)))
    return Holds ? Condition : Terms.negate(Condition);
  if (Term Known = Surely.lookup({Condition, Holds}))
    return Known;
  Term A = surely(Condition->Ops[0], Holds),
       B = surely(Condition->Ops[1], Holds);
  Term Result =
      Condition->is(Op::And) == Holds ? Terms.both(A, B) : Terms.either(A, B);
  return Surely[{Condition, Holds}] = Result;
}

/// Once the steps are spent, only small questions are still answered, so that a
/// plain fault is found after any amount of hard code.
bool Search::declines(llvm::ArrayRef<Term> Conditions) {
  constexpr unsigned SmallQuestion = 60;
  unsigned Size = 0;
  if (Work.Steps > Work.Most)
    walk(Conditions, 0, [&](Term) { return ++Size <= SmallQuestion; });
  Declined += Size > SmallQuestion;
  return Size > SmallQuestion;
}

Verdict Search::askZ3(const IntervalPropagator &Net,
                      const IntervalPropagator::Ranges &R, Valuation &Model) {
  constexpr size_t MaxVertices = 1500;
  if (!AsksZ3 || R.size() > MaxVertices)
    return Verdict::Unknown;
  const Verdict Result = Z3.solve(Net, R, Model);
  TooHard += Result == Verdict::Unknown;
  constexpr uint64_t PerQuery = 3000, PerVertex = 100, PerFailure = 100000;
  Work.Steps += PerQuery + PerVertex * R.size() +
                (Result == Verdict::Unknown ? PerFailure : 0);
  return Result;
}

/// Z3 takes the results of nonlinear operators as free. In a large question
/// with those it nearly always finds a model, and the model does not hold.
static bool suitsZ3(const IntervalPropagator &Net,
                    const IntervalPropagator::Ranges &R) {
  constexpr size_t MaxInexactVertices = 200;
  return R.size() <= MaxInexactVertices || Smt::isExact(Net, R);
}

/// Z3 chooses lost values too, which a witness may not.
static bool mayGetWitness(const IntervalPropagator &Net,
                          const IntervalPropagator::Ranges &R, bool HasInputs) {
  const bool HasOpaque =
      llvm::any_of(Net.vertices(), [](const IntervalPropagator::Vertex &V) {
        return V.Value->is(Op::Opaque);
      });
  return HasOpaque ? !HasInputs && Smt::isExact(Net, R) : suitsZ3(Net, R);
}

Answer Search::find(llvm::ArrayRef<Term> Conditions,
                    const Valuation &FixedInputs, const Preference &Prefer) {
  if (declines(Conditions))
    return {};
  llvm::SmallVector<Term> Sure;
  Verdict None = Verdict::Impossible;
  Work.Steps += Conditions.size();
  for (Term Condition : Conditions) {
    Sure.push_back(surely(Condition, true));
    if (Condition->has(mark::PartlyOpaque))
      None = Verdict::Unknown;
    if (Sure.back()->isFalse())
      return {None, {}};
  }
  for (Term Property : symbolsOf(Sure, mark::Device))
    if (!FixedInputs.isSet(Property)) {
      Sure.push_back(Terms.boolean(false));
      for (const int64_t Value : Property->Info->Likely)
        Sure.back() = Terms.either(Sure.back(), Terms.is(Property, Value));
      None = Verdict::Unknown;
    }
  if (llvm::any_of(Sure, [&](Term T) { return FixedInputs.range(T).is(0); }))
    return {None, {}};

  const IntervalPropagator Net(Sure, FixedInputs);
  IntervalPropagator::Ranges R = Net.start();
  Work.Steps += 3 * R.size();
  if (!Net.narrow(R))
    return {None, {}};
  Descent Corners(*this, Net, Sure, FixedInputs, Prefer);
  constexpr size_t ManyInputs = 10;
  const size_t Inputs = Corners.countInputs();
  if ((Inputs >= ManyInputs && Corners.descendWithRestarts(R)) ||
      Corners.descend(R, 0) ||
      (Inputs > 0 && Inputs < ManyInputs && Corners.descendWithRestarts(R)))
    return {Verdict::Witness, std::move(Corners.Witness)};

  Verdict Last = Verdict::Unknown;
  auto Try = [&](const IntervalPropagator::Ranges &Within) -> Answer {
    Valuation Model = FixedInputs;
    const bool IsLongShot = !mayGetWitness(Net, Within, Inputs > 0);
    Last = IsLongShot && !LongShotsLeft ? Verdict::Unknown
                                        : askZ3(Net, Within, Model);
    if (Last == Verdict::Witness && Model.holds(Sure))
      return {Verdict::Witness, std::move(Model)};
    LongShotsLeft -= IsLongShot && LongShotsLeft;
    return {};
  };
  if (!Corners.InputsPinned.empty() && Corners.InputsPinned != R)
    if (Answer Found = Try(Corners.InputsPinned))
      return Found;
  if (Answer Found = Try(R))
    return Found;
  return {Last == Verdict::Impossible ? None : Verdict::Unknown, {}};
}

bool Search::refute(llvm::ArrayRef<Term> Conditions,
                    const Valuation &FixedInputs) {
  if (llvm::any_of(Conditions,
                   [&](Term T) { return FixedInputs.range(T).is(0); }))
    return true;
  if (declines(Conditions))
    return false;
  const IntervalPropagator Net(Conditions, FixedInputs);
  IntervalPropagator::Ranges R = Net.start();
  Work.Steps += 3 * R.size();
  if (!Net.narrow(R))
    return true;
  const Preference Any;
  Valuation Model;
  return !Descent(*this, Net, Conditions, FixedInputs, Any).descend(R, 0) &&
         suitsZ3(Net, R) && askZ3(Net, R, Model) == Verdict::Impossible;
}

bool Search::refuteInGeneral(llvm::ArrayRef<Term> Conditions,
                             llvm::ArrayRef<SizeBound> Bounds) {
  const Valuation Anything;
  const IntervalPropagator Net(Conditions, Anything);
  IntervalPropagator::Ranges R = Net.start();
  Work.Steps += 3 * R.size();
  if (!Net.narrow(R))
    return true;
  constexpr size_t MaxVertices = 600;
  if (Work.Steps > Work.Most)
    return false;
  if (isContradictory(nullptr, Conditions, Bounds, Net, R, Work.Steps))
    return true;
  // A counterexample is often at hand, and the solver is slowest without proof.
  const Preference Any;
  if (Descent Corners(*this, Net, Conditions, Anything, Any);
      R.size() > MaxVertices ||
      (Corners.descend(R, 0) &&
       llvm::all_of(Bounds, [&](const SizeBound &Bound) {
         return Bound.holdsFor(Corners.Witness);
       })))
    return false;
  Valuation Model;
  // Only the linear encoding has every bit of a bitwise operation.
  const bool IsLinear = Smt::isExact(Net, R);
  if (IsLinear && Bounds.empty())
    if (const Verdict Result = askZ3(Net, R, Model); Result != Verdict::Unknown)
      return Result == Verdict::Impossible;
  return (ProvesThoroughly && isContradictory(&Z3.session(), Conditions, Bounds,
                                              Net, R, Work.Steps)) ||
         (IsLinear && !Bounds.empty() &&
          askZ3(Net, R, Model) == Verdict::Impossible);
}

llvm::SmallVector<Interval, 1>
Search::boundsOfEach(llvm::ArrayRef<Term> Values,
                     llvm::ArrayRef<Term> Conditions,
                     const Valuation &FixedInputs) {
  if (Values.empty() || declines(Conditions))
    return llvm::map_to_vector<1>(Values,
                                  [&](Term T) { return FixedInputs.range(T); });
  IntervalPropagator Net(Conditions, FixedInputs);
  const auto Places =
      llvm::map_to_vector(Values, [&](Term T) { return Net.add(T); });
  IntervalPropagator::Ranges R = Net.start();
  Work.Steps += 3 * R.size();
  const bool MayHold = Net.narrow(R);
  return llvm::map_to_vector<1>(
      Places, [&](unsigned I) { return MayHold ? R[I] : Interval{1, 0}; });
}

} // namespace cudalint
