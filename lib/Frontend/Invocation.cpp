//===- Invocation.cpp - Sets Clang up for a parse -------------------------===//

#include "Frontend/Invocation.h"
#include "Frontend/ParseCommand.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace cudalint {

std::shared_ptr<CompilerInvocation>
invocationFor(const Unit &Work, SourceFiles &Files,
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
    Invocation->getFrontendOpts().SkipFunctionBodies = true;
    // A unit may be parsed again, and then needs the memory back.
    Invocation->getFrontendOpts().DisableFree = false;
  }
  return Invocation;
}

bool execute(std::shared_ptr<CompilerInvocation> Invocation,
             FrontendAction &Action, llvm::vfs::FileSystem &Files,
             DiagnosticConsumer &Consumer) {
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(&Files);
  Compiler.createDiagnostics(&Consumer, /*ShouldOwnClient=*/false);
  return Compiler.ExecuteAction(Action);
}

} // namespace cudalint
