//===- Execute.h - From the AST to the trace ------------------------------===//

#ifndef CUDALINT_EXECUTION_EXECUTE_H
#define CUDALINT_EXECUTION_EXECUTE_H

#include "Cuda/Program.h"
#include "Trace/Trace.h"

namespace cudalint {

/// Runs every entry point of the unit symbolically.
void execute(const clang::ASTContext &AST, Program &Code, Trace &Record);

} // namespace cudalint

#endif // CUDALINT_EXECUTION_EXECUTE_H
