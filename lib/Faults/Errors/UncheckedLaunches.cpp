//===- UncheckedLaunches.cpp - Launches whose error nobody reads ----------===//

#include "Faults/Errors/UncheckedLaunches.h"
#include "Faults/Judge/Judge.h"
#include "clang/AST/Stmt.h"

namespace cudalint {

namespace {

/// The questions about the launches of one entry point.
class LastError {
public:
  LastError(Queries &Ask, const EntryPoint &Entry, LaunchCheckRules Rules)
      : Ask(Ask), Terms(Ask.Terms), Entry(Entry), Ends(Entry.all<Finish>()) {
    for (const StatusUse *Use : Entry.all<StatusUse>())
      if (!Use->Discards)
        Uses[Use->Symbol].push_back(Use);
    for (size_t I = 0; I < Entry.Events.size(); ++I) {
      const auto *Call = Entry.at<UnseenCall>(I);
      const auto *S = Entry.at<Status>(I);
      if (Call && Rules.Checks(*Call))
        Reads.push_back({Call, nullptr});
      else if (S && (S->does(Effect::GetLastError) ||
                     S->does(Effect::PeekLastError)))
        Reads.push_back({S, S});
      else if (S && (S->does(Effect::Synchronize) || S->does(Effect::Copy)) &&
               Uses.contains(S->Symbol))
        Waits.push_back(S);
    }
  }

  std::optional<UncheckedLaunch> judge(const Launch &L, Budget &Work) {
    UncheckedLaunch Fault{&Entry, &L};
    Term Checked = whenChecked(L, Fault, Work);
    if (Checked->isTrue() ||
        (Checked->isFalse() ? isDead(L, Work) : !canMiss(L, Checked, Work))) {
      if (!Checked->isFalse() && !Work.isSpent())
        CheckedOnce.insert(L.At->getBeginLoc());
      return std::nullopt;
    }
    const auto *Wait = llvm::partition_point(
        Waits, [&](const Status *S) { return S->Order < L.Order; });
    if (Wait != Waits.end() && !whenReached(**Wait, L)->isFalse())
      Fault.Mistaken = *Wait;
    return Fault;
  }

  /// The places of the launches that were found checked.
  llvm::DenseSet<clang::SourceLocation> CheckedOnce;

private:
  struct Read {
    const Event *Where;
    /// Null for an unseen call that checks.
    const Status *Result;
  };

  /// When E happens, given that L does. A later loop is taken to run, and to
  /// have a turn on which any condition inside it holds.
  Term whenReached(const Event &E, const Launch &L) {
    const Path Start = commonStart(E.When, L.When);
    // Reading a path is work like the search's, at about this rate.
    constexpr uint64_t StepsPerCondition = 4;
    if (E.When)
      Ask.Solver.Work.Steps +=
          StepsPerCondition * (E.When->Depth - (Start ? Start->Depth : 0));
    Path Outside = E.When;
    llvm::SmallVector<Term> Counts;
    for (Path P = E.When; P != Start; P = P->Parent)
      if (P->Iteration) {
        Outside = P->Parent;
        if (Term Bound = P->Iteration->Info->Bound)
          Counts.append(symbolsOf(Bound));
      }
    auto IsAboutLoop = [&](Term Condition) {
      return Condition->has(mark::Iteration) ||
             llvm::any_of(Counts, [&](Term Count) {
               return contains(Condition, Count);
             });
    };
    Term All = Terms.boolean(true);
    for (Term Condition : conjunctsOf(Terms, conditionsOf(Outside, Start)))
      if (const std::optional<bool> Holds = decidedBy(L.When, Condition))
        All = Terms.both(All, Terms.boolean(*Holds));
      else if (!IsAboutLoop(Condition))
        All = Terms.both(All, Condition);
    return All;
  }

  Term whenUsed(Term Symbol, const Launch &L) {
    Term Any = Terms.boolean(false);
    for (const StatusUse *Use : Uses.lookup(Symbol))
      Any = Terms.either(Any, whenReached(*Use, L));
    return Any;
  }

  Term whenChecked(const Launch &L, UncheckedLaunch &Fault, Budget &Work) {
    Term Checked = L.Status ? whenUsed(L.Status, L) : Terms.boolean(false);
    Term Pending = Terms.boolean(true);
    const auto *Next = llvm::partition_point(
        Reads, [&](const Read &R) { return R.Where->Order < L.Order; });
    for (; Next != Reads.end() && !Checked->isTrue() && !Pending->isFalse();
         ++Next) {
      if (Work.isSpent())
        return Terms.boolean(true);
      Term Reached = whenReached(*Next->Where, L);
      if (Reached->isFalse())
        continue;
      const Status *S = Next->Result;
      Term Used = S ? Terms.both(Reached, whenUsed(S->Symbol, L)) : Reached;
      Checked = Terms.either(Checked, Terms.both(Pending, Used));
      const bool Clears = S && S->does(Effect::GetLastError);
      if (Clears && Used != Reached)
        Pending = Terms.both(Pending, Terms.negate(Reached));
      if (Clears && Used->isFalse() && !Fault.Cleared)
        Fault.Cleared = S;
      if (!Used->isFalse() && !Fault.Bypassed)
        Fault.Bypassed = S;
    }
    return Checked;
  }

  bool isDead(const Launch &L, Budget &Work) {
    return L.When && !Work.isSpent() && Ask.Solver.refute(conditionsOf(L.When));
  }

  bool canMiss(const Launch &L, Term Checked, Budget &Work) {
    return llvm::any_of(Ends, [&](const Finish *End) {
      return End->Order > L.Order && !Work.isSpent() &&
             Ask.findOnHost({L.When, End->When}, Terms.negate(Checked));
    });
  }

  Queries &Ask;
  TermPool &Terms;
  const EntryPoint &Entry;
  std::vector<const Finish *> Ends;
  llvm::SmallVector<Read> Reads;
  llvm::SmallVector<const Status *> Waits;
  llvm::DenseMap<Term, llvm::SmallVector<const StatusUse *, 1>> Uses;
};

} // namespace

void findUncheckedLaunches(
    Queries &Ask, LaunchCheckRules Rules,
    llvm::function_ref<void(const UncheckedLaunch &)> Report) {
  constexpr uint64_t PerLaunch = 300'000, PerUnit = 2'000'000;
  Budget Work(Ask, "search for unchecked launches", PerLaunch, PerUnit);
  for (const EntryPoint &Entry : Ask.Record.Entries) {
    if (Entry.HasCaller)
      continue;
    LastError Question(Ask, Entry, Rules);
    std::vector<UncheckedLaunch> Faults;
    for (const Launch *L : Entry.all<Launch>()) {
      if (L->Assumed || L->Parent || L->ReplayedAt || L->IsNode ||
          Rules.Skips(Entry, *L) ||
          (!Rules.IsAcrossFiles &&
           llvm::any_of(Faults, [&](const UncheckedLaunch &Known) {
             return Known.Site->At == L->At;
           })))
        continue;
      Work.startLaunch();
      if (const std::optional<UncheckedLaunch> Fault = Question.judge(*L, Work))
        Faults.push_back(*Fault);
    }
    for (UncheckedLaunch &Fault : Faults) {
      const Valuation Any;
      Counterexample C{Obligation::Kind::Status, Any};
      C.IsCheckedAtTimes =
          Rules.IsAcrossFiles &&
          (Fault.Bypassed ||
           Question.CheckedOnce.contains(Fault.Site->At->getBeginLoc()));
      Fault.Level = decide(Ask, C);
      Report(Fault);
    }
  }
}

} // namespace cudalint
