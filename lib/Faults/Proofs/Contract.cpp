//===- Contract.cpp - Proves a launch, and finds what it needs ------------===//

#include "Faults/Proofs/Contract.h"
#include "Faults/Coverage/MissedElements.h"
#include "Faults/Proofs/AssumedSizes.h"
#include "Faults/Proofs/DataRanges.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint {

using Kind = Obligation::Kind;
using Verdicts = LaunchRow::Verdict;

namespace {

/// Gives the solver a part of the steps that are left, so that the later
/// launches of a unit get some too.
class Share {
public:
  Share(Search &Solver, uint64_t &Left)
      : Solver(Solver), Left(Left), Outer(Solver.Work),
        Declined(Solver.Declined) {
    constexpr uint64_t Least = 500'000, Most = 6'000'000;
    Solver.Work = {std::clamp(Left / 10, Least, Most)};
  }
  ~Share() {
    Left -= std::min(Left, std::exchange(Solver.Work, Outer).Steps);
    // The verdict says it if a proof was cut short, and no finding is lost.
    Solver.Declined = Declined;
  }

private:
  Search &Solver;
  uint64_t &Left;
  const Search::Allowance Outer;
  const unsigned Declined;
};

} // namespace

/// The largest value from Good to below Bad for which Holds is true. It is for
/// Good, and what it says of a value it says of all below.
static Wide lastThatHolds(Wide Good, Wide Bad,
                          llvm::function_ref<bool(Wide)> Holds) {
  while (Bad - Good > 1) {
    // The number of bits is found first.
    const int Bits = bitsOf(Bad - 1), GoodBits = bitsOf(Good + 1);
    const Wide Middle = Good >= 0 && Bits > GoodBits
                            ? (Wide(1) << (Bits + GoodBits) / 2) - 1
                            : Good + (Bad - Good) / 2;
    (Holds(Middle) ? Good : Bad) = Middle;
  }
  return Good;
}

template <typename List, typename Test>
static void moveToFront(List &Items, Test GoesFirst) {
  auto Front = Items.begin();
  for (auto It = Items.begin(); It != Items.end(); ++It)
    if (GoesFirst(*It))
      std::rotate(Front++, It, std::next(It));
}

void Contract::assumeOrdinary(const AssumedSizes &Assumed) {
  InputSet Sizes = Ask.makerFor(L).sizeInputs();
  for (const auto &[Size, Element] : llvm::make_second_range(Assumed.Sizes))
    Sizes.insert_range(valueInputs(Size));
  for (Term Size : llvm::make_second_range(Assumed.Axes))
    Sizes.insert_range(valueInputs(Size));
  Valuation Least;
  for (const auto [Input, Range] :
       llvm::zip(Sizes, Ask.Solver.boundsOfEach(Sizes.getArrayRef(), OnHost))) {
    if (Input->Ty.isBool() || Assumed.isLargest(Input) ||
        Range.meet({1, OrdinarySize}).isEmpty())
      continue;
    Ordinary.push_back(Terms.between(Input, 1, OrdinarySize));
    Least.set(Input, std::max<Wide>(Range.Lo, 1));
    if (llvm::is_contained(L.StandIns, Input))
      OfSizes.push_back({nullptr, Input->Info->Name + " is an ordinary size"});
  }
  // In `1 << power`, it is the result that is a size.
  walk(L.values(), mark::Input, [&](Term T) {
    if (T->is(Op::Shl) && withoutCasts(T->Ops[0])->isConstant(1))
      for (Term Power : valueInputs(T->Ops[1]))
        if (Least.isSet(Power) && Least.range(Power).Lo < bitsOf(OrdinarySize))
          Ordinary.push_back(Terms.between(Power, 1, bitsOf(OrdinarySize) - 1));
    return !T->is(Op::Opaque);
  });
  llvm::MapVector<Term, int64_t> Elements;
  for (const Access *A : L.Run->all<Access>())
    if (Term Size = A->Memory->Size; Size && Size->has(mark::Input) &&
                                     !Size->has(mark::PartlyOpaque) &&
                                     isGlobal(A->Memory->In))
      Elements[Size] =
          std::max({Elements[Size], A->Bytes, int64_t(sizeof(float))});
  for (const auto &[Size, Element] : llvm::make_second_range(Assumed.Sizes))
    if (Size->has(mark::Input))
      Elements[Size] = std::max(Element, int64_t(sizeof(float)));
  for (const auto &[Size, Bytes] : Elements)
    if (Least.range(Size).Lo <= OrdinarySize * Bytes)
      Buffers.push_back(
          {Terms.negate(isDefault(Terms, Size)), Size, OrdinarySize * Bytes});
  // A launch that only larger inputs reach must be proved for those.
  if (!Ordinary.empty() && !OnHost.empty() &&
      Ask.Solver.refuteInGeneral(premises({}), Buffers)) {
    Ordinary.clear();
    Buffers.clear();
  }
}

