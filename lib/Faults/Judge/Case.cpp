//===- Case.cpp - What several rows ask about a counterexample ------------===//

#include "Faults/Judge/Excuses.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

/// The inputs in Values that the host's path leaves open.
static InputSet chosenIn(Queries &Ask, const Counterexample &C,
                         llvm::ArrayRef<Term> Values) {
  InputSet Inputs = liveInputs(Values, C.Witness);
  if (Inputs.empty() || !C.Site || Ask.makerFor(*C.Site).Relevant.empty())
    return Inputs;
  InputSet Open;
  for (const auto [Input, Range] : llvm::zip(
           Inputs, Ask.Solver.boundsOfEach(Inputs.getArrayRef(),
                                           Ask.makerFor(*C.Site).Relevant)))
    if (!Range.isPoint())
      Open.insert(Input);
  return Open;
}

Case::Case(Queries &Ask, const Counterexample &C)
    : Counterexample(C), Ask(Ask), Terms(Ask.Terms),
      Asked(chosenIn(Ask, C, Demand)), Tied(chosenIn(Ask, C, Supply)),
      OfSize(chosenIn(Ask, C, Size)) {
  if (!hasInputs())
    return;
  Asked.set_union(chosenIn(Ask, C, Guards));
  // `if (coarse > fine) return;` ties the two, and says that fine may be
  // larger.
  if (About == Obligation::Kind::Bounds)
    for (Term Test : Ask.makerFor(*Site).Relevant)
      if (Term Order = Test->is(Op::Not) ? Test->Ops[0] : Test;
          Order->is(Op::Less))
        if (Term Smaller = withoutCasts(Order->Ops[Order != Test]),
            Larger = withoutCasts(Order->Ops[Order == Test]);
            OfSize.contains(Smaller) && Asked.contains(Larger)) {
          Tied.insert(Larger);
          Asked.insert(Smaller);
        }
  // A block that nothing ties down is not chosen, since others are tried too.
  if (Setting && Setting->BlockIsFree) {
    Tied.set_union(Setting->BlockInputs);
    Asked.set_union(Setting->BlockInputs);
  }
}

InputSet Case::beyondShape(llvm::ArrayRef<Term> Values) const {
  InputSet Inputs = liveInputs(Values, Witness);
  Inputs.remove_if([&](Term T) {
    return Setting->GridInputs.contains(T) || Setting->BlockInputs.contains(T);
  });
  return Inputs;
}

bool Case::isSettledElsewhere(llvm::ArrayRef<Term> Values) const {
  for (const CallSite *Call = Site->Within; Call; Call = Call->Parent)
    if (Call->Callee->isMain())
      return false;
  return !Site->Assumed &&
         llvm::any_of(symbolsOf(Values, mark::Input), [](Term Input) {
           return Input->Info->From == Origin::Caller &&
                  !Input->Info->IsParameter;
         });
}

} // namespace cudalint
