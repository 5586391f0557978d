//===- BuiltinClasses.h - Makes CUDA's classes behave as under nvcc -------===//

#ifndef CUDALINT_FRONTEND_DIALECT_BUILTINCLASSES_H
#define CUDALINT_FRONTEND_DIALECT_BUILTINCLASSES_H

namespace clang {
class TagDecl;
} // namespace clang

namespace cudalint {

/// Changes what no header can: how `threadIdx` is copied, how `__half2` is
/// assigned, and what the traits of a lambda say. Call this as each class is
/// defined, and after each assignment that is defined outside it.
void adaptBuiltinClass(clang::TagDecl &Defined);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_BUILTINCLASSES_H
