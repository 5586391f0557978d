//===- DroppedStatuses.cpp - Runtime calls that may fail unnoticed --------===//

#include "Faults/Errors/DroppedStatuses.h"
#include "Faults/Core/HostPaths.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

namespace {

class StatusWalk {
public:
  StatusWalk(const EntryPoint &Entry,
             llvm::function_ref<bool(const UnseenCall &)> IsCheck)
      : Entry(Entry) {
    for (const StatusUse *Use : Entry.all<StatusUse>())
      (Use->Discards ? Discarded : Used).insert(Use->Symbol);
    for (unsigned Order = 0; Order < Entry.Events.size(); ++Order) {
      const auto *Call = Entry.at<UnseenCall>(Order);
      const auto *S = Entry.at<Status>(Order);
      if (Call ? Call->Skipped || IsCheck(*Call)
               : S && (Used.contains(S->Symbol) ||
                       S->does(Effect::GetLastError)))
        Readers.push_back(Order);
    }
  }

  bool isDropped(const Status &S) const {
    return !Used.contains(S.Symbol) && !Discarded.contains(S.Symbol) &&
           !isPickedUp(S);
  }

private:
  /// The runtime keeps an error until cudaGetLastError clears it. Other calls
  /// do not return it, except that a kernel's failure, which is what a
  /// synchronisation reports, also fails each later wait or copy.
  bool isPickedUp(const Status &S) const {
    for (const unsigned Order :
         llvm::make_range(llvm::upper_bound(Readers, S.Order), Readers.end())) {
      if (const auto *Call = Entry.at<UnseenCall>(Order))
        if (!excludes(Call->When, S.When))
          return true;
      const auto *Later = Entry.at<Status>(Order);
      if (!Later)
        continue;
      const bool Reports =
          Later->does(Effect::GetLastError) ||
          Later->does(Effect::PeekLastError) ||
          (S.does(Effect::Synchronize) &&
           (Later->does(Effect::Synchronize) || Later->does(Effect::Copy)));
      if (Reports && Used.contains(Later->Symbol) &&
          !excludes(Later->When, S.When))
        return true;
      if (Later->does(Effect::GetLastError) && !S.does(Effect::Synchronize) &&
          begins(Later->When, S.When))
        return false;
    }
    return Entry.HasCaller;
  }

  const EntryPoint &Entry;
  /// The events that may pick an error up or clear it, in order.
  std::vector<unsigned> Readers;
  llvm::DenseSet<Term> Used, Discarded;
};

} // namespace

std::vector<const Status *>
findDroppedStatuses(const Trace &Record,
                    llvm::function_ref<bool(const UnseenCall &)> IsCheck) {
  std::vector<const Status *> Dropped;
  for (const EntryPoint &Entry : Record.Entries) {
    const StatusWalk Walk(Entry, IsCheck);
    // A loop's last turn in the trace may leave its status to the next one, so
    // a call counts only if every turn drops it.
    llvm::MapVector<std::pair<const clang::Stmt *, const clang::Stmt *>,
                    const Status *>
        Calls;
    for (const Status *S : Entry.all<Status>()) {
      if (!statusMatters(S->Name))
        continue;
      const Status *&First =
          Calls.try_emplace({S->At, S->Within ? S->Within->Call : nullptr}, S)
              .first->second;
      if (First && !Walk.isDropped(*S))
        First = nullptr;
    }
    for (const auto &[Place, First] : Calls)
      if (First)
        Dropped.push_back(First);
  }
  return Dropped;
}

} // namespace cudalint
