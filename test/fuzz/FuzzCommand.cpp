//===- FuzzCommand.cpp - Any bytes as a compile command -------------------===//

#include "Frontend/Flags/BuildFlags.h"
#include "Frontend/Project/CompilerCalls.h"
#include "ScratchFile.h"

using namespace cudalint;
using namespace llvm;

static void readCall(const CompilerCall &Call, StringRef File) {
  Expected<BuildFlags> Flags = readCommand(Call.Words, File, Call.Folder);
  if (!Flags)
    return consumeError(Flags.takeError());
  for (const StringRef Argument : Flags->Arguments)
    if (!Argument.starts_with("-") || Argument.starts_with("-Xclang") ||
        Argument.starts_with("-o") || Argument.starts_with("-fplugin"))
      report_fatal_error("the parse would get '" + Argument + "'");
}

/// The first line is the command, and the rest is the file of options "input".
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const ScratchFile File;
  const std::string Text = withoutSlashes({Data, Size});
  const auto [Line, Options] = StringRef(Text).split('\n');
  File.write(Options);
  const std::string Source = File.folder().str() + "/a.cu";
  for (CompilerCall &Call :
       compilerCallsIn(splitShellLine(Line), Source, File.folder())) {
    // A `cd ..` must not lead the fuzzer to other files.
    Call.Folder = File.folder();
    readCall(Call, Source);
  }
  return 0;
}
