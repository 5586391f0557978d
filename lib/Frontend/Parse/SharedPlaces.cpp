//===- SharedPlaces.cpp - One source manager for several units ------------===//

#include "Frontend/Parse/SharedPlaces.h"
#include "clang/Basic/FileEntry.h"

using namespace clang;

namespace cudalint {

void beginAfter(SourceManager &Own, const SourceManager &Shared) {
  // An entry takes one offset more than its length.
  Own.createExpansionLoc(
      {}, {}, {}, Shared.getNextLocalOffset() - Own.getNextLocalOffset() - 1);
}

static void mirrorFile(const SrcMgr::FileInfo &File, unsigned Length,
                       SourceManager &Shared) {
  const SrcMgr::ContentCache &Content = File.getContentCache();
  const std::optional<llvm::MemoryBufferRef> Text = Content.getBufferIfLoaded();
  if (!Text || Text->getBufferSize() != Length) {
    Shared.createExpansionLoc({}, {}, {}, Length);
  } else if (!Content.OrigEntry) {
    Shared.createFileID(*Text, File.getFileCharacteristic(), 0, 0,
                        File.getIncludeLoc());
  } else {
    // The text is the one that was parsed, whatever the file holds by now.
    if (!Shared.isFileOverridden(*Content.OrigEntry))
      Shared.overrideFileContents(*Content.OrigEntry, *Text);
    Shared.createFileID(*Content.OrigEntry, File.getIncludeLoc(),
                        File.getFileCharacteristic());
  }
}

void mirror(const SourceManager &Own, SourceManager &Shared) {
  for (unsigned Index = 0, Count = Own.local_sloc_entry_size(); Index < Count;
       ++Index) {
    const SrcMgr::SLocEntry &Entry = Own.getLocalSLocEntry(Index);
    if (Entry.getOffset() < Shared.getNextLocalOffset())
      continue;
    // Own may have been parsed for an earlier run, whose places began later.
    if (const unsigned Gap = Entry.getOffset() - Shared.getNextLocalOffset())
      Shared.createExpansionLoc({}, {}, {}, Gap - 1);
    const unsigned Length =
        (Index + 1 < Count ? Own.getLocalSLocEntry(Index + 1).getOffset()
                           : Own.getNextLocalOffset()) -
        Entry.getOffset() - 1;
    if (Entry.isFile()) {
      mirrorFile(Entry.getFile(), Length, Shared);
      continue;
    }
    const SrcMgr::ExpansionInfo &Macro = Entry.getExpansion();
    // A macro from a precompiled header is taken to be spelt where it is used.
    const SourceLocation Spelling =
        Own.isLoadedSourceLocation(Macro.getSpellingLoc())
            ? Own.getExpansionLoc(Macro.getExpansionLocStart())
            : Macro.getSpellingLoc();
    if (Macro.isMacroArgExpansion())
      Shared.createMacroArgExpansionLoc(Spelling, Macro.getExpansionLocStart(),
                                        Length);
    else
      Shared.createExpansionLoc(Spelling, Macro.getExpansionLocStart(),
                                Macro.getExpansionLocEnd(), Length,
                                Macro.isExpansionTokenRange());
  }
}

} // namespace cudalint
