//===- Events.h - What the analysed program was seen to do ----------------===//

#ifndef CUDALINT_TRACE_EVENTS_H
#define CUDALINT_TRACE_EVENTS_H

#include "Symbolic/Path.h"
#include "Trace/Region.h"
#include "Trace/Version.h"
#include <variant>

namespace clang {
class FunctionDecl;
class ParmVarDecl;
class Stmt;
} // namespace clang

namespace cudalint {

/// A call that was under way.
struct CallSite {
  const CallSite *Parent;
  const clang::Stmt *Call;
  const clang::FunctionDecl *Callee;
};

struct Event {
  const clang::Stmt *At = nullptr;
  const CallSite *Within = nullptr;
  /// A kernel's paths start afresh: the host's is on the launch.
  Path When = nullptr;
  /// The index among the events of its entry point or kernel run.
  unsigned Order = 0;
  /// On the host, the number of the current GPU.
  Term Device = nullptr;
  /// The work goes into a graph, and does not run here.
  bool IsDeferred = false;
  /// The `cudaGraphLaunch` that runs it, if it is a graph's work.
  const clang::Stmt *ReplayedAt = nullptr;
};

/// The same number for the events at one place in the source, reached through
/// the same calls, in every turn and instantiation.
uint64_t placeKey(const Event &E);

/// Whether two numbers of GPUs are the same; nothing if that is not known.
std::optional<bool> isSameDevice(Term A, Term B);

enum class Mode : uint8_t { Read, Write, Atomic };

struct Access : Event {
  const Region *Memory;
  Term Offset;
  int64_t Bytes;
  Mode How;
  /// What a write stores, where that is a scalar.
  Term Value = nullptr;
  /// The pointer had other values on other paths.
  bool OneOfSeveral = false;
  /// The library function that makes the access for the user.
  const clang::FunctionDecl *Through = nullptr;

  bool Volatile = false;
  /// It is atomic only among the threads of one block.
  bool IsBlockScoped = false;
  /// The terms of what it loads have this number or a higher one.
  uint32_t FirstTerm = 0;
  /// It loads one scalar, whose uses the run follows.
  bool IsPlainLoad = false;

