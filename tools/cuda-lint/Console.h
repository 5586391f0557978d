//===- Console.h - What cuda-lint says on standard error ------------------===//

#ifndef CUDALINT_CONSOLE_H
#define CUDALINT_CONSOLE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// Whether a stream is a terminal that shows colour, and NO_COLOR is not set.
bool wantsColour(const llvm::raw_fd_ostream &Stream);

/// Silences notes and progress.
void beQuiet();

void sayError(const llvm::Twine &Message);
/// Tells what was not looked at. Like an error, it is never silenced.
void sayOmission(const llvm::Twine &Message);
void sayNote(const llvm::Twine &Message);

/// Keeps a line of progress up to date on a terminal, and clears it at the end.
void sayProgress(size_t Done, size_t Total);

} // namespace cudalint

#endif // CUDALINT_CONSOLE_H
