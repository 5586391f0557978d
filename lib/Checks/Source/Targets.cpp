//===- Targets.cpp - The GPUs that a unit is meant for --------------------===//

#include "Checks/Source/Targets.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

llvm::Expected<std::vector<Limits>> targetsNamed(StringRef List) {
  SmallVector<StringRef> Names;
  llvm::SplitString(List, Names, ",; ");
  std::vector<Limits> Targets;
  for (const StringRef Name : Names) {
    const std::optional<Limits> Target =
        Name == "any" ? limitsOfAnyGpu() : limitsFor(Name);
    if (!Target)
      return llvm::createStringError("unknown GPU architecture '" + Name + "'");
    Targets.push_back(*Target);
  }
  return Targets;
}

std::vector<Limits> targetsCompiledFor(const PreprocessorOptions &Options) {
  StringRef List;
  for (const auto &[Definition, IsUndefined] : Options.Macros)
    if (StringRef Value = Definition;
        Value.consume_front("__CUDA_ARCH_LIST__="))
      List = Value;
  std::vector<Limits> Targets;
  // A lone 520 is Clang's default, which means that no target was given.
  if (List != "520")
    for (const StringRef Number : llvm::split(List, ','))
      if (const std::optional<Limits> Target =
              limitsFor("sm_" + Number.substr(0, Number.size() - 1).str()))
        Targets.push_back(*Target);
  if (Targets.empty())
    Targets.push_back(limitsOfAnyGpu());
  return Targets;
}

} // namespace cudalint
