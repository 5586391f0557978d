//===- Console.cpp - What cuda-lint says on standard error ----------------===//

#include "Console.h"
#include "Support/Printable.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cudalint {

static bool Quiet = false;

bool wantsColour(const raw_fd_ostream &Stream) {
  return Stream.has_colors() &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void beQuiet() { Quiet = true; }

void sayError(const Twine &Message) {
  WithColor::error(errs(), "cuda-lint", /*DisableColors=*/!wantsColour(errs()))
      << printable(Message.str()) << '\n';
}

void sayOmission(const Twine &Message) {
  errs() << "cuda-lint: " << printable(Message.str()) << '\n';
}

void sayNote(const Twine &Message) {
  if (!Quiet)
    sayOmission(Message);
}

void sayProgress(size_t Done, size_t Total) {
  if (Quiet || !errs().has_colors())
    return;
  errs() << "\r\033[K";
  if (Done < Total)
    errs() << '[' << Done << '/' << Total << "] analysing";
}

} // namespace cudalint
