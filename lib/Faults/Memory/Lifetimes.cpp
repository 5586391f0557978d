//===- Lifetimes.cpp - Memory that is released wrongly, or used after that ===//

#include "Faults/Memory/Lifetimes.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Judge/Judge.h"

namespace cudalint {

static bool isByRuntime(const Release &R) {
  return R.By == Allocator::Device || R.By == Allocator::Pinned;
}

static bool isFromRuntime(const Region &Memory) {
  return isDeviceOnly(Memory.In) || Memory.In == Space::Pinned ||
         Memory.In == Space::Managed;
}

static bool fits(const Release &R, const Region &Memory) {
  if (isPageable(Memory.In))
    return !isByRuntime(R);
  if (Memory.From == Allocator::Managed)
    return R.By == Allocator::Device && !R.Stream;
  return !isFromRuntime(Memory) || R.By == Memory.From;
}

namespace {

class LifetimeWalk {
public:
  LifetimeWalk(Queries &Ask, Budget &Work, std::vector<LifetimeFault> &Faults)
      : Ask(Ask), Work(Work), Faults(Faults) {}

  void run(const EntryPoint &Entry) {
    for (unsigned Order = 0; Order < Entry.Events.size(); ++Order) {
      if (const auto *R = Entry.at<Release>(Order))
        release(*R);
      else if (!Ends.empty())
        for (const MemoryUse &Use : Ask.shared<MemoryUses>().of(Entry, Order))
          use(Use);
    }
  }

private:
  using Sort = LifetimeFault::Sort;
  struct End {
    const Release *By;
    Path When;
  };

  void add(const LifetimeFault &Fault) {
    if (Fault.Level.isCertain() ? Settled.insert(Fault.Memory).second
                                : Doubted.insert(Fault.Memory).second)
      Faults.push_back(Fault);
  }

  bool isOpen(const Region *Memory) {
    return !Settled.contains(Memory) && !Work.isSpent();
  }

  void release(const Release &R) {
    llvm::SmallVector<Target, 1> Targets =
        Ask.Record.targets(R.Pointer, R.When);
    llvm::erase_if(Targets,
                   [](const Target &T) { return T.Memory->In == Space::Null; });
    const bool NoneFits = llvm::none_of(
        Targets, [&](const Target &T) { return fits(R, *T.Memory); });
    for (const Target &To : Targets) {
      const Region &Memory = *To.Memory;
      const bool IsKnown = isPageable(Memory.In) || isFromRuntime(Memory);
      if ((!IsKnown && Memory.In != Space::Unknown) || !isOpen(&Memory))
        continue;
      const bool IsInner = isFromRuntime(Memory) && To.Offset->isConstant() &&
                           To.Offset->value() != 0;
      if (!fits(R, Memory) || IsInner) {
        if (const Path Picks = narrowed(Ask.Record, nullptr, To.When);
            canMeet(Ask, Picks, R.When))
          add({fits(R, Memory) ? Sort::InnerPointer : Sort::WrongFunction,
               decideOnPaths(Ask,
                             NoneFits || Targets.size() == 1 ? R.When : Picks,
                             R.When),
               &Memory, &R});
      } else if (To.Offset->isConstant(0)) {
        end(Memory, {&R, narrowed(Ask.Record, R.When, To.When)});
      }
    }
  }

  void end(const Region &Memory, const End &Now) {
    constexpr size_t MaxEnds = 8;
    llvm::SmallVector<End, 1> &Before = Ends[&Memory];
    for (const End &Earlier : Before)
      if (isFromRuntime(Memory) || isByRuntime(*Now.By) ||
          isByRuntime(*Earlier.By))
        if (canMeet(Ask, Earlier.When, Now.When))
          add({Sort::SecondRelease, decideOnPaths(Ask, Earlier.When, Now.When),
               &Memory, Now.By, nullptr, Earlier.By});
    if (Before.size() < MaxEnds)
      Before.push_back(Now);
  }

  void use(const MemoryUse &Use) {
    const auto Before = Ends.find(Use.Memory);
    if (Before == Ends.end())
      return;
    for (const End &Earlier : Before->second)
      if (isOpen(Use.Memory) && !excludes(Earlier.When, Use.When))
        if (const std::optional<Decision> Level = examine(Earlier, Use))
          add({Sort::UseAfterRelease, *Level, Use.Memory, nullptr, &Use,
               Earlier.By});
  }

  std::optional<Decision> examine(const End &Earlier, const MemoryUse &Use) {
    if (!Use.Site)
      return canMeet(Ask, Earlier.When, Use.When)
                 ? std::optional(decideOnPaths(Ask, Earlier.When, Use.When))
                 : std::nullopt;
    const ThreadNeeds Needs = Ask.shared<MemoryUses>().needsOf(Use);
    if (!Ask.findOnHost({Earlier.When, Use.When}, Needs.Conditions))
      return std::nullopt;
    // The host's part of the kernel's conditions picks among pointers.
    Path When = Use.When;
    for (Term Condition : Needs.Conditions)
      if (!Condition->has(mark::Coordinate | mark::Iteration))
        When = narrowed(Ask.Record, When, Condition);
    return canMeet(Ask, Earlier.When, When)
               ? std::optional(
                     decideOnPaths(Ask, Earlier.When, When, Needs.NeedsFlag))
               : std::nullopt;
  }

  Queries &Ask;
  Budget &Work;
  std::vector<LifetimeFault> &Faults;
  llvm::DenseMap<const Region *, llvm::SmallVector<End, 1>> Ends;
  llvm::DenseSet<const Region *> Settled, Doubted;
};

} // namespace

std::vector<LifetimeFault> findLifetimeFaults(Queries &Ask) {
  std::vector<LifetimeFault> Faults;
  Budget Work(Ask, "lifetime questions");
  for (const EntryPoint &Entry : Ask.Record.Entries) {
    Work.startLaunch();
    LifetimeWalk(Ask, Work, Faults).run(Entry);
  }
  llvm::DenseSet<const Region *> Certain;
  for (const LifetimeFault &Fault : Faults)
    if (Fault.Level.isCertain())
      Certain.insert(Fault.Memory);
  llvm::erase_if(Faults, [&](const LifetimeFault &Fault) {
    return !Fault.Level.isCertain() && Certain.contains(Fault.Memory);
  });
  return Faults;
}

} // namespace cudalint
