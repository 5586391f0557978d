//===- FuzzCommand.cpp - Any bytes as a compile command -------------------===//

#include "Frontend/Flags/BuildFlags.h"
#include "ScratchFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace cudalint;
using namespace llvm;

/// The first line is the command, and the rest is the file of options "input".
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const ScratchFile File;
  const std::string Text = withoutSlashes({Data, Size});
  const auto [Line, Options] = StringRef(Text).split('\n');
  File.write(Options);
  std::vector<std::string> Words;
  for (const StringRef Word : split(Line, ' '))
    Words.push_back(Word.str());
  Expected<BuildFlags> Flags =
      readCommand(Words, File.folder().str() + "/a.cu", File.folder());
  if (!Flags) {
    consumeError(Flags.takeError());
    return 0;
  }
  for (const StringRef Argument : Flags->Arguments)
    if (!Argument.starts_with("-") || Argument.starts_with("-Xclang") ||
        Argument.starts_with("-o") || Argument.starts_with("-fplugin"))
      report_fatal_error("the parse would get '" + Argument + "'");
  return 0;
}
