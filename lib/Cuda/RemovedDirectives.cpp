//===- RemovedDirectives.cpp - Finds removed headers and macros -----------===//

#include "Cuda/RemovedDirectives.h"

using namespace clang;

namespace cudalint {

void RemovedDirectives::InclusionDirective(
    SourceLocation At, const Token &, StringRef Name, bool,
    CharSourceRange Written, OptionalFileEntryRef File, StringRef Folder,
    StringRef, const Module *, bool, SrcMgr::CharacteristicKind Kind) {
  // A header from a folder of the program's is its own copy.
  if (!File || Kind == SrcMgr::C_User || Sources.isInSystemHeader(At))
    return;
  if (const RemovedApi *Api = removedApi(Name);
      Api && Api->Is == RemovedApi::Header)
    Uses.push_back({Api, Name.str(), Written.getBegin(),
                    Folder.contains("cuda-lint/compat/")});
}

void RemovedDirectives::MacroExpands(const Token &Name,
                                     const MacroDefinition &Macro, SourceRange,
                                     const MacroArgs *) {
  const SourceLocation Where = Name.getLocation();
  const StringRef Spelling = Name.getIdentifierInfo()->getName();
  // This runs for each expansion in the libraries too, so the cheapest test,
  // which every removed macro passes, comes first.
  if (!Spelling.starts_with_insensitive("cu") ||
      Sources.isInSystemHeader(Sources.getSpellingLoc(Where)) ||
      Sources.isInSystemHeader(Where))
    return;
  const MacroInfo *Definition = Macro.getMacroInfo();
  const auto [Entry, IsNew] = Rows.try_emplace(Definition);
  if (IsNew && Sources.isInSystemHeader(Definition->getDefinitionLoc()) &&
      Sources.getFileEntryRefForID(
          Sources.getFileID(Definition->getDefinitionLoc())))
    Entry->second = removedApi(Spelling);
  if (const RemovedApi *Api = Entry->second; Api && Api->Is == RemovedApi::Name)
    Uses.push_back({Api, Spelling.str(), Where, /*IsGone=*/false});
}

} // namespace cudalint
