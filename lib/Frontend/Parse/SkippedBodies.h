//===- SkippedBodies.h - Which function bodies a parse leaves out ---------===//
//
// Most of a parse goes to bodies in system headers, which the analysis does not
// read. But such a body may be all that instantiates a template of the user's:
// make_unique<Buffer<float>>, or std::for_each with a generic lambda.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SKIPPEDBODIES_H
#define CUDALINT_FRONTEND_PARSE_SKIPPEDBODIES_H

namespace clang {
class ASTContext;
class Decl;
class Sema;
} // namespace clang

namespace cudalint {

enum class Skipping { SystemBodies, SystemBodiesButTemplates };

bool shouldSkipBody(const clang::Decl &Function, Skipping Mode);

/// Call this before headers are precompiled. Clang would load every function of
/// theirs into each parse, to look for errors that only device code can have.
void forgetSystemFunctions(clang::Sema &Semantics);

/// Whether a template of the user's that does CUDA work, and that library code
/// could have called, is left without an instantiation.
bool mayHaveLostInstantiations(clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SKIPPEDBODIES_H
