//===- VersionGuards.h - Code under #if for a version of CUDA -------------===//

#ifndef CUDALINT_CHECKS_SOURCE_VERSIONGUARDS_H
#define CUDALINT_CHECKS_SOURCE_VERSIONGUARDS_H

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint {

/// Records the conditionals that test the toolkit's version or the GPU's,
/// themselves or through the program's own macros.
class VersionGuards : public clang::PPCallbacks {
public:
  enum Subject : unsigned {
    Toolkit = 1,
    Gpu = 2,
    /// `__has_include` of a header that CUDA removed.
    Header = 4,
  };

  explicit VersionGuards(clang::Preprocessor &PP) : PP(PP) {}

  /// Whether Where, or a macro that it comes from, is in any branch of one.
  bool cover(clang::SourceLocation Where, Subject Tested) const;

  void If(clang::SourceLocation At, clang::SourceRange Condition,
          ConditionValueKind Value) override;
  void Elif(clang::SourceLocation At, clang::SourceRange Condition,
            ConditionValueKind Value, clang::SourceLocation If) override;
  void Ifdef(clang::SourceLocation At, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation At, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Endif(clang::SourceLocation At, clang::SourceLocation If) override;
  void HasInclude(clang::SourceLocation At, llvm::StringRef Name, bool,
                  clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override;

private:
  struct Guard {
    unsigned Subjects;
    clang::SourceLocation Begin, End;
  };

  void add(clang::SourceLocation If, clang::SourceRange Condition);
  unsigned subjectsOf(llvm::StringRef Macro, unsigned Depth = 0) const;
  /// The words between two places, without comments.
  std::vector<llvm::StringRef> wordsIn(clang::SourceRange Range) const;

  clang::Preprocessor &PP;
  std::vector<Guard> Guards;
  /// The macros that some branch of a guard defines, and its subjects.
  llvm::StringMap<unsigned> Switches;
  /// Whether the condition that is being read has asked for a removed header.
  bool AskedForHeader = false;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_VERSIONGUARDS_H