  bool writes() const { return How != Mode::Read; }
};

/// The host reads what may have come from the device, or hands it to a caller.
struct HostRead : Event {
  const Region *Memory;
  const Version *Contents;
  /// Null if the whole region is handed over.
  Term Offset = nullptr;
  int64_t Bytes = 0;
};

/// An opaque value that a kernel's loop leaves is computed from another in each
/// iteration.
struct Flow : Event {
  Term From, Into;
};

/// An operation in a narrow integer type, or an implicit conversion to one.
struct Arithmetic : Event {
  Term Result;
};

/// A conversion of a narrow result to 64 bits.
struct Widening : Event {
  Term Operand;
};

/// A branch in a kernel.
struct Guard : Event {
  Term Condition;
};

enum class Scope : uint8_t {
  Warp,
  Block,
  Cluster,
  Grid,
  /// Something unmodelled that may order threads: a fence, assembly, a call.
  Unknown,
  /// Iterations of a loop that are not in the trace lie here.
  Gap,
};

struct Barrier : Event {
  Scope Among;
  /// The lanes that a warp operation names; null if they are not known.
  Term Mask = nullptr;
  llvm::StringRef Name;
  /// The threads in each group, for the tiles of cooperative groups.
  int64_t Width = 0;
  enum class Sort : uint8_t {
    /// Orders what comes before it against what comes after.
    Whole,
    /// The two halves of a split barrier. What comes before the arrival is
    /// ordered against what comes after the wait.
    Arrive,
    Wait,
    /// Threads meet, as for a shuffle, and no memory is ordered.
    Exchange,
  } Does = Sort::Whole;
  /// What a lane gives to a shuffle or a ballot, and what it gets.
  Term Given = nullptr, Result = nullptr;
  /// The lane that a shuffle takes its result from.
  Term Source = nullptr;
};

/// Something is not followed that may touch memory or, on the host, make more
/// launches. The event's path says when.
struct Unmodelled : Event {
  /// Words for it, such as "a call of 'helper'".
  llvm::StringRef What;
  /// It is only more iterations of a loop, which touch the same buffers.
  bool IsWrapAround = false;
};

/// A kernel's `assert` fails. The event's path says when.
struct FailedAssertion : Event {};

/// A thread returns from the kernel, or traps.
struct ThreadExit : Event {
  bool Traps;
};

struct Release : Event {
  Term Pointer;
  Allocator By;
  llvm::StringRef Name;
  /// Set if the release is ordered in a stream.
  Term Stream = nullptr;
};

/// Host memory is registered with the runtime, or ceases to be.
struct Registration : Event {
  Term Pointer;
  bool Ends;
};

struct Copy : Event {
  struct Side {
    /// Null for the source of a fill.
    Term Pointer = nullptr;
    Term Pitch = nullptr;
    /// The argument, where it stands in the call.
    const clang::Expr *Argument = nullptr;
  };
  const RuntimeFunction *Function;
  Side To, From;
  /// The bytes in a row, and the rows; one row in a plain copy.
  Term Bytes = nullptr, Rows = nullptr;
  Term Direction = nullptr;
  /// Null for a copy that is not asynchronous.
  Term Stream = nullptr;
};

/// Work that cuBLAS or another library does on the device.
struct LibraryCall : Event {
  /// Whose memory an operand must be in.
  enum class Side : uint8_t { Device, Host, Either };
  struct Operand {
    Term Pointer;
    /// Rows rows of Bytes, Pitch apart; one row if there is no pitch.
    Term Bytes, Rows = nullptr, Pitch = nullptr;
    bool Reads = false, Writes = false;
    /// It may leave some of those bytes alone, as it does half a triangle.
    bool IsSparse = false;
    Side On = Side::Device;
    const clang::Expr *Argument = nullptr;
    /// Why it must be there, where the manual makes that depend on a setting.
    llvm::StringRef Because = "";
    const Version *Contents = nullptr;
  };
  /// One of the library's own rules.
  struct Rule {
    Term Holds;
    /// Completes "the call fails, since", with `{0}` and `{1}` for the values.
    std::string Breach;
    std::array<Term, 2> Values = {};
    std::string Advice = {};
    /// An earlier call that the rule speaks of.
    const clang::Stmt *Earlier = nullptr;
  };
  llvm::StringRef Name;
  Term Stream = nullptr;
  /// The call returns only when its work is done.
  bool Waits = false;
  std::vector<Operand> Operands = {};
  std::vector<Rule> Rules = {};
  /// The call that made the plan or the handle which it uses.
  const clang::Stmt *Planned = nullptr;
};

/// The capture of a stream begins or ends, or a call breaks it.
struct Capture : Event {
  enum class Sort : uint8_t {
    Begin,
    End,
    /// The legacy default stream cannot be captured.
    OfLegacyStream,
    /// A wait for captured work, or for the whole device.
    Waits,
    /// Work in the legacy stream would have to wait for the captured one.
    UsesLegacyStream,
    /// A captured stream waits for an event from outside of the capture.
    CrossesCapture,
    /// A call that only the relaxed mode allows.
    Unsafe,
  } Does;
  llvm::StringRef Name;
  /// The stream that the capture began in, and the order of that event.
  Term Stream = nullptr;
  unsigned Began = 0;
};

/// A symbol function is given something other than a device variable.
struct BadSymbol : Event {
  const Region *Given;
};

using Extents = std::array<Term, 3>;

struct Shape {
  Extents Grid, Block;
  Term SharedBytes;
  std::optional<Extents> Cluster = std::nullopt;
};

struct KernelRun;

struct Launch : Event {
  struct Argument {
    const clang::ParmVarDecl *Parameter;
    /// Null where the arguments come in an array.
    const clang::Expr *Written;
    /// The scalars that it consists of.
    llvm::SmallVector<Term, 1> Values;
    /// Where each lies in an object.
    llvm::SmallVector<int32_t, 0> Offsets = {};
  };
  /// Null if the kernel is not known.
  const clang::FunctionDecl *Kernel = nullptr;
  /// Null if the kernel's body is not in view.
  const KernelRun *Run = nullptr;
  Shape Size;
  /// It is in a loop that goes on only if something has failed.
  bool IsRetried = false;
  /// The block that the launch names, where `__block_size__` overrules it.
  std::optional<Extents> NamedBlock;
  Term Stream = nullptr;
  /// What the launching function returns; null for `<<<>>>`.
  Term Status = nullptr;
  std::vector<Argument> Arguments;
  /// No launch is in view: this one stands for any.
  bool Assumed = false;
  /// The run that makes this launch, if it is made from the device.
  const KernelRun *Parent = nullptr;

  /// See Trace::Isolate. The stand-ins are the inputs for what the host
  /// computes.
  bool IsIsolated = false;
  llvm::SmallVector<Term, 0> StandIns;

  /// It is a node that was added to a graph by hand.
  bool IsNode = false;
  /// What the buffers that the kernel reads hold when it starts.
  llvm::SmallVector<std::pair<const Region *, const Version *>, 0> Contents;

  const Version *contentsOf(const Region &Memory) const;
  /// The extents of the grid and the block, and the arguments' scalars.
  llvm::SmallVector<Term> values() const;
};

/// A runtime function returns its status.
struct Status : Event {
  Term Symbol;
  /// Null for a function that is not in the table.
  const RuntimeFunction *Function;
  llvm::StringRef Name;

  bool does(Effect What) const { return Function && Function->Does == What; }
};

struct StatusUse : Event {
  Term Symbol;
  /// The use is only a cast to void.
  bool Discards;
};

/// An operation that orders asynchronous work.
struct Ordering : Event {
  Effect Does;
  Term Stream = nullptr, Marker = nullptr;
};

struct KernelAttribute : Event {
  /// Null if the kernel is not known.
  const clang::FunctionDecl *Kernel;
  Term Attribute, Value;
  /// The number of the GPU that it is set for.
  Term ForDevice;
};

/// The host calls one of the user's functions whose body is not followed.
struct UnseenCall : Event {
  /// Null for a call through a pointer.
  const clang::FunctionDecl *Callee;
  /// The body is in view, but a bound on the work was hit.
  bool Skipped;
};

/// The entry point returns, or the program exits with success.
struct Finish : Event {};

using AnyEvent = std::variant<Access, Arithmetic, Widening, Guard, Barrier,
                              Unmodelled, FailedAssertion, ThreadExit, Release,
                              Registration, Copy, BadSymbol, Launch, Status,
                              StatusUse, Ordering, KernelAttribute, UnseenCall,
                              Finish, HostRead, Flow, LibraryCall, Capture>;

} // namespace cudalint

#endif // CUDALINT_TRACE_EVENTS_H
