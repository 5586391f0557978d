//===- WholeProgram.cpp - Analyses a plan, and the files it needs ---------===//

#include "Frontend/Program/WholeProgram.h"
#include "Frontend/Program/Neighbours.h"
#include "Frontend/Program/Reconcile.h"
#include "Frontend/Run/OutcomeCodec.h"
#include "Frontend/Run/Scheduler.h"
#include "Report/Merge.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

namespace {

class ProgramAnalysis {
public:
  ProgramAnalysis(const Plan &Planned, const AnalysisSettings &Settings,
                  const WorkerLimits &Limits,
                  function_ref<void(size_t, size_t)> Progress)
      : Planned(Planned), Settings(Settings), Limits(Limits),
        Progress(Progress) {}

  void index(ArrayRef<Unit> Batch, bool IsAsked);
  void indexNeighbours();
  std::vector<UnitOutcome> runAcrossFiles(const LinkGraph &Graph);
  FunctionFacts factsOf(const LinkGraph &Graph);

  std::vector<IndexedUnit> Units;
  /// The real paths of the files that a run or an index has failed to read.
  std::set<std::string> Unread;

private:
  std::vector<UnitOutcome> runEach(ArrayRef<LinkedRun> Runs, size_t Before);

  const Plan &Planned;
  const AnalysisSettings &Settings;
  const WorkerLimits &Limits;
  function_ref<void(size_t, size_t)> Progress;
  StringSet<> Taken;
};

} // namespace

void ProgramAnalysis::index(ArrayRef<Unit> Batch, bool IsAsked) {
  // Nobody sees the findings and launches of a neighbour. The one check left is
  // cheap, and turns the errors of a removed API into findings.
  AnalysisSettings Own = Settings;
  if (!IsAsked) {
    Own.Summary = {};
    Own.Given.Options.Checks = "-*,cuda-removed-api";
  }
  const size_t Before = Units.size();
  runUnits(
      Batch, Limits, [&](const Unit &Work) { return analyzeUnit(Work, Own); },
      [&](size_t Done, size_t Known) {
        Progress(Before + Done, Before + Known);
      },
      [&](const Unit &Work, const UnitOutcome &Outcome) {
        Units.push_back({Work, Outcome, IsAsked});
      });
  // They come as they end, and no result may depend on that.
  sort(drop_begin(Units, Before),
       [](const IndexedUnit &A, const IndexedUnit &B) {
         return std::tie(A.Work.File, A.Work.Flags.Arguments) <
                std::tie(B.Work.File, B.Work.Flags.Arguments);
       });
  for (const IndexedUnit &Each : drop_begin(Units, Before)) {
    Taken.insert(realPath(Each.Work.File));
    Taken.insert_range(Each.Outcome.Entered);
    if (!Each.Outcome.Result.Failure.empty())
      Unread.insert(realPath(Each.Work.File));
  }
}

void ProgramAnalysis::indexNeighbours() {
  std::set<std::tuple<bool, LinkKey, std::string>> Sought;
  while (true) {
    LinkGraph::OpenNames Open = LinkGraph(Units).openNames();
    for (std::vector<LinkName> *Names : {&Open.Called, &Open.Missing})
      erase_if(*Names, [&](const LinkName &Each) {
        return !Sought.emplace(Names == &Open.Called, Each.Key, Each.Header)
                    .second;
      });
    const std::vector<Unit> Found =
        Planned.Others->find(Open.Called, Open.Missing, Taken);
    if (Found.empty())
      return;
    index(Found, /*IsAsked=*/false);
  }
}

/// Consecutive runs that have units in common go together, and every worker
/// gets some.
static std::vector<ArrayRef<LinkedRun>> inBatches(ArrayRef<LinkedRun> Runs,
                                                  unsigned Jobs) {
  constexpr size_t MaxInBatch = 24;
  const size_t Most = std::min(MaxInBatch, divideCeil(Runs.size(), Jobs));
  std::vector<ArrayRef<LinkedRun>> Batches;
  while (!Runs.empty()) {
    StringSet<> Files;
    size_t Count = 0;
    for (const LinkedRun &Run : Runs.take_front(Most)) {
      auto IsKnown = [&](const Unit &Each) {
        return Files.contains(Each.File);
      };
      if (Count &&
          (none_of(Run.Units, IsKnown) ||
           Run.leader().Cuda.Headers != Runs.front().leader().Cuda.Headers))
        break;
      for (const Unit &Each : Run.Units)
        Files.insert(Each.File);
      ++Count;
    }
    Batches.push_back(Runs.take_front(Count));
    Runs = Runs.drop_front(Count);
  }
  return Batches;
}

