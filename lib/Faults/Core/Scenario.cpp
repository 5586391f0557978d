//===- Scenario.cpp - Values for the inputs of one launch -----------------===//

#include "Faults/Core/Scenario.h"
#include "Cuda/Architectures.h"
#include "Faults/Launch/CeilDiv.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

ScenarioMaker::ScenarioMaker(Trace &Record, Search &Solver, const Launch &L)
    : Terms(Record.Terms), Solver(Solver), L(L) {
  llvm::SetVector<Term> BufferSizes;
  if (L.Run)
    for (const Access *A : L.Run->all<Access>())
      if (A->Memory->Size && !A->Memory->DynamicShared &&
          A->Memory->Size->has(mark::AnySymbol))
        BufferSizes.insert(A->Memory->Size);
  llvm::append_range(Sizes,
                     llvm::concat<const Term>(L.Size.Grid, L.Size.Block));
  Sizes.push_back(L.Size.SharedBytes);
  llvm::append_range(Sizes, BufferSizes);
  SizeInputs = valueInputs(Sizes);
  llvm::SetVector<Term> All(Sizes.begin(), Sizes.end());
  All.insert_range(L.values());
  Values.assign(All.begin(), All.end());
  sliceConditions(conjunctsOf(Terms, conditionsOf(L.When)), Values, Relevant,
                  Unrelated);

  Allowed = Solver.boundsOfEach(SizeInputs.getArrayRef(), Relevant);

  const InputSet OfBlock = valueInputs(L.Size.Block),
                 OfBuffers = valueInputs(BufferSizes.getArrayRef());
  bool Capped = false;
  walk(L.Size.Block, mark::Input,
       [&](Term T) { return !(Capped |= T->is(Op::Min)); });
  // A buffer with an element for each block does not tie the block down.
  bool DividesGrid = false;
  walk(L.Size.Grid, mark::Input, [&](Term T) {
    if (T->is(Op::Div))
      DividesGrid |= llvm::any_of(valueInputs(T->Ops[1]), [&](Term Input) {
        return OfBlock.contains(Input);
      });
    return true;
  });
  BlockIsFree =
      !Capped && (DividesGrid || !llvm::set_is_subset(OfBlock, OfBuffers));
}

void ScenarioMaker::addShapeConditions(
    const ScenarioRequest &Request,
    llvm::SmallVectorImpl<Term> &Conditions) const {
  const uint32_t Read = L.Run ? L.Run->AxesRead : mark::Coordinate;
  int64_t Left = Request.Threads;
  for (int Axis = 2; Axis >= 0; --Axis) {
    Term Grid = L.Size.Grid[Axis], Block = L.Size.Block[Axis];
    if (withoutCasts(Grid)->is(Op::Symbol) && Grid->has(mark::Input) &&
        !(Read & mark::BlockX << Axis))
      Conditions.push_back(Terms.is(Grid, 1));
    if (Request.Divisible && Grid->has(mark::Input))
      if (const std::optional<Quotient> Q = asQuotient(Terms, Grid, {});
          Q && !Q->RoundsUp)
        Conditions.push_back(
            Terms.is(Terms.binary(Op::Rem, Q->Size, Q->Divisor), 0));
    if (!BlockIsFree)
      continue;
    int64_t Extent = !(Read & mark::ThreadX << Axis) ? 1
                     : Axis == 2                     ? 2
                     : Axis == 1                     ? 8
                                                     : Left;
    if (Block->isConstant())
      Extent = int64_t(Block->value());
    else
      Conditions.push_back(
          Terms.either(isDefault(Terms, Block), Terms.is(Block, Extent)));
    Left = std::max<int64_t>(Left / std::max<int64_t>(Extent, 1), 1);
  }
}

