//===- Merge.cpp - The results of many units as one report ----------------===//

#include "Report/Merge.h"
#include "Support/Paths.h"
#include "Support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <set>
#include <tuple>

using namespace llvm;

namespace cudalint {

// Total orders, so that each choice among equals is the same in every run.

static auto fields(const FilePlace &P) {
  return std::tie(P.File, P.Line, P.Column);
}
static bool operator<(const FilePlace &A, const FilePlace &B) {
  return fields(A) < fields(B);
}
static bool operator<(const Remark &A, const Remark &B) {
  return std::tie(A.Where, A.Text) < std::tie(B.Where, B.Text);
}
static bool operator<(const Edit &A, const Edit &B) {
  return std::tie(A.File, A.Offset, A.Length, A.Text) <
         std::tie(B.File, B.Offset, B.Length, B.Text);
}
static auto fields(const Picture &P) {
  return std::tie(P.Buffer, P.Columns, P.Rows, P.FirstColumn, P.LastColumn,
                  P.FirstRow, P.LastRow, P.BlockColumns, P.BlockRows,
                  P.WitnessColumn, P.WitnessRow);
}
static bool operator<(const Picture &A, const Picture &B) {
  return fields(A) < fields(B);
}
static auto fields(const Finding &F) {
  return std::tie(F.Message.Where, F.Check, F.Message.Text, F.Level, F.Notes,
                  F.Fix, F.Drawing);
}
static bool operator<(const Finding &A, const Finding &B) {
  return fields(A) < fields(B);
}

static bool operator<(const LaunchRow::Limit &A, const LaunchRow::Limit &B) {
  return std::tie(A.Input, A.Largest, A.Breaks) <
         std::tie(B.Input, B.Largest, B.Breaks);
}
static auto fields(const LaunchRow &L) {
  return std::tie(L.Where, L.Kernel, L.Grid, L.Block, L.SharedBytes, L.Buffers,
                  L.Result, L.Reason, L.Requires, L.Limits);
}
static auto fields(const UnitStatus &U) {
  const Statistics &S = U.Figures;
  return std::tie(U.File, U.Failure, S.Launches, S.LaunchesFollowed,
                  S.AccessesDecided, S.AccessesUndecided, S.BoundsHit,
                  U.CutShortBy);
}

static auto fields(const std::string &Path) { return std::tie(Path); }
static auto fields(const UnreadFile &F) { return std::tie(F.File); }
static auto fields(const Shard &S) { return std::tie(S.Count, S.Index); }

template <typename T> static void sortWithoutRepeats(std::vector<T> &Items) {
  auto Less = [](const T &A, const T &B) { return fields(A) < fields(B); };
  sort(Items, Less);
  Items.erase(unique(Items, std::not_fn(Less)), Items.end());
}

namespace {

/// A launch that fails for one caller is not said to fit for another.
static void tidy(std::vector<LaunchRow> &Rows) {
  std::set<FilePlace> Failing;
  for (const LaunchRow &Row : Rows)
    if (Row.Result == LaunchRow::Verdict::Fails)
      Failing.insert(Row.Where);
  erase_if(Rows, [&](const LaunchRow &Row) {
    return Row.Result != LaunchRow::Verdict::Fails && Failing.count(Row.Where);
  });
  sortWithoutRepeats(Rows);
}

/// Gathers the findings of units, or of reports that were merged before.
class FindingMerger {
public:
  void add(std::vector<Finding> Findings) {
    sort(Findings);
    // One unit may have several things to say at a place, as in a macro.
    std::map<Key, std::vector<Finding>> Groups;
    for (Finding &F : Findings) {
      std::vector<Finding> &Group = Groups[keyOf(F)];
      if (none_of(Group, [&](const Finding &Other) {
            return Other.Message.Text == F.Message.Text;
          }))
        Group.push_back(std::move(F));
    }
    for (auto &[Place, Group] : Groups) {
      std::vector<Finding> &Best = Chosen[Place];
      if (Group.size() != Best.size() ? Group.size() > Best.size()
                                      : Group < Best)
        Best = std::move(Group);
    }
  }