std::vector<UnitOutcome> ProgramAnalysis::runEach(ArrayRef<LinkedRun> Runs,
                                                  size_t Before) {
  std::vector<UnitOutcome> Outcomes(Runs.size());
  size_t Done = Before;
  auto Finish = [&](const LinkedRun &Run, Expected<std::string> Sent) {
    UnitOutcome &Outcome = Outcomes[&Run - Runs.data()] =
        outcomeOf(Run.Units.front(), std::move(Sent));
    Progress(++Done, Before + Runs.size());
    if (Outcome.Result.Failure.empty())
      return;
    Outcome = failedUnit(Outcome.Result.File, Outcome.Result.Failure);
    for (const Unit &Each : Run.Units)
      Outcome.Entered.push_back(realPath(Each.File));
    Unread.insert(Outcome.Entered.front());
  };
  for (std::vector<ArrayRef<LinkedRun>> Next = inBatches(Runs, Limits.Jobs);
       !Next.empty();) {
    const std::vector<ArrayRef<LinkedRun>> Batches = std::exchange(Next, {});
    runWorkers(
        Batches.size(), Limits,
        [&](size_t Index) {
          return join(
              map_range(analyzeLinked(Batches[Index], Settings), encodeOutcome),
              "\n");
        },
        [&](size_t Index, Expected<std::string> Sent) {
          if (Batches[Index].size() == 1)
            return Finish(Batches[Index].front(), std::move(Sent));
          const std::optional<std::string> Text =
              expectedToOptional(std::move(Sent));
          // A crash must cost only the run that has caused it.
          if (!Text)
            return append_range(Next, Batches[Index]);
          for (const auto &[Run, Line] :
               zip(Batches[Index], to_vector(split(*Text, '\n'))))
            Finish(Run, Line.str());
        });
  }
  return Outcomes;
}

std::vector<UnitOutcome>
ProgramAnalysis::runAcrossFiles(const LinkGraph &Graph) {
  std::vector<UnitOutcome> Outcomes;
  StringSet<> Entered;
  for (std::vector<LinkedRun> Runs = Graph.runs(); !Runs.empty();) {
    StringSet<> Full;
    for (UnitOutcome &Each : runEach(Runs, Units.size() + Outcomes.size())) {
      Entered.insert_range(Each.Entered);
      if (is_contained(Each.Result.CutShortBy, FilesInARun))
        Full.insert_range(Each.Entered);
      Outcomes.push_back(std::move(Each));
    }
    Runs = Graph.runsBeyond(Full, Entered);
  }
  return Outcomes;
}

FunctionFacts ProgramAnalysis::factsOf(const LinkGraph &Graph) {
  auto LineOf = [](const IndexedUnit &Owner, const Definition &D) {
    return SourceLine(realPath(Owner.Work.File), D.Line);
  };
  FunctionFacts Facts;
  for (const IndexedUnit &Each : Units)
    for (const Definition &D : Each.Outcome.Index.Definitions)
      if (D.IsOffered && !D.IsMain &&
          any_of(Unread, [&](const std::string &File) {
            return Planned.Others->mayCall(File, D);
          }))
        Facts.CalledUnseen.insert(LineOf(Each, D));
  for (const auto &[Unit, Each] : enumerate(Units))
    for (const Definition &D : Each.Outcome.Index.Definitions)
      if (D.RunsOnDevice && Graph.isCalledElsewhere(Unit, D))
        Facts.LaunchedElsewhere.insert(LineOf(Each, D));
  for (const auto &[Unit, D] : Graph.unusedFunctions())
    if (SourceLine Line = LineOf(Units[Unit], *D);
        !Facts.CalledUnseen.count(Line))
      Facts.Unused.insert(std::move(Line));
  return Facts;
}

Report
analyzeProgram(const Plan &Planned, const AnalysisSettings &Settings,
               const WorkerLimits &Limits,
               function_ref<void(size_t, size_t)> Progress,
               function_ref<void(const Unit &, const UnitOutcome &)> Keep) {
  ProgramAnalysis Whole(Planned, Settings, Limits, Progress);
  Whole.index(Planned.Units, /*IsAsked=*/true);
  Whole.index(Planned.HostUnits, /*IsAsked=*/true);
  for (const IndexedUnit &Each : Whole.Units)
    if (Each.Work.WrittenIn == Language::Cuda ||
        Each.Outcome.Result.Failure.empty())
      Keep(Each.Work, Each.Outcome);
  Whole.indexNeighbours();

  // A file that nobody has named as CUDA costs only what it would have told.
  std::vector<UnreadFile> Unparsed;
  for (IndexedUnit &Each : Whole.Units)
    if (const UnitResult &Result = Each.Outcome.Result;
        !Result.Failure.empty() &&
        (!Each.IsAsked || Each.Work.WrittenIn != Language::Cuda)) {
      Each.IsAsked = false;
      const auto Error = find_if(
          Result.Findings, [](const Finding &F) { return F.isCompileError(); });
      Unparsed.push_back({Each.Work.File, Error == Result.Findings.end()
                                              ? Result.Failure
                                              : Error->Message.Text});
    }
  const LinkGraph Graph(Whole.Units);
  const std::vector<UnitOutcome> Linked = Whole.runAcrossFiles(Graph);
  std::vector<UnitResult> Results =
      reconcile(Whole.Units, Linked, Whole.factsOf(Graph));
  append_range(Results, Planned.Failures);
  Report Merged = mergeUnits(Results);
  Merged.LeftOut = Planned.LeftOut;
  sort(Unparsed);
  Merged.Unparsed = std::move(Unparsed);
  return Merged;
}

} // namespace cudalint