std::optional<Scenario>
ScenarioMaker::solve(const ScenarioRequest &Request,
                     llvm::ArrayRef<Term> Conditions) const {
  Scenario S;
  S.Kind = Request.Kind;
  S.Prefer.LastIteration = Request.LastIteration;
  S.Prefer.Input = [Inputs = SizeInputs, Wanted = Request.Values](Term Input) {
    if (Wanted.empty())
      return Wide(1);
    const size_t Index = llvm::find(Inputs, Input) - Inputs.begin();
    return Wanted[std::min(Index, Wanted.size() - 1)];
  };
  Answer Found = Solver.find(Conditions, {}, S.Prefer);
  if (!Found)
    return std::nullopt;
  S.FixedInputs = std::move(Found.Witness);
  S.Prefer.LastIteration = false;
  for (Term Symbol :
       symbolsOf(Request.Kind == Scenario::Sort::Defaults ? Values : Sizes))
    if (!S.FixedInputs.isSet(Symbol) &&
        (Symbol->has(mark::Choice)
             ? llvm::any_of(Sizes, [&](Term T) { return contains(T, Symbol); })
             : SizeInputs.contains(Symbol)))
      S.FixedInputs.set(Symbol,
                        Symbol->has(mark::Input)
                            ? std::clamp(S.Prefer.Input(Symbol),
                                         Symbol->Info->Min, Symbol->Info->Max)
                            : 0);
  for (Term Property : symbolsOf(Values, mark::Device))
    if (!S.FixedInputs.isSet(Property))
      S.FixedInputs.set(Property, Property->Info->Likely.front());
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    S.Grid[Axis] = int64_t(S.FixedInputs.value(L.Size.Grid[Axis]).value_or(0));
    S.Block[Axis] =
        int64_t(S.FixedInputs.value(L.Size.Block[Axis]).value_or(0));
  }
  // An extent with a lost part was not among the conditions.
  if (llvm::any_of(
          llvm::concat<const Term>(L.Size.Grid, L.Size.Block),
          [&](Term Extent) { return S.FixedInputs.range(Extent).is(0); }))
    return std::nullopt;
  S.GridInputs = liveInputs(L.Size.Grid, S.FixedInputs);
  S.BlockInputs = liveInputs(L.Size.Block, S.FixedInputs);
  S.BlockIsFree = BlockIsFree && !S.BlockInputs.empty();
  S.Divisible = Request.Divisible;
  // The search may have moved far from the values that were wanted.
  if (S.Kind != Scenario::Sort::Special && !S.BlockInputs.empty() &&
      Interval{1, WarpSize - 1}.contains(S.threadsPerBlock()))
    return std::nullopt;
  if (S.Kind == Scenario::Sort::Aligned &&
      llvm::any_of(liveInputs(Sizes, S.FixedInputs), [&](Term Input) {
        return !S.BlockInputs.contains(Input) &&
               S.FixedInputs.value(Input).value_or(0) % 4 != 0;
      }))
    S.Kind = Scenario::Sort::Odd;
  if (llvm::any_of(Sizes, [&](Term T) {
        return !liveInputs(T, S.FixedInputs).empty() &&
               overflows(T, S.FixedInputs);
      }))
    return std::nullopt;
  return S;
}

std::optional<Scenario>
ScenarioMaker::make(const ScenarioRequest &Request) const {
  llvm::SmallVector<Term> Conditions(Relevant);
  llvm::append_range(Conditions, Request.Conditions);
  const Limits Any = limitsOfAnyGpu();
  Term Threads = Terms.constant(1);
  auto Limit = [&](Term Extent, int64_t Least, int64_t Most) {
    if (!Extent->has(mark::PartlyOpaque))
      Conditions.push_back(Terms.between(Extent, Least, Most));
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Limit(L.Size.Grid[Axis], 1, Any.Grid[Axis]);
    Limit(L.Size.Block[Axis], 1, Any.Block[Axis]);
    Threads = Terms.mul(Threads, L.Size.Block[Axis]);
  }
  Limit(Threads, 1, Any.Threads);
  for (Term Size : Sizes)
    Limit(Terms.cast(Size, I64), 0, INT64_MAX);
  for (auto [Input, Range] : llvm::zip(SizeInputs, Allowed))
    if (!Range.meet({1, Request.Largest}).isEmpty())
      Conditions.push_back(Terms.between(Input, 1, Request.Largest));
  if (Request.Kind == Scenario::Sort::Defaults)
    return solve(Request, Conditions);
  const size_t Required = Conditions.size();
  addShapeConditions(Request, Conditions);
  if (std::optional<Scenario> S = solve(Request, Conditions);
      S || !BlockIsFree || Request.Threads != ScenarioRequest().Threads)
    return S;
  // The path may allow only another block, as `assert(threads == 32)` does.
  Conditions.resize(Required);
  ScenarioMaker Tied = *this;
  Tied.BlockIsFree = false;
  Tied.addShapeConditions(Request, Conditions);
  return solve(Request, Conditions);
}

