//===- CaptureFaults.cpp - Calls that break the capture of a stream -------===//

#include "Faults/Streams/CaptureFaults.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Streams/HappensBefore.h"

namespace cudalint {

static const Event *findUnjoined(Queries &Ask, const EntryPoint &Entry,
                                 const Capture &End) {
  std::vector<StreamStep> Steps = stepsOf(Ask.Record, Entry, /*Deferred=*/true);
  llvm::erase_if(Steps, [&](const StreamStep &S) {
    return S.By->Order < End.Began || S.By->Order > End.Order ||
           excludes(S.By->When, End.When);
  });
  const StreamStep Last{StreamStep::Sort::Work, &End,
                        streamOf(Ask.Record, End.Stream, End)};
  for (const auto [Index, Work] : llvm::enumerate(Steps)) {
    if (Work.Kind != StreamStep::Sort::Work)
      continue;
    Successors After(Work);
    for (const StreamStep &S : llvm::drop_begin(Steps, Index + 1))
      After.advance(S, begins(S.By->When, End.When));
    if (!After.includes(Last))
      return Work.By;
  }
  return nullptr;
}

std::vector<CaptureFault> findCaptureFaults(Queries &Ask) {
  std::vector<CaptureFault> Faults;
  const Budget Work(Ask, "questions about captures");
  for (const EntryPoint &Entry : Ask.Record.Entries) {
    llvm::DenseSet<unsigned> Broken;
    for (const Capture *C : Entry.all<Capture>()) {
      const Capture *Begin = Entry.at<Capture>(C->Began);
      if (C->Does == Capture::Sort::Begin || !Begin ||
          Broken.contains(C->Began))
        continue;
      const Event *Unjoined = C->Does == Capture::Sort::End
                                  ? findUnjoined(Ask, Entry, *C)
                                  : nullptr;
      const Path When = Unjoined ? Unjoined->When : C->When;
      if ((C->Does == Capture::Sort::End && !Unjoined) ||
          !canMeet(Ask, Begin->When, When))
        continue;
      // The branch may ask whether a capture is under way, or test a flag for
      // it.
      const bool NeedsFlag = llvm::any_of(
          conditionsOf(When, commonStart(When, Begin->When)), [&](Term T) {
            return T->has(mark::Input | mark::Choice) &&
                   !T->has(mark::Iteration) &&
                   decidedBy(Begin->When, T) != true &&
                   (T->has(mark::Choice) ||
                    !(T->is(Op::Not) ? T->Ops[0] : T)->is(Op::Less));
          });
      Faults.push_back({C, Begin,
                        decideOnPaths(Ask, Begin->When, When, NeedsFlag),
                        Unjoined});
      if (Faults.back().Level.isCertain())
        Broken.insert(C->Began);
    }
  }
  return Faults;
}

} // namespace cudalint
