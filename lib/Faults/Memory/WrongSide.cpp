//===- WrongSide.cpp - Memory that is used from the wrong side ------------===//

#include "Faults/Memory/WrongSide.h"
#include "Faults/Core/HostPaths.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

namespace {

/// Keeps one fault for each key, and a certain one rather than a possible one.
template <typename Key> class FirstFaults {
public:
  void ask(const Key &K, const MemoryUse &Use,
           llvm::function_ref<std::optional<Tier>()> Judge) {
    constexpr unsigned MaxQuestions = 8;
    State &S = States[K];
    if ((S.Index && Faults[*S.Index].Level == Tier::Certain) ||
        ++S.Questions > MaxQuestions)
      return;
    const std::optional<Tier> Level = Judge();
    if (Level && !S.Index) {
      S.Index = Faults.size();
      Faults.push_back({&Use, *Level});
    } else if (Level == Tier::Certain) {
      Faults[*S.Index] = {&Use, *Level};
    }
  }
  std::vector<SpaceFault> Faults;

private:
  struct State {
    std::optional<size_t> Index;
    unsigned Questions = 0;
  };
  std::map<Key, State> States;
};

} // namespace

/// Whether memory that is registered at some time may be so at the launch.
static bool mayBeRegistered(Trace &Record, const EntryPoint &Entry,
                            const MemoryUse &Use) {
  llvm::SmallPtrSet<Term, 2> Ranges;
  for (const Registration *R : Entry.all<Registration>()) {
    if (R->Order > Use.By->Order ||
        llvm::none_of(
            Record.targets(R->Pointer, R->When),
            [&](const Target &To) { return To.Memory == Use.Memory; }))
      continue;
    if (!R->Ends)
      Ranges.insert(R->Pointer);
    else if (begins(R->When, Use.When))
      Ranges.erase(R->Pointer);
  }
  // A later registration in a loop comes before the next iteration's launch.
  return !Ranges.empty() || llvm::any_of(conditionsOf(Use.When), [](Term T) {
    return T->has(mark::Iteration);
  });
}

static bool isOutOfReach(Trace &Record, const EntryPoint &Entry,
                         const MemoryUse &Use) {
  if (Use.Memory->In == Space::Null || Use.Memory->In == Space::Unset)
    return !Use.Touch->OneOfSeveral;
  return isPageable(Use.Memory->In) &&
         !(Use.Memory->Registered && mayBeRegistered(Record, Entry, Use));
}

/// How sure it is that the pointer of an access has this one of its values.
static std::optional<Tier> tierOfTarget(Queries &Ask, const Access &A,
                                        Path OnHost) {
  Term Condition =
      A.OneOfSeveral && A.When ? A.When->Condition : Ask.Terms.boolean(true);
  return Condition->has(mark::Coordinate | mark::PartlyOpaque)
             ? Tier::Certain
             : tierOfChoice(Ask, OnHost, Condition);
}

/// A null pointer often stands for an optional buffer, which data or another
/// argument switches off. Only the launch's own sizes may lead to it.
static bool mayBeOptional(Queries &Ask, const MemoryUse &Use,
                          const ThreadNeeds &Needs) {
  const InputSet &Sizes = Ask.makerFor(*Use.Site).sizeInputs();
  return Needs.NeedsData ||
         llvm::any_of(symbolsOf(Needs.Conditions, mark::Input | mark::Choice),
                      [&](Term Symbol) {
                        return !Sizes.contains(Symbol) &&
                               llvm::none_of(Use.Site->Size.Grid,
                                             [&](Term Extent) {
                                               return contains(Extent, Symbol);
                                             });
                      });
}

static std::optional<Tier> judgeInKernel(Queries &Ask, const MemoryUse &Use) {
  const ThreadNeeds Needs = Ask.shared<MemoryUses>().needsOf(Use);
  if (!Ask.findOnHost(Use.When, Needs.Conditions))
    return std::nullopt;
  if (Needs.NeedsFlag ||
      (Use.Memory->In == Space::Null && mayBeOptional(Ask, Use, Needs)))
    return Tier::Possible;
  return Use.Touch->OneOfSeveral ? tierOfTarget(Ask, *Use.Touch, Use.When)
                                 : Tier::Certain;
}

std::vector<SpaceFault> findHostMemoryInKernels(Queries &Ask) {
  FirstFaults<std::tuple<const clang::Stmt *, Space, clang::SourceLocation>>
      First;
  Budget Work(Ask, "host pointer questions");
  for (const EntryPoint &Entry : Ask.Record.Entries)
    for (const Launch *Site : Entry.all<Launch>()) {
      Work.startLaunch();
      for (const MemoryUse &Use :
           Ask.shared<MemoryUses>().of(Entry, Site->Order))
        if (!Site->Assumed && isOutOfReach(Ask.Record, Entry, Use) &&
            !Work.isSpent())
          First.ask({Site->At, Use.Memory->In, Use.Memory->Where}, Use,
                    [&] { return judgeInKernel(Ask, Use); });
    }
  return std::move(First.Faults);
}

std::vector<SpaceFault> findDeviceMemoryOnHost(Queries &Ask) {
  FirstFaults<std::tuple<const Region *, const CallSite *, bool>> First;
  Budget Work(Ask, "device pointer questions");
  for (const EntryPoint &Entry : Ask.Record.Entries) {
    Work.startLaunch();
    for (const Access *A : Entry.all<Access>())
      if (isDeviceOnly(A->Memory->In) && !Work.isSpent())
        First.ask({A->Memory, A->Within, A->writes()},
                  Ask.shared<MemoryUses>().of(Entry, A->Order).front(), [&] {
                    return tierOfTarget(
                        Ask, *A,
                        A->OneOfSeveral && A->When ? A->When->Parent : A->When);
                  });
  }
  return std::move(First.Faults);
}

} // namespace cudalint