std::vector<ScenarioRequest> ScenarioMaker::ordinaryRequests() const {
  if (SizeInputs.empty())
    return {};
  // The more inputs there are, the smaller each is, so that their product fits.
  const size_t Count = SizeInputs.size();
  const llvm::SmallVector<Wide> Primes =
      Count <= 2   ? llvm::SmallVector<Wide>{1031, 263}
      : Count == 3 ? llvm::SmallVector<Wide>{263, 67, 37}
                   : llvm::SmallVector<Wide>{37, 19, 13, 11, 7, 5, 3};
  const llvm::SmallVector<Wide> Multiples =
      Count <= 2   ? llvm::SmallVector<Wide>{1056, 288}
      : Count <= 4 ? llvm::SmallVector<Wide>{288, 160, 96, 32}
                   : llvm::SmallVector<Wide>{96, 32, 32, 32, 32, 4};
  std::vector<ScenarioRequest> Requests;
  auto Add = [&](Scenario::Sort Kind, llvm::SmallVector<Wide> Wanted) {
    ScenarioRequest &R = Requests.emplace_back();
    R.Kind = Kind;
    R.Values = std::move(Wanted);
    for (Term Size : Sizes) {
      Term Default = isDefault(Terms, Size);
      if (Default->isConstant())
        continue;
      // A block that has a default keeps it: the program's author chose it.
      if (llvm::is_contained(L.Size.Block, Size) && BlockIsFree)
        R.Conditions.push_back(Default);
    }
    Term AllDefault = Terms.boolean(true);
    for (Term Size : Sizes)
      AllDefault = Terms.both(AllDefault, isDefault(Terms, Size));
    R.Conditions.push_back(Terms.negate(AllDefault));
  };
  Add(Scenario::Sort::Aligned, Multiples);
  Add(Scenario::Sort::Odd, Primes);
  if (Count == 2)
    Add(Scenario::Sort::Aligned, {Multiples[1], Multiples[0]});
  return Requests;
}

/// The condition under which T is computed from Input.
static Term whenTaken(TermPool &Terms, Term T, Term Input,
                      TermPool::Replacements &Known) {
  if (!T->has(mark::Input) || T->is(Op::Opaque) || T->Arity == 0)
    return Terms.boolean(T == Input);
  if (Term Result = Known.lookup(T))
    return Result;
  Term First =
      whenTaken(Terms, T->operands().take_back(2).front(), Input, Known);
  Term Last = whenTaken(Terms, T->operands().back(), Input, Known);
  return Known[T] = T->is(Op::Select) ? Terms.select(T->Ops[0], First, Last)
                                      : Terms.either(First, Last);
}

/// Whether a grid that is rounded up happens to fit on every axis.
static bool fitsByChance(TermPool &Terms, const Launch &L, const Scenario &S) {
  bool RoundsUp = false;
  for (Term Extent : L.Size.Grid)
    if (const std::optional<Quotient> Q =
            asRoundedUp(Terms, Extent, S.FixedInputs)) {
      if (!S.FixedInputs.holds(
              Terms.is(Terms.binary(Op::Rem, Q->Size, Q->Divisor), 0)))
        return false;
      RoundsUp = true;
    }
  return RoundsUp;
}

/// One round default among the factors of a size makes the grid fit, whatever
/// the others are. This lets an input take the place of each in turn.
static void makeRagged(TermPool &Terms, const ScenarioMaker &Maker,
                       const Launch &L, const ScenarioRequest &Odd,
                       Scenario &S) {
  constexpr size_t MaxTrials = 3;
  InputSet Unused = valueInputs(L.Size.Grid);
  Unused.set_subtract(S.GridInputs);
  Unused.set_subtract(valueInputs(L.Size.Block));
  for (Term Input : llvm::reverse(Unused.getArrayRef().take_front(MaxTrials))) {
    if (!fitsByChance(Terms, L, S))
      return;
    TermPool::Replacements Known;
    ScenarioRequest Request = Odd;
    Request.Conditions.push_back(Terms.boolean(false));
    for (Term Extent : L.Size.Grid)
      Request.Conditions.back() = Terms.either(
          Request.Conditions.back(), whenTaken(Terms, Extent, Input, Known));
    if (std::optional<Scenario> Other = Maker.make(Request);
        Other && !fitsByChance(Terms, L, *Other))
      S = std::move(*Other);
  }
}

