//===- WrongSide.cpp - Memory that is used from the wrong side ------------===//

#include "Faults/Memory/WrongSide.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Judge/Judge.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

namespace {

/// Keeps one fault for each key, and a certain one rather than a possible one.
template <typename Key> class FirstFaults {
public:
  void ask(const Key &K, const MemoryUse &Use,
           llvm::function_ref<std::optional<Decision>()> Examine) {
    constexpr unsigned MaxQuestions = 8;
    State &S = States[K];
    if ((S.Index && Faults[*S.Index].Level.isCertain()) ||
        ++S.Questions > MaxQuestions)
      return;
    const std::optional<Decision> Level = Examine();
    if (Level && !S.Index) {
      S.Index = Faults.size();
      Faults.push_back({&Use, *Level});
    } else if (Level && Level->isCertain()) {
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

/// The path on which the pointer of an access has this one of its values.
static Path whenPicked(Trace &Record, const Access &A) {
  const bool ByHost =
      A.OneOfSeveral && A.When &&
      !A.When->Condition->has(mark::Coordinate | mark::PartlyOpaque);
  return ByHost ? narrowed(Record, nullptr, A.When->Condition) : nullptr;
}

static std::optional<Decision> examineOnHost(Queries &Ask, const Access &A) {
  const Path Picks = whenPicked(Ask.Record, A),
             Before = A.OneOfSeveral && A.When ? A.When->Parent : A.When;
  return canMeet(Ask, Picks, Before)
             ? std::optional(decideOnPaths(Ask, Picks, Before))
             : std::nullopt;
}

static std::optional<Decision> examineInKernel(Queries &Ask,
                                               const MemoryUse &Use) {
  const ThreadNeeds Needs = Ask.shared<MemoryUses>().needsOf(Use);
  const Answer Found = Ask.findOnHost(Use.When, Needs.Conditions);
  if (!Found)
    return std::nullopt;
  Counterexample C{Obligation::Kind::Pointer, Found.Witness, Use.Site};
  C.Touch = Use.Touch;
  C.Guards = Needs.Conditions;
  C.NeedsFlag = Needs.NeedsFlag;
  C.Together = {{whenPicked(Ask.Record, *Use.Touch), Use.When}};
  return decide(Ask, C);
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
                    [&] { return examineInKernel(Ask, Use); });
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
                  Ask.shared<MemoryUses>().of(Entry, A->Order).front(),
                  [&] { return examineOnHost(Ask, *A); });
  }
  return std::move(First.Faults);
}

} // namespace cudalint
