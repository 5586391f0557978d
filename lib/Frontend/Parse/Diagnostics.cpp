//===- Diagnostics.cpp - Turns clang-tidy's diagnostics into findings -----===//

#include "Frontend/Parse/Diagnostics.h"
#include "Support/FileNames.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using clang::tidy::ClangTidyError;

namespace cudalint {

/// Of one file. Later errors mostly follow from the first ones, but the cause
/// may lie in any header.
static constexpr unsigned MostErrorsShown = 20;

namespace {

class Converter {
public:
  explicit Converter(llvm::vfs::FileSystem &Files)
      : Engine(DiagnosticIDs::create(), Options, new IgnoringDiagConsumer),
        Manager({}, &Files), Sources(Engine, Manager) {}

  Finding convert(const ClangTidyError &Diagnostic) {
    Finding Result;
    Result.Check = Diagnostic.DiagnosticName;
    if (Diagnostic.DiagLevel == ClangTidyError::Error ||
        Diagnostic.IsWarningAsError)
      Result.Level = Finding::Severity::Error;
    Result.Message = convert(Diagnostic.Message);
    for (const tooling::DiagnosticMessage &Note : Diagnostic.Notes)
      Result.Notes.push_back(convert(Note));
    // The compiler's own suggestions are guesses.
    if (Diagnostic.DiagLevel != ClangTidyError::Error)
      for (const auto &InFile : Diagnostic.Message.Fix)
        for (const tooling::Replacement &Change : InFile.second)
          Result.Fix.push_back({fullPath(Change.getFilePath()),
                                Change.getOffset(), Change.getLength(),
                                Change.getReplacementText().str()});
    return Result;
  }

private:
  Remark convert(const tooling::DiagnosticMessage &Message) {
    Remark Result;
    Result.Text = Message.Message;
    OptionalFileEntryRef Entry = Manager.getOptionalFileRef(Message.FilePath);
    if (Message.FilePath.empty() || !Entry)
      return Result;
    FileID File = Sources.getOrCreateFileID(*Entry, SrcMgr::C_User);
    Result.Offset = Message.FileOffset;
    Result.Where = {fullPath(Message.FilePath),
                    Sources.getLineNumber(File, Result.Offset),
                    Sources.getColumnNumber(File, Result.Offset)};
    return Result;
  }

  DiagnosticOptions Options;
  DiagnosticsEngine Engine;
  FileManager Manager;
  SourceManager Sources;
};

} // namespace

void recordDiagnostics(ArrayRef<ClangTidyError> Diagnostics,
                       llvm::vfs::FileSystem &Files, UnitResult &Result) {
  Converter Convert(Files);
  unsigned Errors = 0;
  llvm::StringMap<unsigned> InFile;
  // Other errors may well follow from a missing header, in whichever file.
  const ClangTidyError *Missing =
      llvm::find_if(Diagnostics, [](const ClangTidyError &Each) {
        return Each.DiagLevel == ClangTidyError::Error &&
               StringRef(Each.Message.Message).contains("' file not found");
      });
  for (const ClangTidyError &Diagnostic : Diagnostics) {
    // clang-tidy only warns of an option's bad value, and then ignores it.
    if (Diagnostic.DiagnosticName == "clang-tidy-config") {
      Result.Failure = Diagnostic.Message.Message;
      continue;
    }
    const bool IsError = Diagnostic.DiagLevel == ClangTidyError::Error;
    if (IsError && Missing != Diagnostics.end() && Missing != &Diagnostic)
      continue;
    Errors += IsError;
    if (!IsError || ++InFile[Diagnostic.Message.FilePath] <= MostErrorsShown)
      Result.Findings.push_back(Convert.convert(Diagnostic));
  }
  if (Errors)
    Result.Failure = std::to_string(Errors) +
                     (Errors == 1 ? " compile error" : " compile errors");
}

} // namespace cudalint
