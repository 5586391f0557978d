//===- VersionGuards.h - Code under #if for a version of CUDA -------------===//

#ifndef CUDALINT_CHECKS_SOURCE_VERSIONGUARDS_H
#define CUDALINT_CHECKS_SOURCE_VERSIONGUARDS_H

#include "clang/Lex/PPCallbacks.h"
#include <vector>

namespace cudalint {

/// Records the conditionals that test the toolkit's version or the GPU's.
class VersionGuards : public clang::PPCallbacks {
public:
  enum Subject { Toolkit, Gpu };

  explicit VersionGuards(const clang::SourceManager &Sources)
      : Sources(Sources) {}

  /// Whether Where, or a macro that it comes from, is in any branch of one.
  bool cover(clang::SourceLocation Where, Subject Tested) const;

  void If(clang::SourceLocation At, clang::SourceRange Condition,
          ConditionValueKind Value) override;
  void Elif(clang::SourceLocation At, clang::SourceRange Condition,
            ConditionValueKind Value, clang::SourceLocation If) override;
  void Endif(clang::SourceLocation At, clang::SourceLocation If) override;

private:
  struct Guard {
    Subject Tested;
    clang::SourceLocation Begin, End;
  };

  void add(clang::SourceLocation If, clang::SourceRange Condition);

  const clang::SourceManager &Sources;
  std::vector<Guard> Guards;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_VERSIONGUARDS_H
