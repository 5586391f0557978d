//===- SurplusAccess.cpp - Missing guards, where buffers are unknown ------===//

#include "Faults/AccessFaults.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

namespace {

class SurplusSearch {
public:
  SurplusSearch(Inquiry &Ask, const Launch &L, const Scenario &S,
                const Access &A, const RoundedAxis &R)
      : Ask(Ask), Terms(Ask.Terms), L(L), Run(*L.Run), S(S), A(A), R(R),
        Block(Run.BlockIndex[R.Axis]), Thread(Run.ThreadIndex[R.Axis]) {}

  /// A thread without an item whose index is beyond that of every other.
  Answer idleThread() {
    Term Idle = isSurplus(Terms, Run, S, R);
    const std::optional<Scenario> Fixed = enter(Idle);
    if (!Fixed || !A.Offset->has(Thread->Marks))
      return {};
    const Wide Last = S.Grid[R.Axis] - 1;
    Wide Needed = INT64_MIN;
    for (Term Busy : {Terms.between(Block, 0, Last - 1),
                      Terms.both(Terms.is(Block, Last),
                                 Terms.between(Thread, 0, R.FirstIdle - 1))})
      if (const Interval Reach = reach(*Fixed, Busy, /*Guarded=*/false);
          !Reach.isEmpty())
        Needed = std::max(Needed, Reach.Hi);
    return Needed >= INT64_MAX
               ? Answer()
               : find(*Fixed,
                      Terms.both(Idle,
                                 Terms.less(Terms.constant(Needed), A.Offset)));
  }

  /// Where each block fills a chunk of its own: an access to the part of the
  /// last chunk that has no items.
  Answer emptyPartOfChunk() {
    const Wide Last = S.Grid[R.Axis] - 1;
    std::optional<Scenario> Fixed =
        Last > 0 ? enter(Terms.is(Block, Last)) : std::nullopt;
    if (!Fixed)
      return {};
    for (Term Other : Run.BlockIndex)
      if (Other != Block)
        Fixed->Pins.set(Other, 0);
    const Interval First = reach(*Fixed, Terms.is(Block, 0), true),
                   Second = reach(*Fixed, Terms.is(Block, 1), true);
    const Wide Chunk = Second.Lo - First.Lo;
    if (First.isEmpty() || Second.isEmpty() || First.Hi >= Second.Lo ||
        Chunk % R.PerBlock || Chunk > INT32_MAX)
      return {};
    return find(
        *Fixed,
        Terms.atMost(Terms.constant(First.Lo + Chunk / R.PerBlock * R.Items),
                     A.Offset));
  }

private:
  Answer find(const Scenario &Within, Term Condition) {
    llvm::SmallVector<Term> Conditions = conditionsOf(A.When);
    Conditions.push_back(Condition);
    return Ask.findThread(L, Within, Conditions);
  }

  /// Whether an input that does not feed the grid may keep the index in check.
  bool hasBoundOfItsOwn(const Valuation &V) {
    bool Found = false;
    auto Test = [&](Term T) {
      Found |=
          !llvm::set_is_subset(valueInputs(T), Ask.makerFor(L).sizeInputs()) ||
          !llvm::set_is_subset(liveInputs(T, V), Fed);
    };
    Fed = S.GridInputs;
    Fed.set_union(S.BlockInputs);
    for (Path P = A.When; P; P = P->Parent)
      if (!P->Turn && P->Condition->has(Block->Marks))
        Test(P->Condition);
    walk(A.Offset, Block->Marks, [&](Term T) {
      if (T->is(Op::Min) || T->is(Op::Select))
        Test(T->is(Op::Min) ? T->Ops[T->Ops[0]->has(Block->Marks)] : T->Ops[0]);
      return true;
    });
    return Found;
  }

  /// The scenario with the kernel's own inputs fixed too, if a thread for which
  /// Condition holds gets to the access past no guard.
  std::optional<Scenario> enter(Term Condition) {
    const Answer Found = find(
        S, Terms.both(Condition, Terms.atMost(Terms.constant(0), A.Offset)));
    if (!Found || hasWorkingGuard(Terms, Run, A, R.Axis, Found.Witness) ||
        hasBoundOfItsOwn(Found.Witness))
      return std::nullopt;
    Scenario Fixed = S;
    Fixed.Pins = withoutSymbols(Found.Witness, Run, A, mark::Turn);
    for (Term Input : symbolsOf(A.Offset, mark::Input))
      if (!Fixed.Pins.isSet(Input))
        Fixed.Pins.set(Input, std::clamp(S.Prefer.Input(Input),
                                         Input->Info->Min, Input->Info->Max));
    return Fixed;
  }

