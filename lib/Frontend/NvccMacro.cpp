//===- NvccMacro.cpp - Takes the branches that are meant for nvcc ---------===//

#include "Frontend/NvccMacro.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

std::optional<std::string> respellNvccMacro(llvm::StringRef Source) {
  constexpr llvm::StringLiteral OfNvcc = "__NVCC__", OfClang = "__CUDA__";
  if (!Source.contains(OfNvcc) || Source.contains("__clang__") ||
      Source.contains_insensitive("NVIDIA Corporation"))
    return std::nullopt;
  std::string Result = Source.str();
  for (llvm::StringRef Line : llvm::split(Source, '\n')) {
    Line = Line.ltrim();
    if (!Line.consume_front("#") ||
        !(Line.ltrim().starts_with("if") || Line.ltrim().starts_with("elif")))
      continue;
    for (size_t At = Line.find(OfNvcc); At != llvm::StringRef::npos;
         At = Line.find(OfNvcc, At + 1)) {
      const llvm::StringRef Word = Line.substr(At - 1, OfNvcc.size() + 2);
      auto InName = [](char C) { return llvm::isAlnum(C) || C == '_'; };
      if (llvm::count_if(Word, InName) == OfNvcc.size())
        Result.replace(Line.begin() - Source.begin() + At, OfNvcc.size(),
                       OfClang);
    }
  }
  return Result == Source ? std::nullopt : std::optional(Result);
}

} // namespace cudalint
