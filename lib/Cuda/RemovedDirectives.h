//===- RemovedDirectives.h - Finds removed headers and macros -------------===//

#ifndef CUDALINT_CUDA_REMOVEDDIRECTIVES_H
#define CUDALINT_CUDA_REMOVEDDIRECTIVES_H

#include "Cuda/RemovedUses.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/PPCallbacks.h"

namespace cudalint {

/// Records the uses that only the preprocessor sees.
class RemovedDirectives : public clang::PPCallbacks {
public:
  explicit RemovedDirectives(const clang::SourceManager &Sources)
      : Sources(Sources) {}

  llvm::ArrayRef<RemovedUse> uses() const { return Uses; }

  void InclusionDirective(clang::SourceLocation At, const clang::Token &,
                          llvm::StringRef Name, bool,
                          clang::CharSourceRange Written,
                          clang::OptionalFileEntryRef File,
                          llvm::StringRef Folder, llvm::StringRef,
                          const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Macro, clang::SourceRange,
                    const clang::MacroArgs *) override;

private:
  const clang::SourceManager &Sources;
  std::vector<RemovedUse> Uses;
  llvm::DenseMap<const clang::MacroInfo *, const RemovedApi *> Rows;
};

} // namespace cudalint

#endif // CUDALINT_CUDA_REMOVEDDIRECTIVES_H
