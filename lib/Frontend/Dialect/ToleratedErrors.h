//===- ToleratedErrors.h - Drops the errors that nvcc would not give ------===//
//
// Only those after which Clang's AST is what nvcc compiles, and those in a
// template that is never instantiated. Any other needs a second parse; see
// ErrorRecovery.h.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_TOLERATEDERRORS_H
#define CUDALINT_FRONTEND_DIALECT_TOLERATEDERRORS_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cudalint {

/// Puts a filter before the compiler's consumer of diagnostics.
void tolerateErrors(clang::CompilerInstance &Compiler);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_TOLERATEDERRORS_H
