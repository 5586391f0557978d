//===- CheckerNames.cpp - Names that promise a check of errors ------------===//

#include "Checks/Source/CheckerNames.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

bool saysItChecks(llvm::StringRef Name) {
  auto HasAny = [&](std::initializer_list<llvm::StringRef> Words) {
    return llvm::any_of(Words, [&](llvm::StringRef Word) {
      return Name.contains_insensitive(Word);
    });
  };
  return HasAny({"check", "chk", "assert", "verify", "handle_err", "handleerr",
                 "last", "throw", "onerr", "on_err"}) &&
         HasAny({"err", "cuda", "gpu", "launch", "kernel", "status"});
}

} // namespace cudalint