  /// The offsets of the threads in Which. A thread may leave its own item to
  /// another, so unless Guarded the conditions on this axis are left out.
  Interval reach(const Scenario &Within, Term Which, bool Guarded) {
    llvm::SmallVector<Term> Conditions = Ask.withinShape(Run);
    Conditions.push_back(Which);
    for (Term Condition : conjunctsOf(Terms, conditionsOf(A.When)))
      if (Guarded || !Condition->has(mark::axis(R.Axis)) ||
          Condition->has(mark::Turn))
        Conditions.push_back(Condition);
    return Ask.Solver.bounds(A.Offset, Conditions, Within.Pins);
  }

  Inquiry &Ask;
  TermPool &Terms;
  const Launch &L;
  const KernelRun &Run;
  const Scenario &S;
  const Access &A;
  const RoundedAxis &R;
  Term Block, Thread;
  InputSet Fed;
};

} // namespace

/// Whether a block takes a tile that is not shaped like itself. Such a kernel
/// commonly asks for whole tiles, and its buffers may be padded to them.
static bool takesTiles(TermPool &Terms, const Launch &L, const Scenario &S,
                       const RoundedAxis &R) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (const std::optional<Quotient> Q =
            asQuotient(Terms, L.Size.Grid[Axis], S.Pins);
        Q && Q->RoundsUp && S.Pins.value(Q->Divisor) > S.Block[Axis])
      return true;
  const bool OneRowOfThreads = S.Block[1] == 1 && S.Grid[1] > 1;
  return R.PerBlock < S.Block[R.Axis] && OneRowOfThreads;
}

std::optional<AccessFault> findSurplusAccess(Inquiry &Ask, Followed F,
                                             const Scenario &S,
                                             const Access &A) {
  const Launch &L = *F.Site;
  std::optional<AccessFault> Fault;
  if (!isGlobal(A.Memory->In))
    return Fault;
  for (const RoundedAxis &R : roundedAxes(Ask.Terms, L, S)) {
    if (!A.Offset->has(mark::BlockX << R.Axis))
      continue;
    SurplusSearch Look(Ask, L, S, A, R);
    Answer Found = Look.idleThread();

    const Tier Level = Found && !takesTiles(Ask.Terms, L, S, R)
                           ? Tier::Certain
                           : Tier::Possible;
    if (!Found && !Fault && R.PerBlock != S.Block[R.Axis])
      Found = Look.emptyPartOfChunk();
    if (!Found || (Fault && Fault->Level < Level))
      continue;
    if (!Fault || Level < Fault->Level) {
      Fault = {F,     &A, AccessFault::Evidence::BeyondNeeded,
               Level, &S, std::move(Found.Witness)};
      Fault->Inputs = liveInputs(R.Size, Fault->Witness);
    }
    Fault->UnguardedAxes.push_back(R.Axis);
  }
  return Fault;
}

static bool isSame(Term A, Term B) {
  return withoutCasts(A) == withoutCasts(B) ||
         (B->isConstant() && A->isConstant(B->value()));
}

/// Whether T holds `blockIdx * blockDim + threadIdx` on Axis, unclamped.
static bool usesGlobalIndex(const KernelRun &Run, Term T, unsigned Axis) {
  bool Scaled = false, Clamped = false;
  walk(T, mark::Coordinate, [&](Term Part) {
    Clamped |= llvm::is_contained(
        {Op::Min, Op::Select, Op::Rem, Op::BitAnd, Op::Lost}, Part->Kind);
    if (Part->is(Op::Mul))
      for (unsigned Side : {0, 1})
        Scaled |= Part->Ops[Side]->has(mark::BlockX << Axis) &&
                  isSame(Part->Ops[1 - Side], Run.Size.Block[Axis]);
    return true;
  });
  return Scaled && !Clamped && T->has(mark::ThreadX << Axis);
}

std::optional<AccessFault> findUntestedStore(Followed F) {
  const KernelRun &Run = *F.Site->Run;
  if (Run.Truncated || llvm::any_of(Run.all<Guard>(), [](const Guard *G) {
        return G->Condition->has(mark::Block) &&
               !G->Condition->has(mark::Blind);
      }))
    return std::nullopt;
  for (const Access *A : Run.all<Access>()) {
    if (!A->writes() || !isGlobal(A->Memory->In) ||
        llvm::any_of(conditionsOf(A->When),
                     [](Term T) { return T->has(mark::Coordinate); }))
      continue;
    AccessFault Fault{F, A, AccessFault::Evidence::NeverTested};
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (usesGlobalIndex(Run, A->Offset, Axis))
        Fault.UnguardedAxes.push_back(Axis);
    if (Fault.isUnguarded())
      return Fault;
  }
  return std::nullopt;
}

} // namespace cudalint
