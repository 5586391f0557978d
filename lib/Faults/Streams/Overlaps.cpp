//===- Overlaps.cpp - Whether two uses of a buffer touch the same byte ----===//

#include "Faults/Streams/Overlaps.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Judge/Judge.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

namespace {

/// The bytes that one thread, or one row of a copy, touches.
struct Piece {
  Term Start, End;
  ThreadNeeds Needs;
  bool IsWholeBuffer = false;

  InputSet inputs() const {
    InputSet Inputs = valueInputs(End);
    Inputs.insert_range(valueInputs(Needs.Conditions));
    return Inputs;
  }
};

} // namespace

static Piece pieceOf(Queries &Ask, const MemoryUse &Use) {
  TermPool &Terms = Ask.Terms;
  Piece P{Use.Offset, nullptr,
          Use.Site ? Ask.shared<MemoryUses>().needsOf(Use) : ThreadNeeds()};
  if (Use.Pitch && Use.Rows) {
    Term Row = Terms.symbol(mark::Iteration, I64, 0, INT32_MAX);
    P.Needs.Conditions.push_back(Terms.less(Row, Terms.cast(Use.Rows, I64)));
    P.Start = Terms.add(P.Start, Terms.mul(Row, Terms.cast(Use.Pitch, I64)));
  }
  P.End = Terms.add(P.Start, Use.Bytes);
  P.IsWholeBuffer = !Use.Touch && !Use.Pitch && Use.Offset->isConstant(0) &&
                    Use.Memory->Size &&
                    Terms.equal(Use.Bytes, Use.Memory->Size)->isTrue();
  return P;
}

/// Gives the piece a thread and turns of its own.
static void separate(TermPool &Terms, const MemoryUse &Use, Piece &P) {
  TermPool::Replacements Fresh;
  auto Replace = [&](Term Symbol) {
    if (Symbol && Symbol->is(Op::Symbol))
      Fresh[Symbol] = Terms.symbol(Symbol->Marks, Symbol->Ty, Symbol->Info->Min,
                                   Symbol->Info->Max);
  };
  for (Term Index : llvm::concat<const Term>(Use.Site->Run->ThreadIndex,
                                             Use.Site->Run->BlockIndex))
    Replace(Index);
  for (Path Step = Use.Touch->When; Step; Step = Step->Parent)
    Replace(Step->Iteration);
  constexpr uint32_t Marks = mark::Coordinate | mark::Iteration;
  for (Term *Value : {&P.Start, &P.End})
    *Value = Terms.substitute(*Value, Fresh, Marks);
  for (Term &Condition : P.Needs.Conditions)
    Condition = Terms.substitute(Condition, Fresh, Marks);
}

std::optional<Overlap> findOverlap(Queries &Ask, const MemoryUse &First,
                                   const MemoryUse &Second,
                                   llvm::ArrayRef<Term> Given, Path Decides) {
  TermPool &Terms = Ask.Terms;
  Piece A = pieceOf(Ask, First), B = pieceOf(Ask, Second);
  if (First.Site && Second.Site && First.Site->Run == Second.Site->Run)
    separate(Terms, Second, B);
  const bool MustMeet = A.IsWholeBuffer || B.IsWholeBuffer;
  // Data may deal the elements out between the two.
  if (A.Needs.NeedsFlag || B.Needs.NeedsFlag ||
      (!MustMeet && (A.Needs.NeedsData || B.Needs.NeedsData)))
    return std::nullopt;
  Term Meet = MustMeet ? Terms.boolean(true)
                       : Terms.both(Terms.less(A.Start, B.End),
                                    Terms.less(B.Start, A.End));
  if (Meet->has(mark::Opaque) || Valuation().range(Meet).is(0))
    return std::nullopt;

  const InputSet OfA = A.inputs(), OfB = B.inputs();
  InputSet Inputs = OfA;
  Inputs.insert_range(OfB);
  const Path Paths[] = {First.When, Second.When};
  std::optional<llvm::SmallVector<Term>> Conditions =
      pinInputs(Ask, Paths, Given, Inputs, {1024, 256, 64, 16});
  if (!Conditions)
    return std::nullopt;
  llvm::append_range(*Conditions, Given);
  Conditions->append(A.Needs.Conditions);
  Conditions->append(B.Needs.Conditions);
  Conditions->push_back(Meet);
  Preference Early;
  Early.LastThread = false;
  const Answer Found = Ask.findOnHost(Paths, *Conditions, Early);
  if (!Found)
    return std::nullopt;

  const Valuation &V = Found.Witness;
  const std::optional<Wide> StartA = V.value(A.Start),
                            StartB = V.value(B.Start);
  Counterexample C{Obligation::Kind::StreamOrder, V};
  if (!MustMeet && (StartA != 0 || StartB != 0))
    C.Demand = {A.Start, B.Start};
  for (Term Input : OfA)
    if (OfB.contains(Input))
      C.Supply.push_back(Input);
  C.Together = {{First.When, Decides}};
  Overlap Result{decide(Ask, C), std::nullopt, V,
                 liveInputs({A.Start, B.Start}, V)};
  if (StartA && StartB)
    Result.Byte = std::max(*StartA, *StartB);
  return Result;
}

} // namespace cudalint
