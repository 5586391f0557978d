//===- LaunchSample.cpp - A launch with values for its inputs -------------===//

#include "Checks/FixIts/LaunchSample.h"
#include "Checks/FixIts/Usage.h"
#include "Faults/Launch/CeilDiv.h"

namespace cudalint {

static llvm::SmallVector<Term> allOf(llvm::SmallVector<Term> Shape, Path When,
                                     llvm::ArrayRef<Term> Conditions) {
  llvm::append_range(Shape, conditionsOf(When));
  llvm::append_range(Shape, Conditions);
  return Shape;
}

bool LaunchSample::someThread(Path When,
                              llvm::ArrayRef<Term> Conditions) const {
  return bool(Solver.find(allOf(Shape, When, Conditions), Inputs));
}

bool LaunchSample::noThread(Path When, llvm::ArrayRef<Term> Conditions) const {
  return Solver.refute(allOf(Shape, When, Conditions), Inputs);
}

Term LaunchSample::overruns(const Access &A) const {
  Term Size = A.Memory->Size;
  if (!Size || !Inputs.value(Size) || A.Offset->has(mark::Opaque))
    return nullptr;
  return Terms.less(Size, Terms.plus(A.Offset, A.Bytes));
}

std::optional<std::pair<Wide, Wide>>
LaunchSample::division(unsigned Axis) const {
  const std::optional<Quotient> Q =
      asQuotient(Terms, Site.Size.Grid[Axis], Inputs);
  const std::optional<Wide> Size = Q ? Inputs.value(Q->Size) : std::nullopt,
                            By = Q ? Inputs.value(Q->Divisor) : std::nullopt;
  if (!Size || !By || *By <= 0)
    return std::nullopt;
  return std::pair(*Size, *By);
}

bool holdsInEverySample(Analysis &Unit, const Launch &L,
                        llvm::function_ref<bool(const LaunchSample &)> Holds) {
  if (!L.Run || L.Run->Truncated || L.Assumed)
    return false;
  Queries &Ask = Unit.queries();
  const llvm::ArrayRef<Scenario> Samples = Ask.scenarios(L);
  return !Samples.empty() && llvm::all_of(Samples, [&](const Scenario &S) {
    return Holds({L, S.FixedInputs, Ask.Terms, Usage::of(Unit).Solver,
                  Ask.withinShape(*L.Run)});
  });
}

bool follows(Term T, uint32_t Coordinates) {
  bool Found = false;
  walk(T, Coordinates, [&](Term Part) {
    Found |= Part->is(Op::Symbol);
    return !Part->is(Op::Opaque);
  });
  return Found;
}

} // namespace cudalint