llvm::SmallVector<Term> Contract::premises(const Requirements &Also) const {
  llvm::SmallVector<Term> Given = Ordinary;
  llvm::append_range(Given, OnHost);
  for (const Requirement &R : Also)
    Given.push_back(R.Holds);
  return Given;
}

/// The tests that choose between an input and its default, if there are
/// several. A product of such choices is much harder than its cases one by one.
static llvm::SmallVector<Term> defaultsIn(llvm::ArrayRef<Term> Values) {
  constexpr size_t MaxTests = 3;
  llvm::SmallSetVector<Term, MaxTests> Tests;
  unsigned Choices = 0;
  walk(Values, mark::Input, [&](Term T) {
    if (T->is(Op::Select) && !T->Ty.isBool() &&
        !T->Ops[0]->has(mark::Coordinate | mark::Iteration |
                        mark::PartlyOpaque) &&
        withoutCasts(T->Ops[1])->isConstant() !=
            withoutCasts(T->Ops[2])->isConstant() &&
        Tests.size() < MaxTests) {
      Tests.insert(T->Ops[0]);
      ++Choices;
    }
    return !T->is(Op::Opaque);
  });
  return Choices > 1 ? llvm::to_vector_of<Term>(Tests)
                     : llvm::SmallVector<Term>();
}

bool Contract::refutes(llvm::ArrayRef<Term> Premises,
                       llvm::ArrayRef<Term> Breach,
                       llvm::ArrayRef<SizeBound> Within) {
  if (isSpent())
    return false;
  if (llvm::none_of(Breach, [](Term T) { return T->has(mark::Input); }))
    Within = {};
  llvm::SmallVector<Term> Seeds(Breach), Related, Rest;
  for (const SizeBound &Bound : Within)
    Seeds.push_back(Bound.Size);
  sliceConditions(Premises, Seeds, Related, Rest);
  llvm::append_range(Related, Breach);
  const auto [Known, IsNew] = Answers.try_emplace(
      {Terms.all(Related), Within.size() * 2 + Ask.Solver.ProvesThoroughly});
  if (IsNew)
    Known->second = refutesEachCase(Related, defaultsIn(Breach), Within);
  const bool IsRefuted = Known->second;
  // There may be steps for it another time.
  if (!IsRefuted && isSpent())
    Answers.erase(Known);
  return IsRefuted;
}

bool Contract::refutesEachCase(llvm::SmallVector<Term> Conditions,
                               llvm::ArrayRef<Term> Cases,
                               llvm::ArrayRef<SizeBound> Within) {
  if (Cases.empty())
    return Ask.Solver.refuteInGeneral(Conditions, Within);
  Conditions.insert(Conditions.begin(), Cases.front());
  if (!refutesEachCase(Conditions, Cases.drop_front(), Within))
    return false;
  Conditions.front() = Terms.negate(Cases.front());
  return refutesEachCase(Conditions, Cases.drop_front(), Within);
}

