//===- Debounce.cpp - Starts on an edit without a pause -------------------===//
//
// After an edit, clangd waits for another one as long as its last parse took,
// which doubles the time to a finding, and it has no option for that. The
// linker sends the construction of its scheduler here. Edits that come during a
// parse are still taken together.
//
//===----------------------------------------------------------------------===//

#include <chrono>

namespace cudalint {

using Duration = std::chrono::steady_clock::duration;

/// The first members of clangd's TUScheduler::Options.
struct SchedulerOptions {
  unsigned Threads;
  bool KeepsPreamblesInMemory;
  Duration ShortestPause, LongestPause;
};

#define CONSTRUCT_SCHEDULER                                                    \
  "_ZN5clang6clangd11TUSchedulerC1ERKNS0_25GlobalCompilationDatabaseERKNS1_"   \
  "7OptionsESt10unique_ptrINS0_16ParsingCallbacksESt14default_deleteIS9_EE"

using Constructor = void(void *Scheduler, const void *Database,
                         SchedulerOptions &Options, void *Callbacks);
Constructor realScheduler asm("__real_" CONSTRUCT_SCHEDULER);
Constructor wrapScheduler asm("__wrap_" CONSTRUCT_SCHEDULER);

void wrapScheduler(void *Scheduler, const void *Database,
                   SchedulerOptions &Options, void *Callbacks) {
  using namespace std::chrono_literals;
  // clangd's defaults in these places show that the layout is the one above.
  if (Options.ShortestPause == 50ms && Options.LongestPause == 500ms)
    Options.ShortestPause = Options.LongestPause = 0ms;
  realScheduler(Scheduler, Database, Options, Callbacks);
}

} // namespace cudalint
