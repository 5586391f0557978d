//===- OtherFiles.cpp - What the rest of a project says of a finding ------===//

#include "Frontend/Project/OtherFiles.h"
#include "Checks/Source/CheckerNames.h"
#include "Frontend/Project/CallArguments.h"
#include "Frontend/Project/Outline.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "Support/TextFile.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <set>

using namespace llvm;

namespace cudalint {

namespace {

/// Who mentions whom, in the outlines of a project's files.
class Mentions {
public:
  explicit Mentions(ArrayRef<std::string> Scope);

  bool refutes(const Proviso &Taken);

private:
  struct File {
    std::string Path;
    std::unique_ptr<MemoryBuffer> Text;
    std::vector<Definition> Definitions;
  };
  struct Owner {
    const File *In;
    const Definition *Code;
  };
  struct Site : Owner {
    size_t Index;
  };

  SmallVector<Site> sitesOf(StringRef Name, StringRef DefinedIn) const;
  void findChecks();
  bool leadsToCheck(SmallVector<Site> Work) const;
  bool isDeclaredFor(const File &User, StringRef Name) const;

  std::deque<File> Files;
  DenseMap<StringRef, SmallVector<Owner, 1>> Defined, Declared;
  DenseMap<StringRef, SmallVector<Site, 0>> Mentioned;
  /// For each definition that reads the last error, where it last does so.
  DenseMap<const Definition *, size_t> LastCheck;
};

} // namespace

template <typename T, unsigned N>
static ArrayRef<T>
entriesOf(const DenseMap<StringRef, SmallVector<T, N>> &Index, StringRef Name) {
  const auto Found = Index.find(Name);
  return Found == Index.end() ? ArrayRef<T>() : Found->second;
}

Mentions::Mentions(ArrayRef<std::string> Scope) {
  std::set<std::string> Paths;
  for (const std::string &Path : Scope)
    for (const std::string &Each : sys::fs::is_directory(Path)
                                       ? listFiles(fullPath(Path)).Files
                                       : std::vector{Path})
      if (holdsCode(Each))
        Paths.insert(realPath(Each));
  for (const std::string &Path : Paths)
    if (auto Text = readSource(Path)) {
      const StringRef Source = (*Text)->getBuffer();
      Files.push_back({Path, std::move(*Text), outlineOf(Source)});
    }
  for (const File &In : Files)
    for (const Definition &Code : In.Definitions) {
      (Code.Kind == Definition::Sort::Prototype ? Declared : Defined)[Code.Name]
          .push_back({&In, &Code});
      for (auto [Index, Name] : enumerate(Code.Mentions))
        Mentioned[Name].push_back({{&In, &Code}, Index});
    }
  findChecks();
}

bool Mentions::isDeclaredFor(const File &User, StringRef Name) const {
  return any_of(entriesOf(Declared, Name), [&](const Owner &Prototype) {
    return Prototype.In == &User || isHeader(Prototype.In->Path);
  });
}

/// A tree of several programs repeats its names: a mention means the
/// definitions that lie nearest, and none that its file cannot know of.
SmallVector<Mentions::Site> Mentions::sitesOf(StringRef Name,
                                              StringRef DefinedIn) const {
  const ArrayRef<Owner> Rivals = entriesOf(Defined, Name);
  SmallVector<Site> Sites;
  DenseMap<const File *, bool> IsMeant;
  for (const Site &At : entriesOf(Mentioned, Name)) {
    const auto [Known, IsNew] = IsMeant.try_emplace(At.In);
    const bool IsString = At.Code->Mentions[At.Index].end()[0] == '"';
    if (IsNew)
      Known->second = (IsString || At.In->Path == DefinedIn ||
                       isHeader(DefinedIn) || isDeclaredFor(*At.In, Name)) &&
                      none_of(Rivals, [&](const Owner &Rival) {
                        return sharedDepth(Rival.In->Path, At.In->Path) >
                               sharedDepth(DefinedIn, At.In->Path);
                      });
    if (Known->second)
      Sites.push_back(At);
  }
  return Sites;
}

void Mentions::findChecks() {
  SmallVector<Site> Work;
  for (const auto &[Name, Sites] : Mentioned)
    if (Name == "cudaGetLastError" || Name == "cudaPeekAtLastError" ||
        (!Defined.contains(Name) && saysItChecks(Name) &&
         (Name.contains_insensitive("last") ||
          Name.contains_insensitive("launch"))))
      append_range(Work, Sites);
  while (!Work.empty()) {
    const Site Check = Work.pop_back_val();
    const auto [Last, IsNew] = LastCheck.try_emplace(Check.Code, Check.Index);
    Last->second = std::max(Last->second, Check.Index);
    if (IsNew)
      append_range(Work, sitesOf(Check.Code->Name, Check.In->Path));
  }
}

/// Whether a check follows one of the calls, in its function or in a caller.
bool Mentions::leadsToCheck(SmallVector<Site> Work) const {
  DenseSet<const Definition *> Seen;
  while (!Work.empty()) {
    const Site Call = Work.pop_back_val();
    if (LastCheck.lookup(Call.Code) > Call.Index)
      return true;
    if (Seen.insert(Call.Code).second)
      append_range(Work, sitesOf(Call.Code->Name, Call.In->Path));
  }
  return false;
}

bool Mentions::refutes(const Proviso &Taken) {
  const SmallVector<Site> Calls = sitesOf(Taken.Function, realPath(Taken.File));
  if (Taken.Kind == Proviso::Sort::CallersDoNotCheck)
    return leadsToCheck(Calls);
  if (Taken.Kind == Proviso::Sort::NotLaunched)
    return !Calls.empty();
  return !Calls.empty() && none_of(Calls, [&](const Site &Call) {
    const char *First = Call.Code->Mentions.front().begin(),
               *Name = Call.Code->Mentions[Call.Index].begin();
    return passesFreeSizes({First, size_t(Name - First)},
                           {Name, size_t(Call.In->Text->getBufferEnd() - Name)},
                           Taken.Parameters);
  });
}

std::vector<std::string> scopeOf(const Request &Asked, const Plan &Whole) {
  if (!Asked.Paths.empty() && !Asked.Affected)
    return Asked.Paths;
  std::set<std::string> Scope;
  std::string Common;
  for (const Unit &Each : Whole.Units) {
    const std::string Folder = folderOf(Each.File);
    if (std::string Top = checkoutOf(Folder); !Top.empty())
      Scope.insert(std::move(Top));
    if (Common.empty())
      Common = Folder;
    while (!isWithin(Folder, Common))
      Common = folderOf(Common);
  }
  // Sources with nothing in common are not a project.
  if (sys::path::has_relative_path(Common))
    Scope.insert(Common);
  return {Scope.begin(), Scope.end()};
}

void withdrawRefuted(MutableArrayRef<UnitResult> Results,
                     ArrayRef<std::string> Scope) {
  std::optional<Mentions> Project;
  for (UnitResult &Result : Results) {
    std::map<
        std::tuple<Proviso::Sort, StringRef, StringRef, std::vector<unsigned>>,
        bool>
        Known;
    std::set<std::tuple<StringRef, StringRef, unsigned, unsigned>> Refuted;
    for (const Proviso &Taken : Result.Summary.Provisos) {
      if (!Project)
        Project.emplace(Scope);
      const auto [Answer, IsNew] = Known.try_emplace(
          {Taken.Kind, Taken.Function, Taken.File, Taken.Parameters});
      if (IsNew)
        Answer->second = Project->refutes(Taken);
      if (Answer->second)
        Refuted.emplace(Taken.Check, Taken.Where.File, Taken.Where.Line,
                        Taken.Where.Column);
    }
    erase_if(Result.Findings, [&](const Finding &Each) {
      const FilePlace &Where = Each.Message.Where;
      return Refuted.count({Each.Check, Where.File, Where.Line, Where.Column});
    });
  }
}

} // namespace cudalint
