//===- MemcpySizeCheck.cpp - Copies and fills of the wrong size -----------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Source/SizeSpelling.h"
#include "Faults/Memory/CopyBounds.h"
#include "Faults/Memory/CopyDirections.h"

using namespace clang;

namespace cudalint {

namespace {

class MemcpySizeCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    Queries &Ask = Unit.queries();
    SizeReader Sizes(Unit.Code, Ask.Record, Unit.AST);
    Budget Work(Ask, "copy size questions");
    llvm::DenseSet<const Stmt *> Done;
    for (const EntryPoint &Entry : Ask.Record.Entries) {
      Work.startLaunch();
      for (const Copy *C : Entry.all<Copy>())
        if (!Done.contains(C->At) && !Work.isSpent() &&
            !hasOtherCause(Unit, *C) && checkCopy(Ask, *C, Sizes))
          Done.insert(C->At);
    }
  }

  bool hasOtherCause(Analysis &Unit, const Copy &C) const {
    if (!isEnabled("cuda-memcpy-direction"))
      return false;
    const std::optional<DirectionFault> Fault =
        findDirectionFault(Unit.queries(), C);
    return (Fault && wants(Fault->Level)) ||
           findOwnAddress(C, nullptr, Unit.trace(), Unit.AST);
  }

  bool checkCopy(Queries &Ask, const Copy &C, SizeReader &Sizes) {
    const std::optional<Overrun> Past = findCopyOverrun(Ask, C);
    if (Past && wants(Past->Level)) {
      if (!(Past->FromOverflow && isEnabled("cuda-index-overflow")) &&
          isFirstAt(C.At))
        reportOverrun(C, *Past);
      return true;
    }
    const CopySpelling Text = Sizes.read(C);
    const std::optional<UnitFault> Fault = findUnitFault(Ask, C, Text);
    if (Fault && isFirstAt(C.At))
      reportUnit(C, *Fault, Text);
    return Fault.has_value();
  }

  void reportOverrun(const Copy &C, const Overrun &Past) {
    const bool Writes = Past.Side == &C.To;
    if (Past.Memory)
      report(C.At,
             "'%0' %select{reads|writes}1 bytes %2 to %3 of %4, which has %5%6")
          << C.Function->Name << Writes << toString(Past.Start)
          << toString(Past.End - 1) << quoted(*Past.Memory)
          << counted(Past.Limit, "byte") << when(Past.Inputs, Past.Witness);
    else
      report(C.At, "'%0' has rows of %1, but the pitch of its "
                   "%select{source|destination}2 is %3%4")
          << C.Function->Name << counted(Past.End, "byte") << Writes
          << counted(Past.Limit, "byte") << when(Past.Inputs, Past.Witness);
    noteCalls(C);
    if (Past.Memory)
      noteAllocation(*Past.Memory, Past.Witness);
    noteExcuse(Past.Level);
    note(C.At, "%select{give the width and the pitch in bytes|limit the size "
               "to what is left of the buffer, or allocate more}0")
        << (Past.Memory != nullptr);
  }

  void reportUnit(const Copy &C, const UnitFault &Fault,
                  const CopySpelling &Text) {
    using Sort = UnitFault::Sort;
    const bool IsDestination = Fault.Side == &C.To;
    const CopySpelling::Element &Element = IsDestination ? Text.To : Text.From;
    std::string Cause = "a count of elements";
    if (Fault.Kind == Sort::UnequalElements)
      Cause = "for elements of type '" +
              (IsDestination ? Text.From : Text.To).Name + "'";
    else if (Fault.Kind != Sort::Elements)
      Cause =
          "from '" + Text.Measures.front().Text +
          (Fault.Kind == Sort::PointerSize ? "', the size of a pointer" : "'");
    report(C.At, "the %select{size|width}0 given to '%1' is %2, %3, but %4 "
                 "holds '%5' of %6 each%7")
        << !C.Rows->isConstant(1) << C.Function->Name
        << counted(Fault.Bytes, "byte") << Cause
        << (Fault.Memory    ? quoted(*Fault.Memory)
            : IsDestination ? "the destination"
                            : "the source")
        << Element.Name << counted(Element.Bytes, "byte")
        << when(Fault.Inputs, Fault.Witness);
    noteCalls(C);
    if (Fault.Memory)
      noteAllocation(*Fault.Memory, Fault.Witness);
    if (Fault.Kind == Sort::UnequalElements)
      note(C.At, "a copy does not convert; give both buffers the same type");
    else
      note(C.At, "give the count of elements times 'sizeof(%0)'")
          << Element.Name;
  }
};

} // namespace

CUDA_LINT_CHECK(MemcpySizeCheck)

} // namespace cudalint