bool Contract::proves(const Obligation &O, const Requirements &Also) {
  // What holds under some requirements holds under more.
  const auto Given =
      llvm::map_to_vector(Also, [](const Requirement &R) { return R.Holds; });
  if (llvm::any_of(Proofs[&O], [&](llvm::ArrayRef<Term> Sufficient) {
        return llvm::all_of(
            Sufficient, [&](Term T) { return llvm::is_contained(Given, T); });
      }))
    return true;
  const llvm::SmallVector<Term> Breach = O.breach(Terms);
  // Most operations do not overflow at all, whatever becomes of their result.
  auto NeverOverflows = [&] {
    const llvm::SaveAndRestore Quick(Ask.Solver.ProvesThoroughly, false);
    return O.About == Kind::Overflow && Breach.size() > 1 &&
           refutes(premises(Also), llvm::ArrayRef(Breach).drop_back(), Buffers);
  };
  if (!NeverOverflows() && !refutes(premises(Also), Breach, Buffers))
    return false;
  Proofs[&O].push_back(Given);
  return true;
}

/// Ordinary inputs near Wanted for which Conditions hold.
Answer Contract::findInputs(const Requirements &Also,
                            llvm::ArrayRef<Term> Conditions, Wide Wanted) {
  llvm::SmallVector<Term> Given = premises(Also);
  llvm::append_range(Given, Conditions);
  Preference Prefer;
  Prefer.Input = [Wanted](Term) { return Wanted; };
  return Ask.Solver.find(Given, {}, Prefer);
}

/// Where the launch has one value for everything, its threads can be asked for
/// each element.
bool Contract::isCoveredForItsConstants() {
  const llvm::ArrayRef<Scenario> Usual = Ask.scenarios(L);
  if (Usual.empty())
    return false;
  for (Term Value : L.values())
    if (Term Number = Value->is(Op::Address) ? Value->Ops[0] : Value;
        Number->has(mark::AnySymbol) && !Number->Ty.Float) {
      const Interval Range = Ask.Solver.bounds(Number, premises(Requires));
      if (!Range.isPoint() ||
          Usual.front().FixedInputs.value(Number) != Range.Lo)
        return false;
    }
  Budget Work(Ask, "search for incomplete grids");
  const GapAnswer Found = findGap(Ask, F, Usual.front(), Work);
  return !Found.Gap && !Found.InDoubt;
}

Contract::Obligations Contract::findUnproved() {
  // What no input can mend says the most about why a launch is undecided.
  moveToFront(All, [](const LaunchObligation &O) { return O.Breaks.empty(); });
  Obligations Open;
  std::optional<bool> IsCovered;
  for (const LaunchObligation &O : All) {
    const bool IsHopeless = !Open.empty() && Open.front()->Breaks.empty();
    if (IsHopeless && (O.About != Kind::Bounds || Unproved.contains(O.At->At)))
      continue;
    // After a few failures, the rest are asked again under what those need.
    constexpr size_t MaxFailures = 4;
    const llvm::SaveAndRestore Quick(Ask.Solver.ProvesThoroughly,
                                     !IsHopeless && Open.size() < MaxFailures);
    const bool IsProved = proves(O, Requires);
    if (IsProved)
      continue;
    if (O.About == Kind::Coverage && !IsCovered)
      IsCovered = isCoveredForItsConstants();
    if (O.About == Kind::Coverage && *IsCovered)
      continue;
    if (O.About == Kind::Bounds)
      Unproved.insert(O.At->At);
    Open.push_back(&O);
    if (Effort == ProofEffort::Glance)
      break;
  }
  // Whole tiles are sought first, since they also keep a grid from being empty.
  moveToFront(Open, [](const LaunchObligation *O) {
    return O->Breaks.empty() || O->About == Kind::Coverage ||
           O->About == Kind::Bounds;
  });
  return Open;
}

