//===- Neighbours.h - Picks the files that are worth a parse --------------===//
//
// A project may have thousands of host files, of which few lead to CUDA. A
// file's text says only whether it is parsed. What it calls and defines, its
// index says.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROGRAM_NEIGHBOURS_H
#define CUDALINT_FRONTEND_PROGRAM_NEIGHBOURS_H

#include "Frontend/Project/IncludeGraph.h"
#include "Frontend/Project/Unit.h"
#include "llvm/ADT/StringSet.h"
#include <functional>

namespace cudalint {

/// A source of the project that the user has not asked about.
struct Candidate {
  std::string File;
  BuildFlags Flags;
  /// Where its headers are sought; empty if its flags come from the build.
  std::string SearchRoot;
  Language WrittenIn;
};

/// The identifiers in a file's text.
struct Sketch {
  llvm::StringSet<> Mentioned;
  /// Those that look like a function's name in a prototype, or in a definition.
  llvm::StringSet<> Declared, Defined;
  /// Those that look like a name that is declared outside functions and
  /// classes.
  llvm::StringSet<> Globals;
  bool callsRuntime() const;
};

class Neighbours {
public:
  using Lister = std::function<std::vector<Candidate>()>;
  using Maker = std::function<Unit(const Candidate &)>;

  /// List is called when the first name is sought.
  Neighbours(IncludeGraph &Graph, Lister List, Maker Make)
      : Graph(Graph), List(std::move(List)), Make(std::move(Make)) {}

  /// The units that may call one of Called or define one of Missing. Those
  /// whose real paths are in Taken are left out, and the others are added to
  /// it.
  std::vector<Unit> find(llvm::ArrayRef<LinkName> Called,
                         llvm::ArrayRef<LinkName> Missing,
                         llvm::StringSet<> &Taken);

  const Sketch &sketchOf(llvm::StringRef File);
  /// Whether the text at this real path may call Wanted.
  bool mayCall(llvm::StringRef File, const LinkName &Wanted);

private:
  const std::vector<std::string> &headersOf(const Candidate &Source);
  bool mayCall(const Candidate &Source, const LinkName &Wanted);
  bool mayDefine(const Candidate &Source, const LinkName &Wanted);

  IncludeGraph &Graph;
  Lister List;
  Maker Make;
  std::optional<std::vector<Candidate>> Candidates;
  llvm::StringMap<Sketch> Sketches;
  llvm::StringMap<std::vector<std::string>> Headers;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROGRAM_NEIGHBOURS_H
