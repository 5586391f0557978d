//===- Main.cpp - clangd with the checks linked in ------------------------===//
//
// LLVM installs clangd's libraries but not its headers, so none of its classes
// can be extended. Instead the linker sends two of clangd's calls into Clang
// and LLVM here: the one that makes its file system, and the one that turns a
// command into a parse.
//
//===----------------------------------------------------------------------===//

#include "Checks/Base/Module.h"
#include "Commands.h"
#include "Files.h"
#include "Frontend/Dialect/DialectPlugin.h"
#include "Frontend/Flags/Installation.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"

using namespace clang;
using namespace cudalint;

namespace clang::clangd {

int clangdMain(int Count, char **Words);

class SymbolIndex {
public:
  virtual ~SymbolIndex() = default;
};

namespace remote {
/// There is no remote index, which would need gRPC.
std::unique_ptr<SymbolIndex> getClient(StringRef, StringRef) { return nullptr; }
} // namespace remote

} // namespace clang::clangd

#define CREATE_FILES "_ZN4llvm3vfs24createPhysicalFileSystemEv"
#define CREATE_INVOCATION                                                      \
  "_ZN5clang16createInvocationEN4llvm8ArrayRefIPKcEENS_"                       \
  "23CreateInvocationOptionsE"

using FilesMaker = decltype(llvm::vfs::createPhysicalFileSystem);
FilesMaker realFiles asm("__real_" CREATE_FILES);
FilesMaker wrapFiles asm("__wrap_" CREATE_FILES);

using InvocationMaker = decltype(createInvocation);
InvocationMaker realInvocation asm("__real_" CREATE_INVOCATION);
InvocationMaker wrapInvocation asm("__wrap_" CREATE_INVOCATION);

std::unique_ptr<llvm::vfs::FileSystem> wrapFiles() {
  return adaptFiles(realFiles());
}

static std::unique_ptr<CompilerInvocation>
invocationFrom(ArrayRef<std::string> Command, CreateInvocationOptions Options) {
  std::vector<const char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(Word.c_str());
  return realInvocation(Words, std::move(Options));
}

std::unique_ptr<CompilerInvocation>
wrapInvocation(ArrayRef<const char *> Words, CreateInvocationOptions Options) {
  std::string Folder;
  if (Options.VFS)
    if (auto Current = Options.VFS->getCurrentWorkingDirectory())
      Folder = *Current;
  std::optional<Unit> Work =
      cudaUnitOf(std::vector<std::string>(Words.begin(), Words.end()), Folder);
  if (!Work)
    return realInvocation(Words, std::move(Options));

  adaptToToolkit(Work->Cuda);
  auto Invocation = invocationFrom(editorCommand(*Work), std::move(Options));
  if (Invocation)
    deferProgramMacros(Invocation->getPreprocessorOpts());
  return Invocation;
}

int main(int Count, char **Given) {
  linkChecks();
  linkDialect();
  // clangd would look for Clang's headers beside this program.
  std::string Resources = "--resource-dir=" + resourceFolder();
  std::vector<char *> Words(Given, Given + Count + 1);
  Words.insert(Words.begin() + 1, Resources.data());
  return clangd::clangdMain(Count + 1, Words.data());
}
