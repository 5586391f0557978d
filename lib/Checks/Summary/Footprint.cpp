//===- Footprint.cpp - Where the threads of a launch fall in a buffer -----===//

#include "Checks/Summary/Footprint.h"

namespace cudalint {

namespace {

/// Measures how an access's offset moves around one thread that makes it.
class Footprint {
public:
  Footprint(Queries &Ask, const Sighting &S)
      : Ask(Ask), Run(*S.Site->Run), Offset(S.Seen->Offset), Thread(S.Witness),
        Conditions(Ask.withinShape(Run)) {
    llvm::append_range(Conditions, conditionsOf(S.Seen->When));
    llvm::erase_if(Conditions,
                   [](Term T) { return T->has(mark::PartlyOpaque); });
    if (!Thread.value(Offset))
      Thread = Ask.Solver.find(Conditions, S.Witness).Witness;
    for (Term Symbol : symbolsOf(Offset))
      if (!Thread.isSet(Symbol))
        Thread.set(Symbol, 0);
    // The turns of the host's loops stay as they are.
    const llvm::SmallVector<Term> OnHost =
        symbolsOf(conditionsOf(S.Site->When));
    for (Term Symbol : symbolsOf(Offset, mark::Coordinate | mark::Iteration))
      if (!llvm::is_contained(OnHost, Symbol))
        Moving.push_back(Symbol);
  }

  Wide offset() const { return Thread.range(Offset).Lo; }

  /// The offsets reached when the symbols with Marks move.
  Interval reach(uint32_t Marks) const {
    Valuation FixedInputs = Thread;
    for (Term Symbol : Moving)
      if (Symbol->has(Marks))
        FixedInputs.unset(Symbol);
    return Ask.Solver.bounds(Offset, Conditions, FixedInputs);
  }

  /// The offset when the symbols with Marks are 0, and One is 1.
  Wide from(uint32_t Marks, Term One = nullptr) const {
    Valuation FixedInputs = Thread;
    for (Term Symbol : Moving)
      if (Symbol->has(Marks))
        FixedInputs.set(Symbol, Symbol == One);
    return FixedInputs.range(Offset).Lo;
  }

  /// How far the offset moves with one step of a coordinate.
  Wide stride(Term Index) const {
    return from(mark::AnySymbol, Index) - from(mark::AnySymbol);
  }

private:
  Queries &Ask;
  const KernelRun &Run;
  Term Offset;
  Valuation Thread;
  llvm::SmallVector<Term> Conditions, Moving;
};

} // namespace

/// Lays the buffer out in rows, if one axis of the grid picks the row and the
/// other the column. Returns whether it does.
static bool drawRows(const Footprint &F, const Sighting &S, Wide Bytes,
                     Picture &P) {
  const KernelRun &Run = *S.Site->Run;
  const Wide Element = S.ElementBytes;
  auto StrideOn = [&](unsigned Axis) {
    const Wide OfThread = F.stride(Run.ThreadIndex[Axis]);
    return OfThread ? OfThread : F.stride(Run.BlockIndex[Axis]);
  };
  const unsigned Down = StrideOn(1) > StrideOn(0), Across = 1 - Down;
  const Wide Row = StrideOn(Down);
  if (StrideOn(Across) <= 0 || Row <= StrideOn(Across) || Row % Element ||
      Bytes < 2 * Row || Bytes % Row || S.Seen->Offset->has(mark::axis(2)))
    return false;
  // A column past the row's end must not count as the next row.
  const Wide RowStart =
      divideDown(F.from(mark::axis(Across) | mark::Iteration), Row) * Row;
  const Wide Column = F.offset() - RowStart;
  const Interval Columns = F.reach(mark::axis(Across) | mark::Iteration),
                 Rows = F.reach(mark::axis(Down));
  if (Columns.isEmpty() || Rows.isEmpty())
    return false;
  P.Columns = Row / Element;
  P.Rows = Bytes / Row;
  P.FirstColumn = divideDown(Columns.Lo - RowStart, Element);
  P.LastColumn = divideDown(Columns.Hi - RowStart, Element);
  P.FirstRow = divideDown(Rows.Lo - Column, Row);
  P.LastRow = divideDown(Rows.Hi - Column, Row);
  P.BlockColumns = F.stride(Run.BlockIndex[Across]) / Element;
  P.BlockRows = F.stride(Run.BlockIndex[Down]) / Row;
  P.WitnessRow = divideDown(S.Offset == F.offset() ? RowStart : S.Offset, Row);
  P.WitnessColumn = divideDown(S.Offset - P.WitnessRow * Row, Element);
  return true;
}

Wide endOfNeeded(Queries &Ask, const AccessFault &F) {
  const Launch &L = *F.In.Site;
  llvm::SmallVector<Term> Conditions = conditionsOf(F.At->When);
  llvm::append_range(Conditions, Ask.withinShape(*L.Run));
  Valuation FixedInputs =
      withoutSymbols(F.Witness, *L.Run, *F.At, mark::Iteration);
  for (const RoundedAxis &R : roundedAxes(Ask.Terms, L, *F.Setting)) {
    FixedInputs.set(L.Run->BlockIndex[R.Axis], F.Setting->Grid[R.Axis] - 1);
    Conditions.push_back(
        Ask.Terms.between(L.Run->ThreadIndex[R.Axis], 0, R.FirstIdle - 1));
  }
  const Interval Needed =
      Ask.Solver.bounds(F.At->Offset, Conditions, FixedInputs);
  return Needed.isEmpty() ? 0 : Needed.Hi + F.At->Bytes;
}

std::optional<Picture> draw(Queries &Ask, const Sighting &S) {
  const Region &Memory = *S.Seen->Memory;
  const Wide Element = S.ElementBytes,
             Bytes = Memory.Size ? S.Witness.value(Memory.Size).value_or(S.End)
                                 : S.End;
  const Footprint F(Ask, S);
  const Interval Reach = F.reach(mark::AnySymbol);
  if (Bytes <= 0 || Element <= 0 || Reach.isEmpty())
    return std::nullopt;
  Picture P;
  P.Buffer = Memory.Name.empty() ? "the buffer" : Memory.Name.str();
  if (drawRows(F, S, Bytes, P))
    return P;
  P.Columns = Bytes / Element;
  P.FirstColumn = divideDown(Reach.Lo, Element);
  P.LastColumn = divideDown(Reach.Hi, Element);
  P.BlockColumns =
      std::max<Wide>(F.stride(S.Site->Run->BlockIndex[0]) / Element, 0);
  P.WitnessColumn = divideDown(S.Offset, Element);
  return P;
}

} // namespace cudalint
