//===- Invocation.cpp - Sets Clang up for a parse -------------------------===//

#include "Frontend/Parse/Invocation.h"
#include "Frontend/Dialect/DialectPlugin.h"
#include "Frontend/Flags/ParseCommand.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace cudalint {

bool configuresPrelude(StringRef Macro) {
  return llvm::any_of(
      std::array{"_", "CUDA", "NV", "NDEBUG"},
      [&](StringRef Prefix) { return Macro.starts_with(Prefix); });
}

std::string takeProgramMacros(PreprocessorOptions &Options) {
  std::string Text;
  for (const auto &[Macro, IsUndefined] : Options.Macros) {
    if (configuresPrelude(Macro))
      continue;
    auto [Name, Value] = StringRef(Macro).split('\n').first.split('=');
    // The empty line ends a value whose last character is a backslash.
    Text +=
        IsUndefined
            ? ("#undef " + Name + "\n").str()
            : ("#define " + Name + " " + (Name == Macro ? "1" : Value) + "\n\n")
                  .str();
  }
  llvm::erase_if(Options.Macros, [](const auto &Macro) {
    return !configuresPrelude(Macro.first);
  });
  return Text;
}

/// Defines the program's own macros after the prelude. That reads more headers
/// than nvcc would, and -DN=1024 would break them.
static void deferMacros(PreprocessorOptions &Options) {
  std::string Text = takeProgramMacros(Options);
  if (Text.empty())
    return;
  Options.addRemappedFile(DeferredMacrosPath,
                          llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  Options.Includes.insert(Options.Includes.begin() + 1,
                          DeferredMacrosPath.str());
}

std::shared_ptr<CompilerInvocation>
invocationFor(const Unit &Work, RewritingFileSystem &Files,
              DiagnosticConsumer &Consumer) {
  std::vector<std::string> Command = parseCommand(Work);
  Command.push_back(Work.File);
  std::vector<const char *> Words;
  Words.reserve(Command.size());
  for (const std::string &Word : Command)
    Words.push_back(Word.c_str());
  DiagnosticOptions DriverDiagnostics;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(
      Files, DriverDiagnostics, &Consumer, /*ShouldOwnClient=*/false);
  Options.VFS = &Files;
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Words, Options);
  if (Invocation) {
    deferMacros(Invocation->getPreprocessorOpts());
    Invocation->getFrontendOpts().SkipFunctionBodies = true;
    // A unit may be parsed again, and then needs the memory back.
    Invocation->getFrontendOpts().DisableFree = false;
  }
  return Invocation;
}

std::unique_ptr<CompilerInstance>
execute(std::shared_ptr<CompilerInvocation> Invocation, FrontendAction &Action,
        llvm::vfs::FileSystem &Files, DiagnosticConsumer &Consumer) {
  linkDialect();
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(&Files);
  Compiler->createDiagnostics(&Consumer, /*ShouldOwnClient=*/false);
  Compiler->ExecuteAction(Action);
  Compiler->getDiagnostics().setClient(new IgnoringDiagConsumer);
  return Compiler;
}

} // namespace cudalint
