//===- CopyBounds.cpp - Copies and fills that pass the end of a buffer ----===//

#include "Faults/Memory/CopyBounds.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Judge/Judge.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

namespace {

/// Whether End can pass Limit.
class OverrunQuestion {
public:
  OverrunQuestion(Queries &Ask, const Copy &C, Term When, Term Start, Term End,
                  Term Limit)
      : Ask(Ask), Terms(Ask.Terms), C(C), When(When), Start(Start), End(End),
        Limit(Limit) {}

  std::optional<Overrun> answer() {
    Term Fails = Terms.less(Limit, End);
    if (End == Limit || Fails->isFalse() || Fails->has(mark::Opaque))
      return std::nullopt;
    Conditions = {When, Fails, Terms.isNonZero(C.Bytes),
                  Terms.isNonZero(C.Rows)};
    std::optional<Overrun> Found = withDefaults();
    if (!Found && !valueInputs({End, Limit}).empty())
      Found = withInputs();
    if (!Found)
      return std::nullopt;
    Counterexample Facts{Obligation::Kind::Copy, Found->Witness};
    Facts.FailsAlways = Always;
    Facts.Demand = {End};
    Facts.Supply = {Facts.Size = Limit};
    if (!When->isTrue())
      Facts.Together = {{narrowed(Ask.Record, nullptr, When), C.When}};
    Found->Level = decide(Ask, Facts);
    return Found;
  }

private:
  std::optional<Overrun> find(llvm::ArrayRef<Term> More) {
    llvm::SmallVector<Term> All(Conditions);
    llvm::append_range(All, More);
    Answer Found = Ask.findOnHost(C.When, All);
    if (!Found)
      return std::nullopt;
    Overrun Result;
    Result.Witness = std::move(Found.Witness);
    const Valuation &V = Result.Witness;
    Result.Start = V.range(Start).Lo;
    Result.End = V.range(End).Lo;
    Result.Limit = V.range(Limit).Hi;
    Result.Inputs = liveInputs({Limit, End}, V);
    Result.FromOverflow = End->has(mark::Wrapped) ||
                          Limit->has(mark::Wrapped) || overflows(End, V) ||
                          overflows(Limit, V);
    return Result;
  }

  std::optional<Overrun> withDefaults() {
    Term Default = Terms.both(isDefault(Terms, End), isDefault(Terms, Limit));
    return Default->isFalse() ? std::nullopt : find(Default);
  }

  /// Tries odd sizes, multiples in the other order, and equal ones.
  std::optional<Overrun> withInputs() {
    const InputSet Inputs = valueInputs({Limit, End});
    const llvm::SmallVector<Wide> Trials[] = {
        {1031, 263, 37, 7}, {272, 1072, 48, 16}, {256}};
    std::optional<Overrun> Found;
    for (llvm::ArrayRef<Wide> Wanted : Trials) {
      std::optional<llvm::SmallVector<Term>> FixedInputs =
          pinInputs(Ask, C.When, When, Inputs, Wanted);
      std::optional<Overrun> Trial =
          FixedInputs ? find(*FixedInputs) : std::nullopt;
      if (!Trial || Trial->FromOverflow || Trial->Limit <= 0 ||
          Trial->Start < 0)
        Always = false;
      else if (!Found)
        Found = std::move(Trial);
    }
    return Found;
  }

  Queries &Ask;
  TermPool &Terms;
  const Copy &C;
  Term When, Start, End, Limit;
  llvm::SmallVector<Term> Conditions;
  /// No trial has passed.
  bool Always = true;
};

} // namespace

std::optional<Overrun> findCopyOverrun(Queries &Ask, const Copy &C) {
  TermPool &Terms = Ask.Terms;
  Term Bytes = Terms.cast(C.Bytes, I64);
  std::optional<Overrun> Best;
  auto Consider = [&](const Copy::Side &Side, const Target &To, Term End,
                      Term Limit) {
    if (Best && Best->Level.isCertain())
      return;
    std::optional<Overrun> Found =
        OverrunQuestion(Ask, C, To.When, To.Offset, End, Limit).answer();
    if (!Found || (Best && !Found->Level.isCertain()))
      return;
    Best = std::move(Found);
    Best->Side = &Side;
    Best->Memory = To.Memory;
  };
  for (const Copy::Side *Side : {&C.To, &C.From}) {
    if (!Side->Pointer)
      continue;
    Term Span = Bytes;
    if (Side->Pitch && !C.Rows->isConstant(1)) {
      Term Pitch = Terms.cast(Side->Pitch, I64);
      Consider(*Side, {nullptr, Terms.constant(0), Terms.boolean(true)}, Bytes,
               Pitch);
      Span = Terms.add(
          Terms.mul(Terms.plus(Terms.cast(C.Rows, I64), -1), Pitch), Bytes);
    }
    for (const Target &To : Ask.Record.targets(Side->Pointer, C.When))
      if (To.Memory->Size && To.Memory->In != Space::Shadow)
        Consider(*Side, To, Terms.add(To.Offset, Span), To.Memory->Size);
  }
  return Best;
}

} // namespace cudalint
