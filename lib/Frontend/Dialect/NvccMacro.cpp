//===- NvccMacro.cpp - Takes the branches that are meant for nvcc ---------===//

#include "Frontend/Dialect/NvccMacro.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

/// The lines that belong to an `#if` or one of its kin.
static std::vector<llvm::StringRef> conditionsIn(llvm::StringRef Source) {
  std::vector<llvm::StringRef> Lines;
  bool GoesOn = false;
  Source.consume_front("\xEF\xBB\xBF");
  llvm::SmallVector<llvm::StringRef> All;
  llvm::SplitString(Source, All, "\r\n");
  for (const llvm::StringRef Line : All) {
    llvm::StringRef Rest = Line.ltrim();
    if (!GoesOn &&
        !(Rest.consume_front("#") &&
          (Rest.ltrim().starts_with("if") || Rest.ltrim().starts_with("elif"))))
      continue;
    Lines.push_back(Line);
    GoesOn = Line.rtrim().ends_with("\\");
  }
  return Lines;
}

static bool isInName(char C) { return llvm::isAlnum(C) || C == '_'; }

std::optional<std::string> respellNvccMacro(llvm::StringRef Source) {
  constexpr llvm::StringLiteral OfNvcc = "__NVCC__", OfClang = "__CUDA__";
  if (!Source.contains(OfNvcc) ||
      Source.contains_insensitive("NVIDIA Corporation"))
    return std::nullopt;
  std::string Result = Source.str();
  for (llvm::StringRef Line : conditionsIn(Source))
    while (!(Line = Line.drop_until(isInName)).empty()) {
      const llvm::StringRef Name = Line.take_while(isInName);
      if (Name == "__clang__")
        return std::nullopt;
      if (Name == OfNvcc)
        Result.replace(Name.begin() - Source.begin(), Name.size(), OfClang);
      Line = Line.drop_front(Name.size());
    }
  return Result == Source ? std::nullopt : std::optional(Result);
}

} // namespace cudalint
