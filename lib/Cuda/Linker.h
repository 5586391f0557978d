//===- Linker.h - Finds definitions in other units ------------------------===//

#ifndef CUDALINT_CUDA_LINKER_H
#define CUDALINT_CUDA_LINKER_H

#include "Cuda/Program.h"
#include "Cuda/UnitIndex.h"
#include <deque>
#include <functional>
#include <map>
#include <set>

namespace cudalint {

/// The units of one program, as far as a run from the first of them needs them.
struct LinkTable {
  struct Target {
    /// The unit that defines it; none for a pure virtual function.
    std::optional<unsigned> Unit;
    /// What it or its overriders do, through all units.
    bool CallsRuntime = false, Launches = false;
  };
  std::map<LinkKey, Target> Targets;
  /// The first unit's functions that others call, and that are no entry points.
  std::set<LinkKey> CalledElsewhere;
};

class Linker {
public:
  /// Parses a unit, or returns null. Its places must be valid for the source
  /// manager that findings are reported with.
  using Loader = std::function<const clang::ASTContext *(unsigned)>;

  Linker(const LinkTable &Table, Loader Load)
      : Table(Table), Load(std::move(Load)) {}

  /// The code of a unit, which is loaded on first use; null if it cannot be.
  Program *unit(unsigned Index);
  /// The code of the loaded unit that holds D, or null.
  const Program *unitOf(const clang::Decl *D) const;

  /// The declaration that stands for D in all units: its definition, if any has
  /// one.
  const clang::NamedDecl *representative(const clang::NamedDecl *D);
  /// The definition in the unit that the table names for Key, or null.
  const clang::NamedDecl *definitionOf(LinkKey Key);
  /// The function that a virtual call of Method runs for an object of Class,
  /// which another unit may have declared; null if there is none.
  const clang::CXXMethodDecl *overrider(const clang::CXXMethodDecl *Method,
                                        const clang::CXXRecordDecl *Class);
  /// What F does in other units. This loads none.
  Work workElsewhere(const clang::FunctionDecl *F);
  bool isCalledElsewhere(const clang::FunctionDecl *F) {
    return Table.CalledElsewhere.count(keyOf(F));
  }

private:
  struct Loaded {
    std::unique_ptr<Program> Code;
    llvm::DenseMap<LinkKey, const clang::NamedDecl *> Definitions;
  };

  LinkKey keyOf(const clang::NamedDecl *D);
  bool overrides(const clang::CXXMethodDecl *Method, LinkKey Key);

  const LinkTable &Table;
  Loader Load;
  std::map<unsigned, Loaded> Units;
  llvm::DenseMap<const clang::Decl *, LinkKey> Keys;
  llvm::DenseMap<LinkKey, const clang::NamedDecl *> Representatives;
};

} // namespace cudalint

#endif // CUDALINT_CUDA_LINKER_H
