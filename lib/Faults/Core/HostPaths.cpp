//===- HostPaths.cpp - Whether things on the host happen in one run -------===//

#include "Faults/Core/HostPaths.h"

namespace cudalint {

Path narrowed(Trace &Record, Path P, Term Condition) {
  return Condition->isTrue() ? P : Record.extend(P, Condition);
}

bool excludes(Path A, Path B) {
  const Path Start = commonStart(A, B);
  for (; A != Start; A = A->Parent)
    if (decidedBy(B, A->Condition) == false)
      return true;
  return false;
}

bool canMeet(Queries &Ask, Path First, Path Second) {
  return !excludes(First, Second) && Ask.findOnHost({First, Second});
}

std::optional<llvm::SmallVector<Term>>
pinInputs(Queries &Ask, llvm::ArrayRef<Path> Paths,
          llvm::ArrayRef<Term> Conditions, const InputSet &Inputs,
          llvm::ArrayRef<Wide> Wanted) {
  llvm::SmallVector<Term> Ordinary(Conditions), FixedInputs;
  if (Inputs.empty())
    return FixedInputs;
  for (Term Input : Inputs)
    Ordinary.push_back(Ask.Terms.between(Input, 1, OrdinarySize));
  Preference Prefer;
  Prefer.Input = [&](Term Input) {
    const size_t Index = llvm::find(Inputs, Input) - Inputs.begin();
    return Index == Inputs.size() ? 1
                                  : Wanted[std::min(Index, Wanted.size() - 1)];
  };
  const Answer Found = Ask.findOnHost(Paths, Ordinary, Prefer);
  if (!Found)
    return std::nullopt;
  for (Term Input : Inputs)
    FixedInputs.push_back(
        Ask.Terms.is(Input, Found.Witness.value(Input).value_or(1)));
  return FixedInputs;
}

} // namespace cudalint
