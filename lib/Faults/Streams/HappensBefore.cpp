//===- HappensBefore.cpp - The order that streams and events give to work -===//

#include "Faults/Streams/HappensBefore.h"

namespace cudalint {

static const Region *handleOf(Trace &Record, Term Pointer, const Event &E) {
  const Region *R = Pointer ? Record.regionOf(Pointer, E.When) : nullptr;
  return R && R->In == Space::Handle ? R : nullptr;
}

StreamId streamOf(Trace &Record, Term Stream, const Event &E) {
  using Kind = StreamId::Sort;
  if (const Region *Handle = handleOf(Record, Stream, E))
    return {Kind::Created, Handle, Handle->Device};
  Stream = Stream ? withoutCasts(Stream) : Record.Terms.constant(0);
  if (Stream->isConstant(0))
    return {Record.PerThreadStreams ? Kind::PerThread : Kind::Legacy, nullptr,
            E.Device};
  if (Stream->isConstant(StreamLegacy))
    return {Kind::Legacy, nullptr, E.Device};
  if (Stream->isConstant(StreamPerThread))
    return {Kind::PerThread, nullptr, E.Device};
  return {Kind::Unknown};
}

namespace {

class StepMaker {
public:
  StepMaker(Trace &Record, const EntryPoint &Entry)
      : Record(Record), Entry(Entry) {
    llvm::DenseSet<Term> Used;
    llvm::DenseSet<const clang::Stmt *> Heeded;
    for (const StatusUse *Use : Entry.all<StatusUse>())
      if (!Use->Discards)
        Used.insert(Use->Symbol);
    for (const Status *S : Entry.all<Status>())
      if (S->Name.ends_with("Query"))
        (Used.contains(S->Symbol) ? Heeded : IgnoredQueries).insert(S->At);
    for (const clang::Stmt *Call : Heeded)
      IgnoredQueries.erase(Call);
  }

  std::optional<StreamStep> make(unsigned Order) {
    if (const auto *S = Entry.at<Status>(Order))
      return ofCall(*S);
    if (const auto *A = Entry.at<Access>(Order))
      // With volatile accesses, host and device talk to each other on purpose.
      return StreamStep{A->Volatile ? Sort::AwaitAll : Sort::Touch, A, {}};
    if (const auto *L = Entry.at<Launch>(Order))
      return StreamStep{Sort::Work, L, streamOf(L->Stream, *L)};
    if (const auto *C = Entry.at<Copy>(Order))
      return ofCopy(*C);
    if (const auto *Call = Entry.at<LibraryCall>(Order))
      return StreamStep{Call->Waits && !Call->IsDeferred && !Call->ReplayedAt
                            ? Sort::AwaitedWork
                            : Sort::Work,
                        Call, streamOf(Call->Stream, *Call)};
    if (const auto *R = Entry.at<Registration>(Order); R && R->Ends)
      return StreamStep{Sort::AwaitAll, R, {}};
    if (const auto *R = Entry.at<Release>(Order))
      return ofRelease(*R);
    if (const auto *O = Entry.at<Ordering>(Order))
      return ofOrdering(*O);
    if (const auto *Call = Entry.at<UnseenCall>(Order))
      return StreamStep{Sort::AwaitAll, Call, {}};
    return std::nullopt;
  }

private:
  using Sort = StreamStep::Sort;

  StreamId streamOf(Term Stream, const Event &E) {
    return cudalint::streamOf(Record, Stream, E);
  }

  bool all(const Copy &C, const Copy::Side &Side,
           llvm::function_ref<bool(const Region &)> Is) {
    return !Side.Pointer ||
           llvm::all_of(Record.targets(Side.Pointer, C.When),
                        [&](const Target &To) {
                          return To.Memory->In == Space::Null || Is(*To.Memory);
                        });
  }

  /// A plain copy or fill returns early only within device memory. An
  /// asynchronous one waits if it goes to pageable memory or from host to host.
  bool isAwaited(const Copy &C) {
    auto OnDevice = [](const Region &R) { return isDeviceOnly(R.In); };
    auto OffHost = [](const Region &R) {
      return isDeviceOnly(R.In) || R.In == Space::Managed;
    };
    auto Locked = [](const Region &R) {
      return R.In == Space::Pinned || R.Registered;
    };
    auto Says = [&](CopyDirection Kind) {
      return C.Direction && C.Direction->isConstant(unsigned(Kind));
    };
    if (!C.Stream)
      return !all(C, C.To, OnDevice) || !all(C, C.From, OnDevice);
    if (!C.From.Pointer || all(C, C.To, OffHost) ||
        Says(CopyDirection::HostToDevice) ||
        Says(CopyDirection::DeviceToDevice))
      return false;
    return !all(C, C.To, Locked) ||
           !(all(C, C.From, OffHost) || Says(CopyDirection::DeviceToHost));
  }

