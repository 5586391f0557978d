//===- SourceSpans.h - Parts of files, from one parse to the next ---------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_SOURCESPANS_H
#define CUDALINT_FRONTEND_PARSE_SIDES_SOURCESPANS_H

#include "Trace/Summary.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <map>

namespace clang {
class Decl;
} // namespace clang

namespace cudalint {

/// A file and an offset in it.
using FileOffset = std::pair<llvm::sys::fs::UniqueID, unsigned>;

/// Of a macro's token, that of the macro's use.
FileOffset fileOffsetOf(clang::SourceLocation Where,
                        const clang::SourceManager &Sources);

/// The first and the last token of D, with the attributes in front of it.
std::pair<FileOffset, FileOffset> extentOf(const clang::Decl *D);

/// A set of ranges that may overlap.
class RangeSet {
public:
  void add(std::pair<FileOffset, FileOffset> Range);
  bool contains(FileOffset Where) const;

private:
  /// From the first offset to the last; none overlap.
  std::map<FileOffset, FileOffset> Ranges;
};

/// A declaration's part of its file, in the terms of findings and launches.
class DeclSpan {
public:
  explicit DeclSpan(const clang::Decl *D);

  const std::string &file() const { return File; }
  bool contains(const FilePlace &Where) const;

private:
  std::string File;
  std::pair<unsigned, unsigned> First, Last;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_SOURCESPANS_H
