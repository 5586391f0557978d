//===- LiveUnits.cpp - The parsed units that runs across files share ------===//

#include "Frontend/Parse/LiveUnits.h"
#include "Frontend/Parse/SharedPlaces.h"
#include "llvm/Support/BuryPointer.h"

using namespace clang;

namespace cudalint {

/// The process ends, and is spared the work of freeing them.
LiveUnits::~LiveUnits() {
  for (Loaded &Each : Units)
    llvm::BuryPointer(std::move(Each.Code.Compiler));
}

void LiveUnits::startRun(SourceManager &Shared) {
  // A run must still have places for all the units that it may load.
  constexpr unsigned MaxEnd = 1U << 28;
  if (End > MaxEnd || Shared.getNextLocalOffset() > First)
    Units.clear();
  if (Units.empty()) {
    // The next run's own part may be a little longer.
    constexpr unsigned Margin = 1 << 16;
    Shared.createExpansionLoc({}, {}, {}, Margin);
    End = First = Shared.getNextLocalOffset();
  }
  for (const Loaded &Each : Units)
    if (Each.Code.AST)
      mirror(Each.Code.AST->getSourceManager(), Shared);
}

const ASTContext *LiveUnits::load(const Unit &Work, SourceManager &Shared,
                                  llvm::function_ref<void(LiveUnit &)> Parse) {
  auto Known = llvm::find_if(Units, [&](const Loaded &Each) {
    return Each.File == Work.File && Each.Flags == Work.Flags.Arguments;
  });
  if (Known == Units.end()) {
    Known =
        Units.insert(Units.end(), {Work.File, Work.Flags.Arguments, {&Shared}});
    llvm::StringSet<> Outer = Files.exchangeSeen({});
    Parse(Known->Code);
    Known->Read = Files.exchangeSeen(std::move(Outer));
    if (Known->Code.AST)
      mirror(Known->Code.AST->getSourceManager(), Shared);
    End = Shared.getNextLocalOffset();
  }
  for (const StringRef Path : Known->Read.keys())
    Files.stateOf(Path);
  return Known->Code.AST;
}

} // namespace cudalint