/// Bounds one quantity, as loosely as the proof allows. A bound counts only if
/// the obligation is seen to break beyond it, and not just the proof.
bool Contract::requireBound(const LaunchObligation &O, const Candidates &Offer,
                            const Requirements &Given) {
  for (const bool Upper : {true, false})
    for (Term Quantity : Offer.Quantities) {
      // A lower bound is sought as an upper one of the negated quantity.
      constexpr Wide HighestLeast = 1 << 16;
      const Wide Sign = Upper ? 1 : -1;
      const Interval Range = Ask.Solver.bounds(Quantity, premises(Given))
                                 .meet(Upper ? Interval{1, UINT32_MAX}
                                             : Interval{-1, HighestLeast});
      auto With = [&](Wide Bound) {
        Requirements Both = Given;
        Both.push_back(Upper ? Offer.atMost(Quantity, Bound)
                             : Offer.atLeast(Quantity, -Bound));
        return Both;
      };
      auto Suffices = [&](Wide Bound) { return proves(O, With(Bound)); };
      // That a size must be 1 is no contract.
      if (Range.isEmpty() ||
          !Suffices(Upper ? std::max<Wide>(Range.Lo, 2) : -Range.Hi))
        continue;
      Wide Bound =
          Upper ? lastThatHolds(std::max<Wide>(Range.Lo, 2), Range.Hi + 1,
                                Suffices)
                : -1 - lastThatHolds(Range.Lo - 1, Range.Hi, [&](Wide Least) {
                    return !Suffices(-Least);
                  });
      llvm::SmallVector<Term> Beyond = O.breach(Terms);
      Beyond.push_back(Terms.is(Quantity, Sign * (Bound + 1)));
      if (isSpent() || !findInputs(Given, Beyond, 1))
        continue;
      for (const Requirement &R : Given)
        if (Upper && R.Of == Quantity && R.Multiple)
          Bound -= Bound % R.Multiple;
      if (!findInputs(With(Bound), {}, 1))
        continue;
      Requires = With(Bound);
      return true;
    }
  return false;
}

/// Asks that the sizes be at least a small number, where they are too small.
bool Contract::requireFew(const LaunchObligation &O, const Candidates &Offer) {
  constexpr Wide Few = 7;
  auto With = [&](llvm::ArrayRef<Wide> Least) {
    Requirements Tried = Requires;
    for (const auto [Quantity, Bound] : llvm::zip(Offer.Quantities, Least))
      if (Bound > 1)
        Tried.push_back(Offer.atLeast(Quantity, Bound));
    return Tried;
  };
  auto Least = llvm::map_to_vector(
      Ask.Solver.boundsOfEach(Offer.Quantities, premises(Requires)),
      [](Interval Range) {
        return Range.Lo < Few && Range.Hi > Few ? Few : 1;
      });
  if (!llvm::is_contained(Least, Few) || !findInputs(With(Least), {}, 1) ||
      !proves(O, With(Least)))
    return false;
  for (Wide &Own : Least)
    for (const Wide Enough = std::exchange(Own, 1);
         Own < Enough && !proves(O, With(Least));)
      ++Own;
  if (isSpent() || !findInputs(Requires, O.breach(Terms), 1))
    return false;
  Requires = With(Least);
  return true;
}

bool Contract::requireRange(const LaunchObligation &O) {
  for (const Requirement &Range : rangesFor(Ask, L, O)) {
    Requirements Tried = Requires;
    Tried.push_back(Range);
    if (proves(O, Tried)) {
      Requires = std::move(Tried);
      return true;
    }
  }
  return false;
}

/// Adds to Requires what proves O, and returns whether anything does.
bool Contract::require(const LaunchObligation &O) {
  if (proves(O, Requires))
    return true;
  // Most candidates are of no use, and Z3 is slow to say so.
  if (const llvm::SaveAndRestore Quick(Ask.Solver.ProvesThoroughly, false);
      tryCandidates(O))
    return true;
  return tryCandidates(O);
}

