//===- IncludeGraph.cpp - Follows #include lines without a parse ----------===//

#include "Frontend/Project/IncludeGraph.h"
#include "Frontend/Flags/TorchInstallation.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;
namespace scan = clang::dependency_directives_scan;

namespace cudalint {

const std::vector<IncludeGraph::Directive> &
IncludeGraph::directivesOf(StringRef File) {
  auto [Entry, IsNew] = Directives.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  std::string Text = expectedToOptional(readText(File)).value_or("");
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Lines;
  clang::scanSourceForDependencyDirectives(Text, Tokens, Lines);
  // An include guard is no condition.
  int Depth = Lines.size() > 1 && Lines[0].Kind == scan::pp_ifndef &&
                      Lines[1].Kind == scan::pp_define
                  ? -1
                  : 0;
  for (const scan::Directive &Line : Lines) {
    Depth += is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                          Line.Kind) -
             (Line.Kind == scan::pp_endif);
    // The tokens are '#', 'include' and the name.
    if (Line.Kind != scan::pp_include || Line.Tokens.size() < 3)
      continue;
    StringRef Name =
        StringRef(Text).substr(Line.Tokens[2].Offset, Line.Tokens[2].Length);
    if (Name.size() > 2 && (Name.front() == '"' || Name.front() == '<'))
      Entry->second.push_back({Name.drop_front().drop_back().str(),
                               Name.front() == '"', Depth > 0});
  }
  return Entry->second;
}

bool isTorchHeader(StringRef Name) {
  return Name.contains('/') &&
         is_contained({"torch", "ATen", "c10"}, Name.split('/').first);
}

/// Some projects keep stubs of CUDA's headers, for builds without a GPU.
static bool hidesToolkit(StringRef Folder) {
  return sys::fs::exists(Folder + "/cuda_runtime.h");
}

std::optional<std::string>
IncludeGraph::guessFolder(StringRef Name, StringRef Includer, StringRef Root) {
  auto [Tree, IsNew] = Trees.try_emplace(Root);
  if (IsNew)
    for (const std::string &File : listFiles(Root).Files)
      Tree->second[sys::path::filename(File)].push_back(File);

  // The nearest to the includer wins, and of those the shortest.
  auto Rank = [&](const std::string &Folder) {
    return std::pair(sharedDepth(Folder + "/", Includer), -count(Folder, '/'));
  };
  std::optional<std::string> Best;
  for (StringRef Folder : Tree->second[sys::path::filename(Name)])
    // A header that includes its own name wraps a library's.
    if (Folder != Includer && Folder.consume_back(("/" + Name).str()) &&
        (!Best || Rank(Folder.str()) > Rank(*Best)) && !hidesToolkit(Folder))
      Best = Folder.str();
  return Best;
}

static std::optional<std::string> findIn(ArrayRef<std::string> Folders,
                                         StringRef Name) {
  for (const std::string &Folder : Folders)
    if (std::string Path = fullPath(Name, Folder);
        sys::fs::is_regular_file(Path))
      return Path;
  return std::nullopt;
}

Includes IncludeGraph::follow(StringRef File, ArrayRef<std::string> Flags,
                              StringRef Root) {
  std::vector<std::string> Quoted, Angled, System = SystemFolders;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-iquote"))
      Quoted.push_back(Flag.str());
    else if (Flag.consume_front("-I"))
      (holdsTorchHeaders(Flag) ? System : Angled).push_back(Flag.str());
    else if (Flag.consume_front("-isystem") || Flag.consume_front("-idirafter"))
      System.push_back(Flag.str());

  Includes Result;
  auto Resolve = [&](const Directive &Line,
                     StringRef Includer) -> std::optional<std::string> {
    std::vector<std::string> Folders;
    if (Line.IsQuoted) {
      Folders = {folderOf(Includer)};
      append_range(Folders, Quoted);
    }
    append_range(Folders, Angled);
    if (std::optional<std::string> Path = findIn(Folders, Line.Name))
      return Path;
    // A name without an extension is taken to be the C++ library's.
    if (Root.empty() || !sys::path::has_extension(Line.Name))
      return std::nullopt;
    bool IsInSystem = findIn(System, Line.Name).has_value();
    if (IsInSystem && !Line.IsQuoted)
      return std::nullopt;
    std::optional<std::string> Folder = guessFolder(Line.Name, Includer, Root);
    if (!Folder || (IsInSystem && !isWithin(Includer, folderOf(*Folder))))
      return std::nullopt;
    (Line.IsQuoted ? Quoted : Angled).push_back(*Folder);
    Result.GuessedFlags.push_back((Line.IsQuoted ? "-iquote" : "-I") + *Folder);
    return fullPath(Line.Name, *Folder);
  };

  StringSet<> Seen = {realPath(File)};
  // With each file, whether only a condition leads to it.
  for (std::deque Pending = {std::pair(File.str(), false)}; !Pending.empty();
       Pending.pop_front())
    for (const Directive &Line : directivesOf(Pending.front().first)) {
      const bool IsConditional = Pending.front().second || Line.IsConditional;
      std::optional<std::string> Path = Resolve(Line, Pending.front().first);
      if (!Path && isTorchHeader(Line.Name)) {
        Result.MayUseTorch = true;
        Result.UsesStableAbi |= StringRef(Line.Name).contains("/stable/") ||
                                StringRef(Line.Name).contains("/aoti_torch/");
        Result.UsesTorch |= !IsConditional;
      }
      if (std::string Real = Path ? realPath(*Path) : "";
          Path && Seen.insert(Real).second) {
        Result.Files.push_back(std::move(Real));
        Pending.emplace_back(std::move(*Path), IsConditional);
      }
    }
  return Result;
}

} // namespace cudalint