/// Adds the inputs at which the launch changes its form, and that the others
/// have passed by.
void ScenarioMaker::addBoundaries(std::vector<Scenario> &Scenarios) const {
  constexpr size_t MaxBoundaries = 3;
  llvm::SmallSetVector<Term, 4> Boundaries;
  // Each band of `threads = n < 512 ? 64 : 256`.
  walk(Sizes, mark::Input, [&](Term T) {
    if (T->is(Op::Less) && !T->has(mark::PartlyOpaque) &&
        llvm::any_of(valueInputs(T),
                     [&](Term Input) { return SizeInputs.contains(Input); }))
      Boundaries.insert_range(std::array{T, Terms.negate(T)});
    return !T->is(Op::Opaque);
  });
  // `n / 256 + 1` has a whole block to spare at a multiple.
  for (Term Extent : L.Size.Grid)
    if (const std::optional<Quotient> Q = asRoundedUp(Terms, Extent, {});
        Q && Extent->has(mark::Input))
      if (Term Spare =
              Terms.atMost(Terms.add(Q->Size, Q->Divisor),
                           Terms.mul(Terms.cast(Extent, I64), Q->Divisor));
          !Spare->has(mark::PartlyOpaque) &&
          withoutCasts(Extent)->is(Op::Add) &&
          withoutCasts(Extent)->Ops[1]->isConstant(1))
        Boundaries.insert(Spare);
  // A path that demands `a <= b` moves the wanted values onto each other.
  const InputSet OnPath = valueInputs(Values);
  for (Term Test : Relevant)
    if (Test->is(Op::Not) && Test->Ops[0]->is(Op::Less) &&
        llvm::all_of(Test->Ops[0]->operands(),
                     [&](Term T) { return OnPath.contains(withoutCasts(T)); }))
      Boundaries.insert(Terms.atMost(Terms.plus(Test->Ops[0]->Ops[1], WarpSize),
                                     Test->Ops[0]->Ops[0]));
  Boundaries.remove_if([&](Term Test) {
    return llvm::any_of(Scenarios, [&](const Scenario &S) {
      return S.FixedInputs.holds(Test) &&
             (S.Kind != Scenario::Sort::Defaults ||
              liveInputs(Test, S.FixedInputs).empty());
    });
  });
  for (Term Test : Boundaries.getArrayRef().take_front(MaxBoundaries)) {
    ScenarioRequest Request = ordinaryRequests().front();
    Request.Conditions.push_back(Test);
    // A band's faults show best near its upper end.
    if (Test->is(Op::Less) && Test->Ops[1]->isConstant() &&
        Test->Ops[1]->value() > WarpSize)
      for (auto [Input, Wanted] : llvm::zip(SizeInputs, Request.Values))
        if (contains(Test, Input))
          Wanted = (Test->Ops[1]->value() - 1) / WarpSize * WarpSize;
    const size_t Needed = Request.Conditions.size();
    for (Term Input : valueInputs(Test))
      Request.Conditions.push_back(
          Terms.is(Terms.binary(Op::Rem, Input, Terms.constant(WarpSize)), 0));
    std::optional<Scenario> S = make(Request);
    Request.Conditions.resize(Needed);
    if (!S)
      S = make(Request);
    if (S)
      Scenarios.push_back(std::move(*S));
  }
}

std::vector<Scenario> ScenarioMaker::makeUsual() const {
  std::vector<Scenario> Scenarios;
  ScenarioRequest Defaults;
  Defaults.Kind = Scenario::Sort::Defaults;
  Term SizesDefault = Terms.boolean(true);
  for (Term Size : Sizes)
    SizesDefault = Terms.both(SizesDefault, isDefault(Terms, Size));
  Defaults.Conditions.push_back(SizesDefault);
  for (Term Value : Values)
    if (Term Default = isDefault(Terms, Value); !Default->isConstant())
      Defaults.Conditions.push_back(Default);

  constexpr unsigned MaxDefaults = 4;
  while (!SizesDefault->isFalse() && Scenarios.size() < MaxDefaults) {
    std::optional<Scenario> S = make(Defaults);
    if (!S)
      break;
    Term Same = Terms.boolean(true);
    for (Term Value : Values)
      if (const std::optional<Wide> Pinned = S->FixedInputs.value(Value);
          Pinned && !Value->Ty.Float &&
          isDefault(Terms, Value) != Terms.boolean(false))
        Same = Terms.both(Same, Terms.is(Value, *Pinned));
    Scenarios.push_back(std::move(*S));
    if (Same->isTrue())
      break;
    Defaults.Conditions.push_back(Terms.negate(Same));
    Defaults.LastIteration = true;
  }
  for (ScenarioRequest &Request : ordinaryRequests()) {
    std::optional<Scenario> S = make(Request);
    // The command line may take the sizes only after the block's shape.
    if (!S && Request.Conditions.size() > 1) {
      Request.Conditions = {Request.Conditions.back()};
      S = make(Request);
    }
    if (S && Request.Kind == Scenario::Sort::Odd)
      makeRagged(Terms, *this, L, Request, *S);
    if (S)
      Scenarios.push_back(std::move(*S));
  }
  if (!SizeInputs.empty() && !L.Assumed)
    addBoundaries(Scenarios);
  return Scenarios;
}

} // namespace cudalint
