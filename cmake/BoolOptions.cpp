//===- BoolOptions.cpp - clang-tidy's bool options, across compilers ------===//
//
// GCC and Clang give these three functions different symbols. Where clang-tidy
// was built by the other compiler, as conda-forge's is by GCC, this file leads
// from our symbols to its.
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringRef.h"
#include <optional>

using llvm::StringRef;

#ifdef __clang__
#define OURS "sr3stdE"
#define THEIRS ""
#else
#define OURS ""
#define THEIRS "sr3stdE"
#endif

#define MEMBER(Name, Scope)                                                    \
  "_ZNK5clang4tidy14ClangTidyCheck11OptionsView" Name                          \
  "IbEENSt9enable_ifIX" Scope "13is_integral_vIT_EE"
#define GETTER(Name, Scope)                                                    \
  MEMBER(Name, Scope) "St8optionalIS5_EE4typeEN4llvm9StringRefE"
#define STORE(Scope)                                                           \
  MEMBER("5store", Scope)                                                      \
  "vE4typeERN4llvm9StringMapINS0_16ClangTidyOptions14ClangTidyValueENS8_"      \
  "15MallocAllocatorEEENS8_9StringRefES5_"

namespace cudalint {

using Getter = std::optional<bool>(const void *Options, StringRef Name);
Getter ourGet asm(GETTER("3get", OURS));
Getter theirGet asm(GETTER("3get", THEIRS));
Getter ourGetGlobal asm(GETTER("16getLocalOrGlobal", OURS));
Getter theirGetGlobal asm(GETTER("16getLocalOrGlobal", THEIRS));

using Store = void(const void *Options, void *Map, StringRef Name, bool Value);
Store ourStore asm(STORE(OURS));
Store theirStore asm(STORE(THEIRS));

std::optional<bool> ourGet(const void *Options, StringRef Name) {
  return theirGet(Options, Name);
}

std::optional<bool> ourGetGlobal(const void *Options, StringRef Name) {
  return theirGetGlobal(Options, Name);
}

void ourStore(const void *Options, void *Map, StringRef Name, bool Value) {
  theirStore(Options, Map, Name, Value);
}

} // namespace cudalint
