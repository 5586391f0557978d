//===- Invocation.h - Sets Clang up for a parse ---------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_INVOCATION_H
#define CUDALINT_FRONTEND_PARSE_INVOCATION_H

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Project/Unit.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace clang {
class FrontendAction;
class PreprocessorOptions;
} // namespace clang

namespace cudalint {

/// The file in memory that defines the program's macros of the command line.
constexpr llvm::StringLiteral DeferredMacrosPath = "/command-line-macros";

/// Whether a macro of the command line is meant for CUDA's or the system's
/// headers. Any other is defined only after the prelude.
bool configuresPrelude(llvm::StringRef Macro);

/// Removes those others from Options, and returns them as directives.
std::string takeProgramMacros(clang::PreprocessorOptions &Options);

/// Null if the driver refuses the unit's command; Consumer is told why.
std::shared_ptr<clang::CompilerInvocation>
invocationFor(const Unit &Work, RewritingFileSystem &Files,
              clang::DiagnosticConsumer &Consumer);

/// The result keeps what the action has not freed.
std::unique_ptr<clang::CompilerInstance>
execute(std::shared_ptr<clang::CompilerInvocation> Invocation,
        clang::FrontendAction &Action, llvm::vfs::FileSystem &Files,
        clang::DiagnosticConsumer &Consumer);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_INVOCATION_H
