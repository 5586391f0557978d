//===- Fingerprint.cpp - What names a finding from one run to the next ----===//

#include "Report/Fingerprint.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudalint {

std::string codeOf(const Finding &F) {
  StringRef Line = StringRef(F.SourceLine).trim();
  return utf8OrLatin1(Line.empty() ? StringRef(F.Message.Text) : Line);
}

std::string withoutSpaces(StringRef Code) {
  std::string Dense = Code.str();
  erase_if(Dense, isSpace);
  return Dense;
}

std::vector<std::string> fingerprints(ArrayRef<Finding> Findings,
                                      StringRef Root) {
  std::vector<std::string> Hashes;
  StringMap<unsigned> Repeats;
  for (const Finding &F : Findings) {
    std::string Key =
        join_items('\0', F.Check, relativePath(F.Message.Where.File, Root),
                   withoutSpaces(codeOf(F)));
    Key = join_items('\0', Key, utostr(++Repeats[Key]));
    auto Hash = SHA256::hash(arrayRefFromStringRef(Key));
    Hashes.push_back(toHex(ArrayRef(Hash).take_front(16), /*LowerCase=*/true));
  }
  return Hashes;
}

} // namespace cudalint
