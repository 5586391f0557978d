//===- DataRanges.cpp - What a proof knows or asks of loaded data ---------===//

#include "Faults/Proofs/DataRanges.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Data/Counters.h"
#include "Faults/Data/StoredValues.h"
#include "Trace/Naming.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudalint {

llvm::SmallVector<Term> loadsDeciding(const Access &A) {
  llvm::SmallVector<Term> Loads = loadsIn(A.Offset), Values{A.Offset};
  // A test counts if it bounds a loop, or is of the same buffer's data.
  for (Term Condition : conditionsOf(A.When))
    if ((Condition->has(mark::Iteration) && A.Offset->has(mark::Iteration)) ||
        llvm::any_of(loadsIn(Condition), [&](Term Tested) {
          return llvm::any_of(Loads, [&](Term Load) {
            return Load->operands().back() == Tested->operands().back();
          });
        }))
      Values.push_back(Condition);
  return llvm::filter_to_vector<6>(loadsIn(Values),
                                   [](Term Load) { return !Load->Ty.Float; });
}

llvm::SmallVector<Term> factsAbout(Queries &Ask, const Launch &L,
                                   llvm::ArrayRef<Term> Loads) {
  constexpr size_t MaxLoads = 8;
  llvm::SmallVector<Term> Facts;
  for (const auto [Index, Load] : llvm::enumerate(Loads.take_front(MaxLoads))) {
    const Region &Source = *sourceOf(Ask.Record, Load);
    const Term *Same =
        llvm::find_if(Loads.take_front(Index), [&, Own = Load](Term Other) {
          return Other->Ty == Own->Ty && Other->Ops == Own->Ops;
        });
    if (const std::optional<Counter> Count = counterBehind(Ask, L, Load))
      Facts.push_back(factAbout(Ask, L, *Count, Load));
    else if (Same != Loads.begin() + Index && Source.In != Space::Unknown &&
             onlyReads(*L.Run, Source))
      Facts.push_back(Ask.Terms.equal(Load, *Same));
    else if (Term Fact = factAbout(Ask, L, Load); !Fact->isTrue())
      Facts.push_back(Fact);
  }
  return Facts;
}

llvm::SmallVector<Requirement> rangesFor(Queries &Ask, const Launch &L,
                                         const LaunchObligation &Open) {
  constexpr size_t MaxLimits = 4;
  TermPool &Terms = Ask.Terms;
  const auto &A = static_cast<const Access &>(*Open.At);
  const llvm::SmallVector<Term> Deciding = loadsDeciding(A);
  const Region *Source =
      Deciding.empty() ? nullptr : sourceOf(Ask.Record, Deciding.front());
  if (!Source || Source->In == Space::Shared || Source->Name.empty() ||
      !onlyReads(*L.Run, *Source))
    return {};
  // The elements of a structure are not all of one kind.
  const std::vector<const Access *> Accesses = L.Run->all<Access>();
  Term First = Deciding.front();
  if (llvm::any_of(Accesses, [&](const Access *B) {
        return B->Memory == Source && (B->Bytes != First->Ty.bytes() ||
                                       llvm::isa<clang::MemberExpr>(B->At));
      }))
    return {};
  llvm::SmallSetVector<Term, 8> Loads;
  for (const Access *B : Accesses)
    for (Term Load : loadsDeciding(*B))
      if (sourceOf(Ask.Record, Load) == Source)
        Loads.insert(Load);

  llvm::SmallSetVector<Term, MaxLimits> Limits;
  auto Offer = [&](Term Limit) {
    const std::string Text = Limit ? toString(Limit) : "?";
    if (Limits.size() < MaxLimits && !llvm::StringRef(Text).contains('?') &&
        !llvm::StringRef(Text).contains("...") &&
        !(Limit->isConstant() && Limit->value() < 2))
      Limits.insert(Terms.cast(Limit, I64));
  };
  Term Count = elementsIn(Terms, Open.Size, A.Bytes);
  Offer(Count && Count->is(Op::Max) ? Count->Ops[0] : Count);
  for (const Launch::Argument &Given : L.Arguments)
    if (Given.Parameter->getType()->isIntegerType() &&
        !Given.Values.front()->Ty.isBool())
      Offer(Given.Values.front());

  llvm::SmallVector<Requirement> Ranges;
  for (Term Limit : Limits)
    for (const bool Includes : {true, false}) {
      if (Includes && !A.Offset->has(mark::Iteration))
        continue;
      Term Holds = Terms.boolean(true);
      for (Term Load : Loads)
        Holds = Terms.all(
            {Holds, Terms.between(Load, 0, INT64_MAX),
             Terms.less(Terms.cast(Load, I64), Terms.plus(Limit, Includes))});
      Ranges.push_back(
          {Holds, "every element of " + nameInQuotes(*Source) + " is " +
                      (First->Ty.Signed ? "at least 0 and " : "") +
                      (Includes ? "at most " : "below ") + toString(Limit)});
    }
  return Ranges;
}

} // namespace cudalint
