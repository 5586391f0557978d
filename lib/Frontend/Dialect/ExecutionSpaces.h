//===- ExecutionSpaces.h - Gives functions the sides that nvcc does -------===//
//
// To Clang, `__host__` and `__device__` are part of a function's signature. To
// nvcc they are a property that all declarations of a function add to, and its
// device pass does not check what host code calls:
//
//   struct Tile { __device__ int size(); };
//   int Tile::size() { return 32; }
//   template <class T> int onHost(T Some) { return Some.size(); }
//
// So the user's `__device__` functions get an implicit `__host__`, and each
// declaration gets the sides that were written on the others.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_EXECUTIONSPACES_H
#define CUDALINT_FRONTEND_DIALECT_EXECUTIONSPACES_H

namespace clang {
class FunctionDecl;
class ParsedAttributes;
class Sema;
} // namespace clang

namespace cudalint {

/// Does so for every function that is declared from now on. Storage must last
/// as long as the parse, at whose end Clang reports an unterminated pragma
/// without a location.
void mergeExecutionSpaces(clang::Sema &Semantics,
                          clang::ParsedAttributes &Storage);

/// Lets device code have objects whose host constructor does nothing, as in
/// `__shared__ Point Points[32]`. Call this after each body in a class.
void allowOnDeviceIfEmpty(clang::FunctionDecl &Defined);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_EXECUTIONSPACES_H