  StreamStep ofCopy(const Copy &C) {
    auto IsHere = [&](const Region &R) {
      return R.In != Space::DeviceHeap ||
             isSameDevice(R.Device, C.Device) == true;
    };
    // A plain copy between GPUs, or on another, is ordered with all their work.
    const bool Crosses =
        !C.Stream && (C.Function->Name == "cudaMemcpyPeer" ||
                      !all(C, C.To, IsHere) || !all(C, C.From, IsHere));
    // An upload returns once pageable memory has been copied to a staging
    // buffer.
    const bool IsStaged =
        !C.Stream && C.From.Pointer &&
        all(C, C.To, [](const Region &R) { return isDeviceOnly(R.In); }) &&
        all(C, C.From,
            [](const Region &R) { return isPageable(R.In) && !R.Registered; });
    return {IsStaged                                         ? Sort::StagedWork
            : !C.IsDeferred && !C.ReplayedAt && isAwaited(C) ? Sort::AwaitedWork
                                                             : Sort::Work,
            &C,
            Crosses ? StreamId{StreamId::Sort::Unknown}
                    : streamOf(C.Stream, C)};
  }

  std::optional<StreamStep> ofCall(const Status &S) {
    if (S.Function || neverWaits(S.Name))
      return std::nullopt;
    return StreamStep{Sort::AwaitAll, &S, {}};
  }

  std::optional<StreamStep> ofRelease(const Release &R) {
    if (R.Stream)
      return StreamStep{Sort::Work, &R, streamOf(R.Stream, R)};
    if (R.By == Allocator::Malloc || R.By == Allocator::New ||
        R.Pointer->isConstant(0))
      return std::nullopt;
    const Region *Memory = Record.regionOf(R.Pointer, R.When);
    return StreamStep{
        Memory && Memory->StreamOrdered ? Sort::Touch : Sort::AwaitAll, &R, {}};
  }

  std::optional<StreamStep> ofOrdering(const Ordering &O) {
    if (IgnoredQueries.contains(O.At))
      return std::nullopt;
    Sort Kind = Sort::AwaitAll;
    if (O.Does == Effect::RecordEvent)
      Kind = Sort::Record;
    else if (O.Does == Effect::WaitForEvent)
      Kind = Sort::Wait;
    else if (O.Does == Effect::Allocate)
      Kind = Sort::Work;
    else if (O.Does == Effect::Synchronize && (O.Marker || O.Stream))
      Kind = O.Marker ? Sort::AwaitEvent : Sort::AwaitStream;
    else if (O.Does == Effect::Synchronize)
      Kind = Sort::AwaitDevice;
    return StreamStep{Kind, &O, streamOf(O.Stream, O),
                      handleOf(Record, O.Marker, O)};
  }

  Trace &Record;
  const EntryPoint &Entry;
  llvm::DenseSet<const clang::Stmt *> IgnoredQueries;
};

} // namespace

std::vector<StreamStep> stepsOf(Trace &Record, const EntryPoint &Entry,
                                bool Deferred) {
  std::vector<StreamStep> Steps;
  StepMaker Maker(Record, Entry);
  for (unsigned Order = 0; Order < Entry.Events.size(); ++Order)
    if (const std::optional<StreamStep> S = Maker.make(Order);
        S && S->By->IsDeferred == Deferred)
      Steps.push_back(*S);
  return Steps;
}

/// Whether waiting for Stream may mean waiting for the work.
bool Successors::holds(const StreamId &Stream) const {
  return Stream.is(StreamId::Sort::Unknown) ||
         llvm::any_of(Streams, [&](const StreamId &S) {
           return S.mayBe(Stream) || S.is(StreamId::Sort::Unknown) ||
                  (Stream.is(StreamId::Sort::Legacy) && S.isBlocking() &&
                   S.mayShareDevice(Stream));
         });
}

/// Whether what is put into Stream now may have to wait for the work.
bool Successors::follows(const StreamId &Stream) const {
  return holds(Stream) ||
         (Stream.isBlocking() && llvm::any_of(Streams, [&](const StreamId &S) {
            return S.is(StreamId::Sort::Legacy) && S.mayShareDevice(Stream);
          }));
}

bool Successors::follows(const Region *Marker) const {
  return Marker ? Markers.contains(Marker) || Markers.contains(nullptr)
                : !Markers.empty();
}

void Successors::add(const StreamId &Stream) {
  if (llvm::none_of(Streams, [&](const StreamId &S) {
        return S.mayBe(Stream) && S.Device == Stream.Device;
      }))
    Streams.push_back(Stream);
}

void Successors::advance(const StreamStep &S, bool Sure) {
  using Sort = StreamStep::Sort;
  switch (S.Kind) {
  case Sort::Touch:
    break;
  case Sort::Work:
    if (follows(S.Stream))
      add(S.Stream);
    break;
  case Sort::StagedWork:
  case Sort::AwaitedWork:
    Finished |= follows(S.Stream);
    break;
  case Sort::AwaitStream:
    Finished |= holds(S.Stream);
    break;
  case Sort::AwaitEvent:
    Finished |= follows(S.Marker);
    break;
  case Sort::AwaitDevice:
    Finished |= llvm::any_of(Streams, [&](const StreamId &Own) {
      return Own.mayShareDevice(S.Stream);
    });
    break;
  case Sort::AwaitAll:
    Finished = true;
    break;
  case Sort::Record:
    if (follows(S.Stream)) {
      add(S.Stream);
      Markers.insert(S.Marker);
    } else if (Sure && S.Marker) {
      Markers.erase(S.Marker);
    }
    break;
  case Sort::Wait:
    if (follows(S.Marker) || follows(S.Stream))
      add(S.Stream);
    break;
  }
}

} // namespace cudalint
