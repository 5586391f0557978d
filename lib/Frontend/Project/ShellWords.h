//===- ShellWords.h - Splits a line of the shell into words ---------------===//
//
// LLVM's tokenizers know neither operators nor an unclosed quote.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_SHELLWORDS_H
#define CUDALINT_FRONTEND_PROJECT_SHELLWORDS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint {

struct ShellWord {
  enum class Kind {
    Plain,
    /// Starts with a variable or a command's output, which stays as written.
    Substitution,
    /// Ends a command: `&&`, `;`, `|` and their kin.
    Separator,
    Open,
    Close,
    /// `>`, `2>>` and the like. The next word is its target.
    Redirection,
  };
  Kind Is = Kind::Plain;
  std::string Text;
};

struct ShellLine {
  std::vector<ShellWord> Words;
  bool HasOpenQuote = false;
};

ShellLine splitShellLine(llvm::StringRef Line);

/// A word of a line that another program has split.
ShellWord asShellWord(llvm::StringRef Word);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_SHELLWORDS_H