bool Contract::tryCandidates(const LaunchObligation &O) {
  if (O.HasData && requireRange(O))
    return true;
  if (O.Enough) {
    Requirements Tried = Requires;
    Tried.push_back({O.Enough, toString(O.Enough->Ops[0]->Ops[1]) + " <= " +
                                   toString(O.Enough->Ops[0]->Ops[0])});
    if (isPlain(Tried.back().Text) && proves(O, Tried) &&
        findInputs(Tried, {}, 1)) {
      Requires = std::move(Tried);
      return true;
    }
  }
  if (O.HasData && static_cast<const Access *>(O.At)->Offset->has(mark::Opaque))
    return false;
  const Candidates Offer(Terms, L, O);
  Requirements Tiled = Requires;
  for (const Requirement &R : Offer.WholeTiles)
    if (llvm::none_of(Tiled, [&](const Requirement &Has) {
          return Has.Holds == R.Holds;
        }))
      Tiled.push_back(R);
  auto Take = [&](const Requirements &Tried) {
    constexpr Wide Prime = 1031;
    const llvm::SmallVector<Term> Breach = O.breach(Terms);
    if (!proves(O, Tried) || !findInputs(Tried, {}, 1) ||
        !(findInputs(Requires, Breach, 1) ||
          findInputs(Requires, Breach, Prime)))
      return false;
    Requires = Tried;
    return true;
  };
  const bool HasTiles = Tiled.size() > Requires.size();
  // An empty grid asks for one whole tile, and not for whole tiles only.
  if (O.About == Kind::Limit && requireBound(O, Offer, Requires))
    return true;
  // A stencil that mirrors its edge asks for two cells, and not for whole
  // tiles.
  if (O.About == Kind::Bounds && requireFew(O, Offer))
    return true;
  if (HasTiles && Take(Tiled))
    return true;
  if (O.About == Kind::Bounds || O.About == Kind::Assertion ||
      O.About == Kind::Coverage)
    for (const Requirement &Order : Offer.Orders) {
      Requirements Tried = Tiled;
      Tried.push_back(Order);
      if (Take(Tried))
        return true;
    }
  return (O.About != Kind::Limit && requireBound(O, Offer, Requires)) ||
         (HasTiles && requireBound(O, Offer, Tiled)) ||
         (O.About == Kind::Overflow && requireModest(O, Offer));
}

/// Where several numbers overflow together, asks that all of them be modest.
bool Contract::requireModest(const LaunchObligation &O,
                             const Candidates &Offer) {
  const auto Ranges =
      Ask.Solver.boundsOfEach(Offer.Quantities, premises(Requires));
  for (const Wide Most : {OrdinarySize, Wide(1) << 15, Wide(1) << 10}) {
    Requirements Tried = Requires;
    for (const auto [Quantity, Range] : llvm::zip(Offer.Quantities, Ranges)) {
      if (Range.Lo < 0)
        Tried.push_back(Offer.atLeast(Quantity, 0));
      if (Range.Hi > Most)
        Tried.push_back(Offer.atMost(Quantity, Most));
    }
    if (Tried.size() > Requires.size() && proves(O, Tried) &&
        findInputs(Tried, {}, 1)) {
      Requires = std::move(Tried);
      return true;
    }
  }
  return false;
}

/// The larger tiles go first, so that the weakest condition stays.
void Contract::dropNeedless(const Obligations &Open, size_t Kept) {
  Requirements ByStrength(llvm::drop_begin(Requires, Kept));
  llvm::sort(ByStrength, [](const Requirement &A, const Requirement &B) {
    return std::pair(A.Multiple, A.Holds->Id) >
           std::pair(B.Multiple, B.Holds->Id);
  });
  for (const Requirement &Tried : ByStrength) {
    Requirements Rest = Requires;
    llvm::erase_if(
        Rest, [&](const Requirement &R) { return R.Holds == Tried.Holds; });
    if (!Rest.empty() && llvm::all_of(Open, [&](const LaunchObligation *O) {
          return proves(*O, Rest);
        }))
      Requires = std::move(Rest);
  }
}

static Obstacle obstacleAt(const LaunchObligation &O, std::string What) {
  return {std::move(What), O.About == Kind::Limit ? nullptr : O.At->At};
}

void Contract::doubt(const LaunchObligation &O) {
  Result = Verdicts::Undecided;
  Requires.clear();
  Why = isSpent() && !O.Breaks.empty() && !O.HasData
            ? Obstacle{"the proof takes too long"}
            : obstacleAt(O, O.Doubt);
}

