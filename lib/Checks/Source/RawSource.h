//===- RawSource.h - The user's files before the preprocessor -------------===//
//
// A parse sees one branch of each conditional, but an edit reaches every build.
// This reads all branches, as tokens.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SOURCE_RAWSOURCE_H
#define CUDALINT_CHECKS_SOURCE_RAWSOURCE_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint {

class RawSource {
public:
  explicit RawSource(const clang::ASTContext &AST);

  /// An identifier in code, or in the body of a macro.
  struct Mention {
    clang::SourceLocation Where;
    llvm::StringRef InMacro;
  };
  llvm::ArrayRef<Mention> mentionsOf(llvm::StringRef Name) const;

  bool definesMacro(llvm::StringRef Name) const {
    return Macros.contains(Name);
  }

  /// Whether every build that compiles Place compiles Needed, as far as the
  /// conditionals in the file of Needed go.
  bool isCompiledWith(clang::SourceLocation Needed,
                      clang::SourceLocation Place) const;

  /// Whether the file of Place itself includes Header before it, in every
  /// build. Folders are not compared.
  bool includesBefore(llvm::StringRef Header,
                      clang::SourceLocation Place) const;

  /// Whether the code holds a conditional, or a macro with several definitions.
  bool varies(clang::SourceRange Code) const;

  /// The first token of a file, after `#pragma once` or an include guard.
  clang::SourceLocation topOf(clang::FileID File) const {
    return Tops.lookup(File);
  }

private:
  struct Line;
  void read(clang::FileID File, const clang::LangOptions &Language);
  void addBranches(llvm::ArrayRef<Line> Lines);
  void markVarying(llvm::StringRef Macro, llvm::StringSet<> &Marked);

  const clang::SourceManager &Sources;
  llvm::StringMap<std::vector<Mention>> Mentions;
  /// How often each is defined.
  llvm::StringMap<unsigned> Macros;
  llvm::StringMap<std::vector<clang::SourceLocation>> Includes;
  /// Of all conditionals but include guards.
  std::vector<clang::SourceRange> Branches;
  /// Sorted.
  std::vector<clang::SourceLocation> Varying;
  llvm::DenseMap<clang::FileID, clang::SourceLocation> Tops;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_RAWSOURCE_H