  std::vector<Finding> take() {
    std::vector<Finding> Findings;
    for (auto &[Place, Group] : Chosen)
      append_range(Findings, Group);
    sort(Findings);
    return Findings;
  }

private:
  using Key = std::tuple<FilePlace, std::string, std::string>;

  Key keyOf(const Finding &F) {
    FilePlace Where = F.Message.Where;
    auto [Real, IsNew] = RealPaths.try_emplace(Where.File);
    if (IsNew)
      Real->second = realPath(Where.File);
    Where.File = Real->second;
    // The compiler's diagnostics share a name, and only their text tells them
    // apart.
    bool ByText = Where.File.empty() ||
                  StringRef(F.Check).starts_with("clang-diagnostic-");
    return {Where, F.Check, ByText ? F.Message.Text : ""};
  }

  StringMap<std::string> RealPaths;
  std::map<Key, std::vector<Finding>> Chosen;
};

} // namespace

static std::vector<Finding> withPictures(const UnitResult &Unit) {
  std::map<std::pair<FilePlace, StringRef>, const Picture *> Pictures;
  for (const Picture &P : Unit.Summary.Pictures)
    Pictures.try_emplace({P.Where, P.Check}, &P);
  std::vector<Finding> Findings = Unit.Findings;
  for (Finding &F : Findings)
    if (auto P = Pictures.find({F.Message.Where, F.Check}); P != Pictures.end())
      F.Drawing = *P->second;
  return Findings;
}

std::vector<Finding> mergeFindings(ArrayRef<UnitResult> Units) {
  FindingMerger Merger;
  for (const UnitResult &Unit : Units)
    Merger.add(withPictures(Unit));
  std::vector<Finding> Findings = Merger.take();
  Sources Files;
  for (Finding &F : Findings) {
    F.SourceLine = Files.line(F.Message.Where);
    for (Edit &E : F.Fix)
      if (const SourceText *Source = Files.find(E.File))
        E.FileHash = Source->hash();
  }
  return Findings;
}

Report mergeUnits(ArrayRef<UnitResult> Units) {
  Report Whole;
  Whole.Findings = mergeFindings(Units);
  for (const UnitResult &Unit : Units) {
    Whole.Units.push_back(
        {Unit.File, Unit.Failure, Unit.Summary.Figures, Unit.CutShortBy});
    append_range(Whole.Launches, Unit.Summary.Launches);
  }
  sortWithoutRepeats(Whole.Units);
  tidy(Whole.Launches);
  return Whole;
}

Report mergeReports(ArrayRef<Report> Parts) {
  Report Whole;
  FindingMerger Merger;
  for (const Report &Part : Parts) {
    Merger.add(Part.Findings);
    append_range(Whole.Units, Part.Units);
    append_range(Whole.Launches, Part.Launches);
    append_range(Whole.Shards, Part.Shards);
    append_range(Whole.LeftOut, Part.LeftOut);
    append_range(Whole.Unparsed, Part.Unparsed);
  }
  Whole.Findings = Merger.take();
  sortWithoutRepeats(Whole.Units);
  tidy(Whole.Launches);
  sortWithoutRepeats(Whole.Shards);
  // Another run may have been given the file by its name.
  erase_if(Whole.LeftOut, [&](const std::string &File) {
    return is_contained(map_range(Whole.Units, std::mem_fn(&UnitStatus::File)),
                        File);
  });
  sortWithoutRepeats(Whole.LeftOut);
  // What one shard only needed, another was asked about.
  erase_if(Whole.Unparsed, [&](const UnreadFile &Each) {
    return is_contained(map_range(Whole.Units, std::mem_fn(&UnitStatus::File)),
                        Each.File);
  });
  sortWithoutRepeats(Whole.Unparsed);
  if (missingShards(Whole).empty())
    Whole.Shards.clear();
  return Whole;
}

} // namespace cudalint
