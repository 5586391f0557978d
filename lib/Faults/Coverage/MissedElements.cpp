//===- MissedElements.cpp - Elements that get no thread -------------------===//

#include "Faults/Coverage/MissedElements.h"
#include "Cuda/Architectures.h"
#include "Faults/Core/LargeScenario.h"
#include "Faults/Coverage/IndexRange.h"
#include "Faults/Launch/CeilDiv.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

static constexpr uint32_t Varying = mark::Coordinate | mark::Iteration;

namespace {

/// A claim that the kernel is meant for more values of Core than it gets.
struct Claim {
  const Access *Like;
  Term Core;
  Term Size;
  /// Null where the claim comes from the grid.
  Term Guard = nullptr;
};

class GapSearch {
public:
  GapSearch(Queries &Ask, const Followed &F, const Scenario &S, Tier Level,
            Budget &Work)
      : Ask(Ask), Terms(Ask.Terms), F(F), L(*F.Site), Given(S), Level(Level),
        Work(Work) {
    const std::vector<const Access *> All = L.Run->all<Access>();
    for (const bool Writes : {true, false})
      for (const Access *A : All)
        if (A->writes() == Writes && isGlobal(A->Memory->In) &&
            A->Offset->has(mark::Coordinate) &&
            !A->Offset->has(mark::PartlyOpaque))
          Accesses.push_back(A);
  }

  GapAnswer run() {
    std::vector<Claim> Claims = claimsOfGuards();
    llvm::append_range(Claims, claimsOfGrid());
    for (const Claim &C : Claims) {
      if (Work.isSpent())
        return {std::nullopt, true};
      if (std::optional<GridGap> Gap = examine(C))
        return {std::move(Gap), false};
    }
    return {std::nullopt, InDoubt};
  }

private:
  std::vector<Claim> claimsOfGuards();
  std::vector<Claim> claimsOfGrid();
  std::optional<Quotient> roundedDown(unsigned Axis, const Valuation &V);
  bool hasUntoldTile(const Claim &C, llvm::ArrayRef<Term> Bounds);
  bool isTied(const Claim &C, const IndexRange &Values);
  Scenario pinned(const Claim &C);
  Term at(Term Value, const Claim &C, Term Probe);
  llvm::SmallVector<Term> admits(const Claim &C, Term Probe);
  bool isLoose(const Claim &C, const IndexRange &Values, const Valuation &V);
  GridGap describe(const Claim &C, const IndexRange &Values, Wide Offset,
                   const Valuation &V);
  std::optional<GridGap> examine(const Claim &C);

  Queries &Ask;
  TermPool &Terms;
  const Followed &F;
  const Launch &L;
  const Scenario &Given;
  const Tier Level;
  Budget &Work;
  /// The accesses to global memory that move with the thread, writes first.
  std::vector<const Access *> Accesses;
  bool InDoubt = false;
};

} // namespace

/// The index and the size in `index < size` or `index <= size`.
static std::pair<Term, Term> sidesOf(Term Condition) {
  if (Condition->is(Op::Less))
    return {Condition->Ops[0], Condition->Ops[1]};
  if (Condition->is(Op::Not) && Condition->Ops[0]->is(Op::Less))
    return {Condition->Ops[0]->Ops[1], Condition->Ops[0]->Ops[0]};
  return {};
}

/// Where the same coordinates pick what is written, a read only serves that.
static bool servesWrite(Term Core, const llvm::DenseSet<Term> &OfWrites) {
  return llvm::any_of(OfWrites, [&](Term Written) {
    const uint32_t Axes = Written->Marks & mark::Coordinate;
    return Core == Written ||
           (Written->has(mark::Block) && (Core->Marks & Axes) == Axes);
  });
}

std::vector<Claim> GapSearch::claimsOfGuards() {
  constexpr size_t MaxAccesses = 256, MaxClaims = 24;
  std::vector<Claim> Claims;
  llvm::DenseSet<std::pair<Term, const Region *>> Seen;
  llvm::DenseSet<Term> OfWrites;
  for (const Access *A : llvm::ArrayRef(Accesses).take_front(MaxAccesses))
    for (Term Condition : guardsOn(Terms, A->When)) {
      const auto [Index, Size] = sidesOf(Condition);
      if (!Index || Index->Ty.Float || !Index->has(mark::Coordinate) ||
          Size->has(mark::Coordinate) || Condition->has(mark::PartlyOpaque))
        continue;
      Term Core = coreOf(Index);
      if (Claims.size() == MaxClaims || Seen.contains({Condition, A->Memory}) ||
          (!A->writes() && servesWrite(Core, OfWrites)) ||
          !contains(A->Offset, Core))
        continue;
      Seen.insert({Condition, A->Memory});
      if (A->writes())
        OfWrites.insert(Core);
      Claims.push_back({A, Core, Size, Condition});
    }
  return Claims;
}

