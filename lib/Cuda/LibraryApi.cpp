//===- LibraryApi.cpp - The standard library as a table -------------------===//

#include "Cuda/LibraryApi.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

using Does = LibraryFunction::Effect;

static constexpr LibraryFunction Functions[] = {
    {"malloc", Does::Allocate, "n"},
    {"calloc", Does::Allocate, "nn"},
    {"aligned_alloc", Does::Allocate, "-n"},
    {"memalign", Does::Allocate, "-n"},
    {"realloc", Does::Allocate, "-n"},
    {"posix_memalign", Does::AllocateInto, "--n"},
    {"free", Does::Free, "-"},
    {"memcpy", Does::Copy, "wrn"},
    {"memmove", Does::Copy, "wrn"},
    {"memset", Does::Fill, "w-n"},
    {"exit", Does::Exit, "-"},
    {"atoi", Does::ReadInput, "-"},
    {"atol", Does::ReadInput, "-"},
    {"atoll", Does::ReadInput, "-"},
    {"strtol", Does::ReadInput, "-"},
    {"strtoll", Does::ReadInput, "-"},
    {"strtoul", Does::ReadInput, "-"},
    {"strtoull", Does::ReadInput, "-"},
    {"stoi", Does::ReadInput, "-"},
    {"stol", Does::ReadInput, "-"},
    {"stoll", Does::ReadInput, "-"},
    {"stoul", Does::ReadInput, "-"},
    {"stoull", Does::ReadInput, "-"},
    {"scanf", Does::ReadInput, "-w"},
    {"sscanf", Does::ReadInput, "--w"},
    {"fscanf", Does::ReadInput, "--w"},
    {"fread", Does::ReadInput, "wnn-"},
    {"ftell", Does::ReadInput, "-"},
    {"fwrite", Does::Touch, "rnn-"},
    {"memcmp", Does::Touch, "rrn"},
    {"strlen", Does::Touch, "r"},
    {"strcmp", Does::Touch, "r"},
    {"strcpy", Does::Touch, "wr"},
    {"strncpy", Does::Touch, "wr-"},
    {"puts", Does::Touch, "r"},
    {"fgets", Does::Touch, "w-"},
    {"qsort", Does::Touch, "wnn-"},
    {"sprintf", Does::Touch, "w-"},
    {"snprintf", Does::Touch, "wn-"},
    {"swap", Does::Generic, "ww"},
    {"fill", Does::Generic, "w-"},
    {"fill_n", Does::Generic, "w-"},
    {"iota", Does::Generic, "w-"},
    {"copy", Does::Generic, "rrw"},
    {"copy_n", Does::Generic, "rrw"},
    {"min", Does::Generic, "rr"},
    {"max", Does::Generic, "rr"},
};

const LibraryFunction *findLibraryFunction(llvm::StringRef Name) {
  Name.consume_front("__builtin_");
  const auto *Row = llvm::find_if(
      Functions, [&](const LibraryFunction &F) { return F.Name == Name; });
  return Row == std::end(Functions) ? nullptr : Row;
}

} // namespace cudalint
