//===- DroppedStatuses.cpp - Runtime calls that may fail unnoticed --------===//

#include "Faults/DroppedStatuses.h"
#include "Faults/HostPaths.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

namespace {

/// The beginnings of the names of the functions whose status matters.
constexpr llvm::StringLiteral Watched[] = {
    "cudaMalloc",
    "cudaHostAlloc",
    "cudaHostRegister",
    "cudaMemcpy",
    "cudaMemset",
    "cudaDeviceSynchronize",
    "cudaThreadSynchronize",
    "cudaStreamSynchronize",
    "cudaEventSynchronize",
    "cudaStreamWaitEvent",
    "cudaFuncSet",
    "cudaDeviceSet",
    "cudaStreamSetAttribute",
    "cudaMemPoolSetAttribute",
};

class StatusWalk {
public:
  StatusWalk(const EntryPoint &Entry,
             llvm::function_ref<bool(const UnseenCall &)> IsCheck)
      : Entry(Entry), IsCheck(IsCheck) {
    for (const StatusUse *Use : Entry.all<StatusUse>())
      (Use->Discards ? Discarded : Used).insert(Use->Symbol);
  }

  bool isDropped(const Status &S) const {
    return !Used.contains(S.Symbol) && !Discarded.contains(S.Symbol) &&
           !isPickedUp(S);
  }

private:
  static bool does(const Status &S, Effect E) {
    return S.Function && S.Function->Does == E;
  }

  /// The runtime keeps an error until cudaGetLastError clears it. Other calls
  /// do not return it, except that a kernel's failure, which is what a
  /// synchronisation reports, also fails each later wait or copy.
  bool isPickedUp(const Status &S) const {
    for (unsigned Order = S.Order + 1; Order < Entry.Events.size(); ++Order) {
      if (const auto *Call = Entry.at<UnseenCall>(Order))
        if ((Call->Skipped || IsCheck(*Call)) && !excludes(Call->When, S.When))
          return true;
      const auto *Later = Entry.at<Status>(Order);
      if (!Later)
        continue;
      const bool Reports =
          does(*Later, Effect::GetLastError) ||
          does(*Later, Effect::PeekLastError) ||
          (does(S, Effect::Synchronize) &&
           (does(*Later, Effect::Synchronize) || does(*Later, Effect::Copy)));
      if (Reports && Used.contains(Later->Symbol) &&
          !excludes(Later->When, S.When))
        return true;
      if (does(*Later, Effect::GetLastError) && !does(S, Effect::Synchronize) &&
          commonStart(Later->When, S.When) == Later->When)
        return false;
    }
    return Entry.HasCaller;
  }

  const EntryPoint &Entry;
  llvm::function_ref<bool(const UnseenCall &)> IsCheck;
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
      if (llvm::none_of(Watched, [&](llvm::StringRef Start) {
            return S->Name.starts_with(Start);
          }))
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