/// The grid's extent as a quotient that drops a remainder under V.
std::optional<Quotient> GapSearch::roundedDown(unsigned Axis,
                                               const Valuation &V) {
  const std::optional<Quotient> Q = asQuotient(Terms, L.Size.Grid[Axis], V);
  if (!Q || Q->RoundsUp)
    return std::nullopt;
  const Wide Size = V.value(Q->Size).value_or(0),
             Divisor = V.value(Q->Divisor).value_or(0);
  return Divisor > 1 && Size % Divisor && Size / Divisor == Given.Grid[Axis]
             ? Q
             : std::nullopt;
}

std::vector<Claim> GapSearch::claimsOfGrid() {
  std::vector<Claim> Claims;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const std::optional<Quotient> Q = roundedDown(Axis, Given.FixedInputs);
    if (!Q || (Level == Tier::Certain &&
               !liveInputs(Q->Size, Given.FixedInputs).empty()))
      continue;
    // A kernel that pools a few elements may well drop the last ones unread.
    const bool ReadsCount = Given.FixedInputs.value(Q->Divisor) >= WarpSize;
    llvm::SmallPtrSet<const Region *, 4> Seen;
    for (const Access *A : Accesses)
      if (A->Memory->Size && A->Offset->has(mark::BlockX << Axis) &&
          (A->writes() || ReadsCount) && Seen.insert(A->Memory).second)
        Claims.push_back({A, L.Run->BlockIndex[Axis], Q->Size});
  }
  return Claims;
}

/// Whether the grid is divided by an input that is in neither the block nor the
/// kernel's Bounds. Such a tile is taken to suit the kernel.
bool GapSearch::hasUntoldTile(const Claim &C, llvm::ArrayRef<Term> Bounds) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const std::optional<Quotient> Q =
        asRoundedUp(Terms, L.Size.Grid[Axis], Given.FixedInputs);
    if (!Q || !C.Core->has(mark::BlockX << Axis))
      continue;
    const InputSet Tile = liveInputs(Q->Divisor, Given.FixedInputs);
    if (!llvm::set_is_subset(Tile, valueInputs(L.Size.Block)) &&
        !llvm::set_is_subset(Tile, valueInputs(Bounds)))
      return true;
  }
  return false;
}

/// Whether the program itself ties the guard's inputs to the grid.
bool GapSearch::isTied(const Claim &C, const IndexRange &Values) {
  llvm::SmallVector<Term> Bounds = guardsOn(Terms, C.Like->When);
  llvm::erase_if(Bounds, [&](Term T) {
    return T->has(mark::PartlyOpaque) || !contains(T, C.Core);
  });
  Bounds.push_back(C.Core);
  if (hasUntoldTile(C, Bounds))
    return false;
  InputSet Inputs = liveInputs(Bounds, Given.FixedInputs);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (C.Core->has(mark::axis(Axis)))
      Inputs.insert_range(liveInputs({L.Size.Block[Axis], L.Size.Grid[Axis]},
                                     Given.FixedInputs));
  InputSet Tied = valueInputs(L.Size.Grid);
  // An axis that the launch forgot has no inputs; the buffer's stand for them.
  const bool IsForgotten = Values.Missing == Values.First + Values.Step &&
                           C.Core->has(mark::axis(1) | mark::axis(2));
  if (IsForgotten && C.Like->Memory->Size)
    Tied.insert_range(valueInputs(C.Like->Memory->Size));
  // A constant guard says nothing about a grid that follows an input.
  const bool SizeIsFixed = liveInputs(C.Size, Given.FixedInputs).empty();
  return llvm::set_is_subset(Inputs, Tied) &&
         (Inputs.empty() || !SizeIsFixed || IsForgotten);
}

/// The scenario, with values for the inputs that only the kernel reads.
Scenario GapSearch::pinned(const Claim &C) {
  // Primes: one past most grids, and one that keeps rows from overlapping.
  constexpr Wide LargeSize = 1048583, Stride = 4099;
  Scenario S = Given;
  for (const auto &[Value, Wanted] :
       {std::pair(C.Size, LargeSize), {C.Like->Offset, Stride}})
    for (Term Symbol : symbolsOf(Value, mark::Input | mark::Choice))
      if (!S.FixedInputs.isSet(Symbol))
        S.FixedInputs.set(Symbol, Symbol->has(mark::Input)
                                      ? std::min(Wanted, Symbol->Info->Max)
                                      : 0);
  for (Term Iteration : symbolsOf(C.Size, mark::Iteration))
    if (!S.FixedInputs.isSet(Iteration))
      S.FixedInputs.set(Iteration, 0);
  return S;
}

