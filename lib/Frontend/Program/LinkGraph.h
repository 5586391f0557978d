//===- LinkGraph.h - Which unit calls which, by their indexes -------------===//

#ifndef CUDALINT_FRONTEND_PROGRAM_LINKGRAPH_H
#define CUDALINT_FRONTEND_PROGRAM_LINKGRAPH_H

#include "Frontend/Parse/LinkedRuns.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint {

struct IndexedUnit {
  Unit Work;
  UnitOutcome Outcome;
  /// The user has asked about it, and not just about files that need it.
  bool IsAsked = false;
};

class LinkGraph {
public:
  explicit LinkGraph(llvm::ArrayRef<IndexedUnit> Units);

  /// What leads to CUDA work and may have callers, and what that work needs.
  struct OpenNames {
    std::vector<LinkName> Called, Missing;
  };
  OpenNames openNames() const;

  /// One for each unit with an entry point whose CUDA work crosses files.
  std::vector<LinkedRun> runs() const;

  /// Those that go on where a run had no room: from each host unit that one of
  /// the files in Full needs, and that is not in Entered. It is added there.
  std::vector<LinkedRun> runsBeyond(const llvm::StringSet<> &Full,
                                    llvm::StringSet<> &Entered) const;

  /// The functions that nothing calls, in programs of several files that have a
  /// `main`, each with its unit.
  std::vector<std::pair<unsigned, const Definition *>> unusedFunctions() const;
  bool isCalledElsewhere(unsigned Unit, const Definition &D) const;

private:
  const UnitIndex &indexOf(unsigned Unit) const {
    return Units[Unit].Outcome.Index;
  }
  void spreadWork();
  bool leadsToWork(const Definition &D) const;
  /// The units that fit best as the source of Need, in the program of Root.
  llvm::SmallVector<unsigned, 1> sourcesOf(const LinkName &Need,
                                           unsigned Root) const;
  bool isOfOtherProgram(unsigned Unit, unsigned Root) const;
  /// The units that a run from Root may need, Root first.
  std::vector<unsigned> programOf(unsigned Root, LinkTable &Table) const;
  /// With Resumes, what other units call is an entry point too.
  std::optional<LinkedRun> runFrom(unsigned Root, bool Resumes) const;

  llvm::ArrayRef<IndexedUnit> Units;
  /// The units that take part: those that parse, and are no headers.
  std::vector<unsigned> Linkable;
  llvm::DenseSet<unsigned> Mains;
  using Offer = std::pair<unsigned, const Definition *>;
  llvm::DenseMap<LinkKey, llvm::SmallVector<Offer, 1>> Offers, Overriders;
  /// For a key, what any definition of it or any overrider does.
  llvm::DenseMap<LinkKey, Work> Does;
  /// The definitions that another unit names, and those that one calls.
  llvm::DenseSet<std::pair<unsigned, LinkKey>> Needed, Called;
  /// The groups of units that need each other.
  llvm::EquivalenceClasses<unsigned> Linked;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROGRAM_LINKGRAPH_H
