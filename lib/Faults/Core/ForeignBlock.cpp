//===- ForeignBlock.cpp - A block whose shape is settled out of view ------===//

#include "Faults/Core/ForeignBlock.h"
#include "clang/AST/Decl.h"

namespace cudalint {

static bool isReachedFromMain(const Launch &L) {
  for (const CallSite *Site = L.Within; Site; Site = Site->Parent)
    if (Site->Callee->isMain())
      return true;
  return false;
}

static bool uses(const KernelRun &Run, Term Extent) {
  llvm::SmallVector<Term> Values;
  for (const Access *A : Run.all<Access>())
    Values.push_back(A->Offset);
  for (const Guard *G : Run.all<Guard>())
    Values.push_back(G->Condition);
  bool Found = false;
  walk(Values, mark::Input, [&](Term T) {
    Found |= T == Extent;
    return !Found && !llvm::is_contained(Run.Size.Grid, T);
  });
  return Found;
}

bool hasForeignInput(const Launch &L, llvm::ArrayRef<Term> Values) {
  return !L.Assumed && !isReachedFromMain(L) &&
         llvm::any_of(symbolsOf(Values, mark::Input),
                      [](Term Input) { return !Input->Info->IsParameter; });
}

bool hasForeignBlock(const Launch &L) {
  return llvm::any_of(L.Size.Block, [&](Term Extent) {
    return hasForeignInput(L, Extent) && !uses(*L.Run, Extent);
  });
}

bool isLeftOut(const Trace &Record, const Launch &L) {
  auto Launches = [](const EntryPoint &Entry) {
    return Entry.IsMain ||
           llvm::any_of(Entry.all<Launch>(),
                        [](const Launch *Other) { return !Other->Assumed; });
  };
  return L.Assumed && llvm::any_of(Record.Entries, Launches);
}

} // namespace cudalint