Term GapSearch::at(Term Value, const Claim &C, Term Probe) {
  TermPool::Replacements Map{{C.Core, Terms.cast(Probe, C.Core->Ty)}};
  return Terms.substitute(Value, Map, Varying);
}

/// When a thread whose index is Probe would make the access, inside the buffer.
llvm::SmallVector<Term> GapSearch::admits(const Claim &C, Term Probe) {
  llvm::SmallVector<Term> Conditions;
  for (Term Condition : conjunctsOf(Terms, conditionsOf(C.Like->When)))
    if (!Condition->has(mark::PartlyOpaque))
      Conditions.push_back(at(Condition, C, Probe));
  Term Offset = at(C.Like->Offset, C, Probe);
  Conditions.push_back(Terms.between(Offset, 0, INT64_MAX));
  Term Bytes = C.Like->Memory->Size, End = Terms.plus(Offset, C.Like->Bytes);
  if (Bytes)
    Conditions.push_back(Terms.atMost(End, Bytes));
  // `i <= n` more often admits an element too many than it needs the last,
  // unless the buffer ends with that one.
  if (C.Guard && C.Guard->is(Op::Not))
    Conditions.push_back(
        Terms.either(at(C.Guard, C, Terms.plus(Probe, 1)),
                     Bytes ? Terms.equal(End, Bytes) : Terms.boolean(false)));
  return Conditions;
}

/// Whether the guard, in front of a buffer of unknown size, is no statement of
/// what the kernel is for.
bool GapSearch::isLoose(const Claim &C, const IndexRange &Values,
                        const Valuation &V) {
  if (C.Like->Memory->Size)
    return false;
  const Wide Size = V.value(C.Size).value_or(0);
  // `threadIdx.x < 256` suits blocks of any size.
  if (!C.Core->has(mark::Block) && C.Size->isConstant() &&
      llvm::none_of(L.Arguments, [&](const Launch::Argument &Argument) {
        return llvm::any_of(Argument.Values,
                            [&](Term T) { return T->isConstant(Size); });
      }))
    return true;
  // The size may count scalars, of which a thread takes several.
  auto OffsetAt = [&](Wide Probe) {
    return V.range(at(C.Like->Offset, C, Terms.constant(Probe))).Lo;
  };
  const Wide Scalar = C.Like->Bytes > 8 ? 2 : C.Like->Bytes,
             Several = (OffsetAt(1) - OffsetAt(0)) / Scalar;
  return Several <= 16 && Values.Missing * Several >= Size &&
         Values.Missing * 4 < Size * 3;
}

GridGap GapSearch::describe(const Claim &C, const IndexRange &Values,
                            Wide Offset, const Valuation &V) {
  GridGap Gap{Level,
              F.Entry,
              &L,
              C.Like,
              Offset,
              0,
              C.Guard,
              V.value(C.Size).value_or(0),
              std::nullopt,
              0,
              false,
              V,
              {}};
  Gap.Inputs =
      liveInputs({C.Size, L.Size.Grid[0], L.Size.Grid[1], L.Size.Grid[2]}, V);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const std::optional<Quotient> Q =
        Values.PerBlock[Axis] ? roundedDown(Axis, V) : std::nullopt;
    if (!Q || V.value(Q->Size) != Gap.Size)
      continue;
    Gap.Axis = Axis;
    Gap.Divisor = *V.value(Q->Divisor);
    Gap.RoundingUpMends =
        C.Guard && Values.PerBlock[Axis] == Gap.Divisor &&
        Values.Missing == Gap.Divisor * Given.Grid[Axis] &&
        C.Guard->is(Op::Less) &&
        llvm::all_of(L.Run->all<Access>(), [&](const Access *A) {
          return !A->Offset->has(mark::BlockX << Axis) ||
                 llvm::is_contained(guardsOn(Terms, A->When), C.Guard);
        });
  }
  return Gap;
}

