cuda_lint_library(cudalint-frontend
  SOURCES Analysis.cpp BuildFlags.cpp Builds.cpp Cache.cpp CallArguments.cpp
    Configuration.cpp Cures.cpp Database.cpp Diagnostics.cpp FileNames.cpp
    IgnoreRules.cpp IncludeGraph.cpp InlineAssembly.cpp Installation.cpp
    Invocation.cpp LaunchBrackets.cpp LibraryHeaders.cpp LintAction.cpp
    NvccCommand.cpp NvccMacro.cpp NvccOptions.cpp OtherFiles.cpp
    OutcomeCodec.cpp Outline.cpp ParseCommand.cpp Plan.cpp Prelude.cpp
    RawTokens.cpp RemovedFields.cpp Run.cpp Shards.cpp SharedObjects.cpp
    SkippedBodies.cpp SourceFiles.cpp SourceTree.cpp TextFile.cpp Toolkit.cpp
    Workers.cpp
  USES cudalint-checks cudalint-cuda cudalint-report
  PRECOMPILE <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
    <llvm/Support/Error.h> <llvm/Support/VirtualFileSystem.h> <map> <set>)
target_compile_definitions(cudalint-frontend PRIVATE
  CUDA_LINT_CLANG_MAJOR="${LLVM_VERSION_MAJOR}"
  CUDA_LINT_LLVM_LIBRARIES="${LLVM_LIBRARY_DIR}")