/// Starts from the requirements in Given, and returns whether the launch is
/// proved with those and the further ones that it finds.
bool Contract::proveFrom(const Requirements &Given, uint64_t &Steps) {
  const Share Own(Ask.Solver, Steps);
  Requires = Given;
  Unproved.clear();
  const Obligations Open = findUnproved();
  for (const LaunchObligation *O : Open) {
    const bool IsMet =
        Effort == ProofEffort::Full && !O->Breaks.empty() && require(*O);
    if (!IsMet) {
      doubt(*O);
      return false;
    }
    for (const Requirement &R : llvm::drop_begin(Requires, Given.size()))
      Causes.try_emplace(R.Holds, O);
  }
  Result = Requires.empty() ? Verdicts::Fits : Verdicts::Needs;
  Why = {};
  if (Open.empty())
    return true;
  dropNeedless(Open, Given.size());
  if (Ask.Solver.refuteInGeneral(premises(Requires), Buffers))
    doubt(*Open.front());
  return Result != Verdicts::Undecided;
}

/// Without this, a launch can at best need something.
static bool isAllKnown(const Launch &L) {
  return !L.Run->Truncated &&
         llvm::all_of(L.Run->all<Access>(), [](const Access *A) {
           return A->Memory->Tensor ||
                  (A->Memory->Size && !A->Memory->Size->has(mark::Opaque));
         });
}

Contract::Contract(Queries &Ask, const Followed &F, const LaunchRules &Rules,
                   ProofEffort Effort, uint64_t &Steps)
    : Ask(Ask), Terms(Ask.Terms), F(F), L(*F.Site), Effort(Effort) {
  if (Effort == ProofEffort::Glance && !isAllKnown(L)) {
    Result = Verdicts::Undecided;
    return;
  }
  {
    const Share Own(Ask.Solver, Steps);
    OnHost = smallConditionsOf(Ask.makerFor(L).Relevant);
    const AssumedSizes Assumed(Ask.Record, L);
    assumeOrdinary(Assumed);
    All = obligationsOf(Ask, F, Rules, Assumed);
    for (const Requirement &R : Assumed.Requires)
      if (!R.Holds || !refutes(premises({}), Terms.negate(R.Holds), Buffers))
        OfSizes.push_back(R);
  }
  search(Steps);
  if (Result == Verdicts::Undecided)
    OfSizes.clear();
  else if (!OfSizes.empty())
    Result = Verdicts::Needs;
}

void Contract::search(uint64_t &Steps) {
  if (L.Run->Truncated) {
    Result = Verdicts::Undecided;
    Why = {"the kernel is too long to be followed to its end"};
    for (const Access *A : L.Run->all<Access>())
      Unproved.insert(A->At);
    return;
  }
  // The program's defaults are the easiest case, and the last resort.
  const Requirements OfBlock = requireDefaults(Terms, L.Size.Block),
                     OfAll = requireDefaults(Terms, L.values());
  if (Effort == ProofEffort::Glance || OfAll.empty() ||
      !findInputs(OfAll, {}, 1)) {
    proveFrom({}, Steps);
    return;
  }
  if (!proveFrom(OfAll, Steps))
    return;
  const Requirements LastResort = Requires;
  // A condition that the program's own defaults break is not its contract.
  auto AdmitsDefaults = [&] {
    Requirements Both = OfAll;
    llvm::append_range(Both, Requires);
    return Requires.empty() || findInputs(Both, {}, 1);
  };
  if ((proveFrom({}, Steps) && AdmitsDefaults()) ||
      (!OfBlock.empty() && OfBlock.size() < OfAll.size() &&
       proveFrom(OfBlock, Steps) && AdmitsDefaults()))
    return;
  Result = Verdicts::Needs;
  Why = {};
  Requires = LastResort;
}

