//===- HappensBefore.h - The order that streams and events give to work ---===//

#ifndef CUDALINT_FAULTS_STREAMS_HAPPENSBEFORE_H
#define CUDALINT_FAULTS_STREAMS_HAPPENSBEFORE_H

#include "Faults/Core/Queries.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

struct StreamId {
  enum class Sort { Host, Legacy, PerThread, Created, Unknown };
  Sort Kind = Sort::Host;
  const Region *Handle = nullptr;
  /// The GPU that it belongs to.
  Term Device = nullptr;

  bool is(Sort S) const { return Kind == S; }
  /// Whether the stream and the legacy default stream wait for each other.
  bool isBlocking() const {
    return is(Sort::PerThread) || (is(Sort::Created) && !Handle->NonBlocking);
  }
  bool mayShareDevice(const StreamId &O) const {
    return isSameDevice(Device, O.Device) != false;
  }
  bool mayBe(const StreamId &O) const {
    return Kind == O.Kind && Handle == O.Handle && mayShareDevice(O);
  }
};

/// What one event of the host means for the order.
struct StreamStep {
  enum class Sort {
    /// The host touches memory itself, or frees it without waiting.
    Touch,
    /// Work goes into Stream; the host goes on, or waits until it is done.
    Work,
    /// The host waits for the stream's earlier work, but not for this.
    StagedWork,
    AwaitedWork,
    AwaitStream,
    AwaitEvent,
    /// The host waits for the GPU of Stream.
    AwaitDevice,
    /// The host waits for every GPU, or does what is not followed.
    AwaitAll,
    Record,
    Wait,
  };
  Sort Kind;
  const Event *By;
  StreamId Stream;
  /// The event; null if it is not known.
  const Region *Marker = nullptr;
};

StreamId streamOf(Trace &Record, Term Stream, const Event &E);
/// Those that run, or else those that go into graphs.
std::vector<StreamStep> stepsOf(Trace &Record, const EntryPoint &Entry,
                                bool Deferred = false);

/// Everything that may come after one piece of work.
class Successors {
public:
  explicit Successors(const StreamStep &Work) : Streams{Work.Stream} {}

  /// Takes in the next step. One that is not Sure may add order, never remove
  /// it.
  void advance(const StreamStep &S, bool Sure);
  /// Whether the work is over when S, the next step, touches memory.
  bool includes(const StreamStep &S) const {
    return Finished ||
           (!S.Stream.is(StreamId::Sort::Host) && follows(S.Stream));
  }
  bool isFinished() const { return Finished; }

private:
  bool holds(const StreamId &Stream) const;
  bool follows(const StreamId &Stream) const;
  bool follows(const Region *Marker) const;
  void add(const StreamId &Stream);

  llvm::SmallVector<StreamId> Streams;
  /// Null stands for an event that is not known.
  llvm::SmallPtrSet<const Region *, 4> Markers;
  bool Finished = false;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_STREAMS_HAPPENSBEFORE_H
