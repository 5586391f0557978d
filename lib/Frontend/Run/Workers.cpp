//===- Workers.cpp - Runs jobs in processes of their own ------------------===//

#include "Frontend/Run/Workers.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace cudalint {
namespace {

struct Worker {
  size_t Index;
  pid_t Process;
  int Pipe;
  std::string Text;
};

} // namespace

static constexpr int OutOfStackStatus = 98, OutOfMemoryStatus = 99;

/// Clang recurses as deep as an expression is long.
static constexpr unsigned StackBytes = 256 << 20;

static void lowerLimit(int Resource, rlim_t Value) {
  rlimit Limit;
  if (getrlimit(Resource, &Limit) == 0 && Value < Limit.rlim_cur) {
    Limit.rlim_cur = Value;
    setrlimit(Resource, &Limit);
  }
}

static void applyLimits(const WorkerLimits &Limits) {
  lowerLimit(RLIMIT_CORE, 0);
  if (Limits.CpuSeconds)
    lowerLimit(RLIMIT_CPU, Limits.CpuSeconds);
  // AddressSanitizer reserves terabytes.
  if (Limits.Megabytes && !LLVM_ADDRESS_SANITIZER_BUILD)
    lowerLimit(RLIMIT_DATA, (rlim_t(Limits.Megabytes) << 20) + StackBytes);
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
}

/// Makes an overflow of this thread's stack an exit status, since the input
/// causes it. Any other fault still ends the process with its signal.
static void watchStack() {
  static const auto End = uintptr_t(__builtin_frame_address(0)) - StackBytes;
  static char Spare[1 << 16];
  const stack_t ForHandler = {Spare, 0, sizeof(Spare)};
  sigaltstack(&ForHandler, nullptr);
  struct sigaction Action = {};
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  Action.sa_sigaction = [](int Signal, siginfo_t *Fault, void *) {
    if (AbsoluteDifference(uintptr_t(Fault->si_addr), End) < (1 << 20))
      _exit(OutOfStackStatus);
    raise(Signal);
  };
  sigaction(SIGSEGV, &Action, nullptr);
}

/// glibc would give the job's thread a heap that grows a page at a time. Huge
/// pages for its first part save a parse about a twelfth of its time.
static void prepareHeap([[maybe_unused]] const WorkerLimits &Limits) {
  mallopt(M_ARENA_MAX, 1);
  constexpr unsigned Step = 8 << 20, MostHugeMegabytes = 256;
  const unsigned Huge =
      std::min(MostHugeMegabytes, Limits.Megabytes ? Limits.Megabytes / 2 : ~0U)
      << 20;
  mallopt(M_MMAP_THRESHOLD, Step);
  mallopt(M_TRIM_THRESHOLD, int(Huge + 2 * Step));
  mallopt(M_TOP_PAD, int(Huge));
  auto *Old = static_cast<char *>(sbrk(0));
  void *volatile Grows = std::malloc(Step / 2);
  madvise(Old + offsetToAlignedAddr(Old, Align(2 << 20)), Huge, MADV_HUGEPAGE);
  std::free(Grows);
  mallopt(M_TOP_PAD, Step);
}

[[noreturn]] static void work(function_ref<std::string()> Job, int Pipe) {
  std::string Text;
  llvm::thread Deep(std::optional<unsigned>(StackBytes), [&] {
    // AddressSanitizer has a handler that says more.
    if (!LLVM_ADDRESS_SANITIZER_BUILD)
      watchStack();
    Text = Job();
  });
  Deep.join();
  raw_fd_ostream(Pipe, /*shouldClose=*/true) << Text;
  // The buffers and destructors of this process are the parent's.
  _exit(0);
}

static Expected<Worker> start(size_t Index, const WorkerLimits &Limits,
                              function_ref<std::string(size_t)> Job) {
  auto Failure = [] {
    return createStringError("cannot start a process: " + sys::StrError());
  };
  int Ends[2];
  if (pipe(Ends) != 0)
    return Failure();
  pid_t Parent = getpid();
  pid_t Process = fork();
  if (Process < 0) {
    Error Why = Failure();
    close(Ends[0]);
    close(Ends[1]);
    return Why;
  }
  if (Process == 0) {
    // However the parent ends, no worker outlives it.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != Parent)
      _exit(1);
    close(Ends[0]);
    applyLimits(Limits);
    prepareHeap(Limits);
    work([&] { return Job(Index); }, Ends[1]);
  }
  close(Ends[1]);
  return Worker{Index, Process, Ends[0], ""};
}

static Expected<std::string> finish(Worker &Ended, const WorkerLimits &Limits) {
  close(Ended.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Ended.Process, &Status, 0);
  int Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
  if (!Signal && WEXITSTATUS(Status) == 0)
    return std::move(Ended.Text);
  if (!Signal && WEXITSTATUS(Status) == OutOfMemoryStatus)
    return createStringError(
        "it ran out of memory (--max-memory=" + Twine(Limits.Megabytes) + ")");
  if (!Signal && WEXITSTATUS(Status) == OutOfStackStatus)
    return createStringError("its code is nested too deeply for a stack of " +
                             Twine(StackBytes >> 20) + " MB");
  if (Signal == SIGXCPU)
    return createStringError(
        "it ran out of time (--timeout=" + Twine(Limits.CpuSeconds) + ")");
  if (Signal == SIGKILL)
    return createStringError("it was killed, perhaps for lack of memory");
  return createStringError(
      "the analysis crashed (" +
      (Signal ? strsignal(Signal)
              : "status " + std::to_string(WEXITSTATUS(Status))) +
      "); please report this with the file, its compile command and the "
      "output of --version");
}

/// Reads what a worker has sent, and tells whether more may come.
static bool receive(Worker &From) {
  char Buffer[1 << 16];
  ssize_t Size =
      sys::RetryAfterSignal(-1, read, From.Pipe, &Buffer[0], sizeof(Buffer));
  if (Size > 0)
    From.Text.append(Buffer, Size);
  return Size > 0;
}

void runWorkers(size_t Count, const WorkerLimits &Limits,
                function_ref<std::string(size_t)> Job,
                function_ref<void(size_t, Expected<std::string>)> Done) {
  // A caller that ignores this signal would take the workers' statuses away.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < std::max(Limits.Jobs, 1U)) {
      if (Expected<Worker> Started = start(Next, Limits, Job))
        Running.push_back(std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &Each : Running)
      Pipes.push_back({Each.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), /*timeout=*/-1);
    for (size_t At = Pipes.size(); At-- > 0;) {
      if (!Pipes[At].revents || receive(Running[At]))
        continue;
      Done(Running[At].Index, finish(Running[At], Limits));
      Running.erase(Running.begin() + At);
    }
  }
}

} // namespace cudalint
