//===- SourceSpans.cpp - Parts of files, from one parse to the next -------===//

#include "Frontend/Parse/Sides/SourceSpans.h"
#include "Support/FileNames.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

FileOffset fileOffsetOf(SourceLocation Where, const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedExpansionLoc(Where);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return {Entry ? Entry->getUniqueID() : llvm::sys::fs::UniqueID(0, 0), Offset};
}

std::pair<FileOffset, FileOffset> extentOf(const Decl *D) {
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  FileOffset First = fileOffsetOf(D->getBeginLoc(), Sources);
  const FileOffset Last =
      fileOffsetOf(Sources.getExpansionRange(D->getEndLoc()).getEnd(), Sources);
  for (const Attr *Each : D->attrs())
    if (!Each->isImplicit() && !Each->isInherited())
      if (const FileOffset At = fileOffsetOf(Each->getLocation(), Sources);
          At.first == First.first)
        First = std::min(First, At);
  return {First, First.first == Last.first ? std::max(First, Last) : First};
}

void RangeSet::add(std::pair<FileOffset, FileOffset> Range) {
  auto &[First, Last] = Range;
  for (auto After = Ranges.upper_bound(Last);
       After != Ranges.begin() && std::prev(After)->second >= First;) {
    First = std::min(First, std::prev(After)->first);
    Last = std::max(Last, std::prev(After)->second);
    After = Ranges.erase(std::prev(After));
  }
  Ranges.insert(Range);
}

bool RangeSet::contains(FileOffset Where) const {
  const auto After = Ranges.upper_bound(Where);
  return After != Ranges.begin() && std::prev(After)->second >= Where;
}

DeclSpan::DeclSpan(const Decl *D) {
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  const CharSourceRange Range = Sources.getExpansionRange(D->getSourceRange());
  auto PlaceOf = [&](SourceLocation Where) {
    return std::pair(Sources.getSpellingLineNumber(Where),
                     Sources.getSpellingColumnNumber(Where));
  };
  File = fullPath(Sources.getFilename(Range.getBegin()));
  First = PlaceOf(Range.getBegin());
  Last = PlaceOf(Range.getEnd());
}

bool DeclSpan::contains(const FilePlace &Where) const {
  const std::pair At(Where.Line, Where.Column);
  return First <= At && At <= Last && Where.File == File;
}

} // namespace cudalint