/// The condition under which the launch gets Input, and not its default.
static Term whenGiven(TermPool &Terms, Term Input, const Launch &L) {
  Term Taken = Terms.boolean(true);
  llvm::SmallVector<Term> Values = conditionsOf(L.When);
  llvm::append_range(Values, L.values());
  walk(Values, mark::Input, [&](Term T) {
    for (const unsigned Arm : {1, 2})
      if (T->is(Op::Select) && withoutCasts(T->Ops[Arm]) == Input &&
          T->Ops[3 - Arm]->isConstant() && !contains(T->Ops[0], Input))
        Taken = Arm == 1 ? T->Ops[0] : Terms.negate(T->Ops[0]);
    return true;
  });
  return Taken;
}

std::optional<InputLimit> Contract::findLimit(Term Input,
                                              const Valuation &Smallest) {
  const llvm::SaveAndRestore Unbounded(Ordinary,
                                       {Terms.between(Input, 1, INT64_MAX)});
  Term Taken = whenGiven(Terms, Input, L);
  for (Term Other : Ask.makerFor(L).sizeInputs())
    if (const std::optional<Wide> Value = Smallest.value(Other);
        Value && Other != Input && !Other->Ty.isBool())
      Ordinary.push_back(
          Terms.between(Other, std::min<Wide>(*Value, 1), *Value));
  InputLimit Limit{
      Input, std::min<Wide>(Input->Info->Max, INT64_MAX), {"its type"}};
  auto Narrow = [&](llvm::SmallVector<Term> Conditions, Obstacle Breaks) {
    Conditions.push_back(Taken);
    if (const Wide Most = Ask.Solver.bounds(Input, Conditions).Hi;
        Most < Limit.Largest)
      Limit = {Input, Most, std::move(Breaks)};
  };
  Narrow(OnHost, {"a test on the host"});
  for (const Requirement &R : Requires)
    if (const LaunchObligation *Cause = Causes.lookup(R.Holds))
      Narrow(premises({R}), obstacleAt(*Cause, Cause->Breaks));
  Narrow(premises(Requires), {"what the launch needs"});
  const Wide Least = Smallest.range(Input).Lo;
  for (const LaunchObligation &O : All) {
    const llvm::SmallVector<Term> Breach = O.breach(Terms);
    auto HoldsUpTo = [&](Wide Most) {
      llvm::SmallVector<Term> Given = premises(Requires);
      Given.insert(Given.begin(), Terms.between(Input, 1, Most));
      return refutes(Given, Breach, {});
    };
    if (HoldsUpTo(Limit.Largest))
      continue;
    if (Least < 1 || Least >= Limit.Largest || !HoldsUpTo(Least))
      return std::nullopt;
    Limit = {Input, lastThatHolds(Least, Limit.Largest, HoldsUpTo),
             obstacleAt(O, O.Breaks)};
  }
  for (const Requirement &R : Requires)
    if (R.Multiple && withoutCasts(R.Of) == Input)
      Limit.Largest -= Limit.Largest % R.Multiple;
  return isSpent() || Limit.Largest < 1 ? std::nullopt : std::optional(Limit);
}

std::vector<InputLimit> Contract::findLimits(uint64_t &Steps) {
  const Share Own(Ask.Solver, Steps);
  std::vector<InputLimit> Found;
  // Where a product must be a multiple, no one value of a factor is its least.
  const bool TiesInputs = llvm::any_of(Requires, [](const Requirement &R) {
    return R.Of && valueInputs(R.Holds).size() > 1;
  });
  if (Result == Verdicts::Undecided || TiesInputs)
    return Found;
  for (Term Input : Ask.makerFor(L).sizeInputs()) {
    if (Input->Info->Name.empty() || Input->Ty.isBool() ||
        Ask.Solver.bounds(Input, premises(Requires)).isPoint())
      continue;
    // To give this input may mean to give the others too.
    if (const Answer Smallest =
            findInputs(Requires, whenGiven(Terms, Input, L), 1))
      if (std::optional<InputLimit> Limit = findLimit(Input, Smallest.Witness))
        Found.push_back(std::move(*Limit));
  }
  return Found;
}

} // namespace cudalint
