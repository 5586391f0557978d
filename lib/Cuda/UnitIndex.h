//===- UnitIndex.h - What a unit offers to others, and needs --------------===//

#ifndef CUDALINT_CUDA_UNITINDEX_H
#define CUDALINT_CUDA_UNITINDEX_H

#include <cstdint>
#include <string>
#include <vector>

namespace cudalint {

/// Names a function, variable or class in every unit: a hash of its USR.
using LinkKey = int64_t;

struct LinkName {
  LinkKey Key = 0;
  /// The identifier that a user of it must spell, and that of its class.
  std::string Name, Class;
  /// The header that declares it; empty if only the unit's own file does.
  std::string Header;
  bool IsVariable = false;
  /// The unit does not call it, and needs it only to learn about its class.
  bool IsOnlySibling = false;
  /// The unit only takes its address, as to bind it to Python.
  bool IsOnlyBound = false;
};

struct Definition : LinkName {
  unsigned Line = 0;
  /// Whether other units can use this one, and do not have their own.
  bool IsOffered = false;
  /// It is in the unit's own file, and nothing in the unit calls it.
  bool HasNoCaller = false;
  bool IsMain = false;
  /// The compiler or a library may call it where no code names it.
  bool IsCalledUnnamed = false;
  /// What it does itself or through the unit's other functions.
  bool CallsRuntime = false, Launches = false, RunsOnDevice = false;
  /// The keys of what it needs, itself or through those functions.
  std::vector<LinkKey> Uses = {};
  std::vector<LinkKey> Overrides = {};
  /// The constructors and methods in other units that may change its object.
  std::vector<LinkKey> Siblings = {};
};

struct UnitIndex {
  std::vector<Definition> Definitions;
  /// What the unit names and does not define, and the virtual functions that it
  /// calls or overrides.
  std::vector<LinkName> Needs;
  /// How many there are in all, as a measure of what it costs to load.
  unsigned Functions = 0;
  /// Whether its code differs by side or by target, of which a run across files
  /// sees only one.
  bool HasSides = false;
};

} // namespace cudalint

#endif // CUDALINT_CUDA_UNITINDEX_H