std::optional<GridGap> GapSearch::examine(const Claim &C) {
  Scenario S = pinned(C);
  const std::optional<IndexRange> Values =
      indexRangeOf(Ask, *L.Run, S, C.Core, C.Like->When);
  if (!Values || Values->Missing > C.Core->Ty.max() ||
      overflows(C.Size, S.FixedInputs) ||
      (C.Guard &&
       S.FixedInputs.range(at(C.Guard, C, Terms.constant(Values->Missing)))
           .is(0)))
    return std::nullopt;
  if (Level == Tier::Certain && C.Guard && !isTied(C, *Values)) {
    InDoubt = true;
    return std::nullopt;
  }
  // The first missing value, and then the last that the guard admits: a thread
  // may take several elements, and so close the first hole.
  const Wide Most = C.Guard
                        ? (std::min<Wide>(C.Core->Ty.max(),
                                          S.FixedInputs.range(C.Size).Hi * 64) -
                           Values->Missing) /
                              Values->Step
                        : 0;
  Term Steps = Terms.symbol(mark::Input, I64, 0, std::max<Wide>(Most, 0));
  Term Probe = Terms.plus(Terms.times(Steps, Values->Step), Values->Missing);
  llvm::SmallVector<Term> Admitted = admits(C, Probe);
  llvm::append_range(Admitted, Ask.withinShape(*L.Run));
  Term Offset = at(C.Like->Offset, C, Probe);
  S.Prefer.LastThread = false;
  for (const Wide Wanted : {Wide(0), Most}) {
    S.Prefer.Input = [&](Term Input) {
      return Input == Steps ? Wanted : Given.Prefer.Input(Input);
    };
    const Answer Found = Ask.findThread(L, S, Admitted);
    const std::optional<Wide> Needed = Found.Witness.value(Offset);
    if (!Found || !Needed || overflows(Offset, Found.Witness) ||
        isLoose(C, *Values, Found.Witness))
      return std::nullopt;
    const Need N{
        C.Like, *Needed,
        Found.Witness
            .range(at(C.Like->Offset, C, Terms.constant(Values->First)))
            .Lo};
    const Reached Own = reachedBy(Ask, L, S.FixedInputs, N);
    InDoubt |= Own == Reached::Unknown;
    if (Own != Reached::No || mayBeLeftToOthers(Ask, F, S.FixedInputs, N, Work))
      continue;
    GridGap Gap = describe(C, *Values, *Needed, S.FixedInputs);
    Gap.End =
        Ask.Solver.bounds(Offset, Admitted, S.FixedInputs).Hi + C.Like->Bytes;
    return Gap;
  }
  return std::nullopt;
}

GapAnswer findGap(Queries &Ask, const Followed &F, const Scenario &S,
                  Tier Level, Budget &Work) {
  for (Term Extent :
       llvm::concat<const Term>(F.Site->Size.Grid, F.Site->Size.Block))
    if (!S.FixedInputs.value(Extent) || overflows(Extent, S.FixedInputs))
      return {std::nullopt, true};
  return GapSearch(Ask, F, S, Level, Work).run();
}

std::optional<GridGap> GridGaps::search(const Followed &F, Tier Level,
                                        Budget &Work) {
  const ScenarioMaker &Maker = Ask.makerFor(*F.Site);
  auto GapIn = [&](const Scenario &S) {
    return findGap(Ask, F, S, Level, Work).Gap;
  };
  for (const Scenario &S : Ask.scenarios(*F.Site))
    if (S.Kind == Scenario::Sort::Defaults)
      if (std::optional<GridGap> Gap = GapIn(S))
        return Gap;

  std::vector<ScenarioRequest> Requests = Maker.ordinaryRequests();
  if (std::optional<ScenarioRequest> Large = largeRequest(Ask, *F.Site))
    Requests.push_back(std::move(*Large));
  for (ScenarioRequest &Request : Requests) {
    Request.Divisible = false;
    const std::optional<Scenario> S =
        Work.isSpent() ? std::nullopt : Maker.make(Request);
    std::optional<GridGap> Gap = S ? GapIn(*S) : std::nullopt;
    if (Gap && (!S->BlockIsFree ||
                Maker.holdsForOtherBlocks(Request, [&](const Scenario &Other) {
                  return GapIn(Other).has_value();
                })))
      return Gap;
  }
  return std::nullopt;
}

llvm::ArrayRef<GridGap> GridGaps::of(Tier Level) {
  std::optional<std::vector<GridGap>> &Found = Gaps[unsigned(Level)];
  if (Found)
    return *Found;
  // A certain fault claims its place first.
  if (Level == Tier::Possible)
    (void)of(Tier::Certain);
  Found.emplace();
  Budget Work(Ask, "search for incomplete grids");
  for (const Followed &F : Ask.launches()) {
    if (F.Site->Assumed || KnownPlaces.contains(F.Site->At))
      continue;
    Work.startLaunch();
    if (std::optional<GridGap> Gap = search(F, Level, Work)) {
      KnownPlaces.insert(F.Site->At);
      Found->push_back(std::move(*Gap));
    }
  }
  return *Found;
}

} // namespace cudalint
