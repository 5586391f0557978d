//===- Placement.cpp - The stream and the device of work ------------------===//

#include "Faults/Core/HostPaths.h"
#include "Faults/Core/MemoryUses.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Streams/HappensBefore.h"
#include "Faults/Torch/TensorFaults.h"

namespace cudalint {

using Sort = StreamStep::Sort;

std::vector<const EntryPoint *> extensionEntries(Queries &Ask) {
  std::vector<const EntryPoint *> Entries;
  for (const EntryPoint &Entry : Ask.Record.Entries)
    if (Entry.Torch && Entry.Torch->FirstDevice && !Entry.HasCaller)
      Entries.push_back(&Entry);
  return Entries;
}

llvm::SmallVector<const Region *>
tensorsUsedAt(Queries &Ask, const EntryPoint &Entry, unsigned Order) {
  llvm::SmallSetVector<const Region *, 4> Used;
  for (const MemoryUse &Use : Ask.shared<MemoryUses>().of(Entry, Order))
    if (Use.Site || !Use.Touch)
      Used.insert(Use.Memory);
  if (const auto *L = Entry.at<Launch>(Order))
    for (Term Value : L->values())
      for (const Target &To : isPointer(Value)
                                  ? Ask.Record.targets(Value, L->When)
                                  : llvm::SmallVector<Target, 1>())
        Used.insert(To.Memory);
  Used.remove_if(
      [](const Region *R) { return !R->Tensor || isPageable(R->In); });
  return llvm::to_vector_of<const Region *>(Used);
}

Decision judgeTensor(Queries &Ask, bool HasUnseenHelper) {
  const Valuation Any;
  Counterexample C{Obligation::Kind::Tensor, Any};
  C.HasUnseenHelper = HasUnseenHelper;
  return decide(Ask, C);
}

static bool mayBeCurrent(Queries &Ask, const TorchFacts &Facts,
                         const StreamStep &S) {
  return S.Stream.is(StreamId::Sort::Unknown) ||
         llvm::any_of(Facts.MadeCurrent, [&](Term Stream) {
           return streamOf(Ask.Record, Stream, *S.By).mayBe(S.Stream);
         });
}

/// Whether Step makes one of two streams wait for the other, or the host for
/// the one that comes first. Own is the stream that is not the current one.
static bool links(const EntryPoint &Entry, const StreamStep &Step,
                  const StreamId &Own, bool IsFork) {
  const auto *Order = Entry.at<Ordering>(Step.By->Order);
  const bool IsOwn =
      Step.Stream.Kind == Own.Kind && Step.Stream.Handle == Own.Handle;
  switch (Step.Kind) {
  case Sort::Wait:
    return IsOwn == IsFork;
  case Sort::AwaitStream:
  case Sort::AwaitedWork:
    return IsOwn != IsFork;
  case Sort::AwaitEvent:
  case Sort::AwaitDevice:
    return Order;
  default:
    return false;
  }
}

std::vector<TensorFault> findWrongStreams(Queries &Ask) {
  std::vector<TensorFault> Faults;
  for (const EntryPoint *Entry : extensionEntries(Ask)) {
    const std::vector<StreamStep> Steps = stepsOf(Ask.Record, *Entry);
    TensorFault Fault{Entry};
    bool HasSideStreamsOnly = true;
    for (const auto [Index, S] : llvm::enumerate(Steps)) {
      const auto *L = Entry->at<Launch>(S.By->Order);
      if (S.Kind < Sort::Work || S.Kind > Sort::AwaitedWork ||
          S.By->ReplayedAt || (L && L->Parent) ||
          mayBeCurrent(Ask, *Entry->Torch, S) ||
          tensorsUsedAt(Ask, *Entry, S.By->Order).empty())
        continue;
      auto IsLinked = [&, &S = S](llvm::ArrayRef<StreamStep> Within,
                                  bool IsFork) {
        return llvm::any_of(Within, [&](const StreamStep &Other) {
          return links(*Entry, Other, S.Stream, IsFork) &&
                 !excludes(Other.By->When, S.By->When);
        });
      };
      if ((IsLinked(llvm::ArrayRef(Steps).take_front(Index), true) &&
           IsLinked(llvm::ArrayRef(Steps).drop_front(Index), false)) ||
          !canMeet(Ask, S.By->When, nullptr))
        continue;
      Fault.Work.push_back(S.By);
      HasSideStreamsOnly &= S.Stream.is(StreamId::Sort::Created);
    }
    Fault.Level = judgeTensor(Ask, HasSideStreamsOnly &&
                                       !Entry->all<UnseenCall>().empty());
    if (!Fault.Work.empty())
      Faults.push_back(std::move(Fault));
  }
  return Faults;
}

std::vector<TensorFault> findMissingGuards(Queries &Ask) {
  std::vector<TensorFault> Faults;
  for (const EntryPoint *Entry : extensionEntries(Ask)) {
    const TorchFacts &Facts = *Entry->Torch;
    TensorFault Fault{Entry};
    for (const Launch *L : Entry->all<Launch>()) {
      if (L->Device != Facts.FirstDevice || L->Parent ||
          llvm::any_of(conditionsOf(L->When), [&](Term Test) {
            return contains(Test, Facts.FirstDevice);
          }))
        continue;
      for (const Region *R : tensorsUsedAt(Ask, *Entry, L->Order))
        if (const auto *Given = Facts.Given.find(R->Tensor->Device);
            Given != Facts.Given.end() && !llvm::is_contained(Fault.Work, L)) {
          Fault.Work.push_back(L);
          Fault.OnDevice = Fault.OnDevice ? Fault.OnDevice : &Given->second;
        }
    }
    if (Fault.Work.empty())
      continue;
    Fault.Level = judgeTensor(
        Ask,
        llvm::any_of(Entry->all<UnseenCall>(), [&](const UnseenCall *Call) {
          return Call->Order < Fault.Work.front()->Order;
        }));
    Faults.push_back(std::move(Fault));
  }
  return Faults;
}

} // namespace cudalint
