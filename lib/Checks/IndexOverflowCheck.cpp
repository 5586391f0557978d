//===- IndexOverflowCheck.cpp - cuda-index-overflow -----------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/WideningFix.h"
#include "Faults/Overflow/OverflowFaults.h"

using namespace clang;

namespace cudalint {

namespace {

class IndexOverflowCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    OverflowFaults &Found = Unit.queries().shared<OverflowFaults>();
    std::multimap<Decision, const OverflowFault *> Faults;
    for (const SearchRange Range : {SearchRange::Ordinary, SearchRange::Any})
      if (Range == SearchRange::Ordinary || Strict)
        for (const OverflowFault &F : Found.of(Range))
          Faults.emplace(F.Level, &F);
    for (const OverflowFault *F : llvm::make_second_range(Faults))
      if (const Arithmetic &Place = placeToShow(*F, Unit.AST);
          wants(F->Level) && isFirstAt(Place.At)) {
        warn(*F, Place, Unit);
        explain(*F, Place);
      }
  }

  /// A size is computed for its allocation, whatever repeats it later.
  const Arithmetic &placeToShow(const OverflowFault &F,
                                const ASTContext &AST) const {
    if (F.Into.Kind == Sink::Sort::Size && F.Into.Memory->Origin)
      for (const Arithmetic *Place : F.Places)
        if (AST.getSourceManager().isWrittenInSameFile(
                placeOf(F.Into.Memory->Origin), placeOf(Place->At)) &&
            !AST.getSourceManager().isBeforeInTranslationUnit(
                placeOf(F.Into.Memory->Origin->getEndLoc()),
                placeOf(Place->At)))
          return *Place;
    return *F.Places.front();
  }

  static std::string victim(const Sink &To) {
    switch (To.Kind) {
    case Sink::Sort::Index:
      return "an index into " + quoted(*To.Memory);
    case Sink::Sort::Guard:
      return "a guard";
    case Sink::Sort::Size:
      return "the size of " + quoted(*To.Memory);
    case Sink::Sort::Shape:
      return "the shape of a launch";
    }
    llvm_unreachable("every sink has words");
  }

  void warn(const OverflowFault &F, const Arithmetic &Place,
            const Analysis &Unit) {
    const ASTContext &AST = Unit.AST;
    const std::string Text = sourceText(Place.At, AST);
    const auto Warning =
        report(Place.At, "%0 %select{reaches|can reach}1 %2, which does not "
                         "fit in '%3', and spoils %4")
        << (Text.empty() ? "this value" : "'" + Text + "'")
        << (!F.Level.isCertain()) << toString(F.Value)
        << typeName(F.Operation->Ty) << victim(F.Into);
    for (const Arithmetic *Same : F.Places)
      if (Unit.offersFixes())
        Warning << ArrayRef<FixItHint>(wideningFix(
            Same->At, Same->Within ? Same->Within->Callee : F.Function, AST));
  }

  void explain(const OverflowFault &F, const Arithmetic &Place) {
    noteCalls(Place);
    if (F.Site) {
      note(F.Into.Use->At, "%0 uses the wrong value here")
          << describeThread(*F.Site->Run, F.Witness);
      noteLaunch(*F.Site, F.Witness, F.Chosen);
    } else {

      note(F.Into.Use->At, "the wrong value takes effect here%0")
          << when(F.Chosen, F.Witness);
    }
    if (F.Into.Memory)
      noteAllocation(*F.Into.Memory, F.Witness);
    noteExcuse(F.Level, F.Site);
    note(Place.At, "%select{widen an operand to 64 bits, and keep the result "
                   "in a type as wide|keep the value in a wider type}0")
        << F.Operation->is(Op::Cast);
  }
};

} // namespace

CUDA_LINT_CHECK(IndexOverflowCheck)

} // namespace cudalint
