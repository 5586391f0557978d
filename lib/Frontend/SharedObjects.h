//===- SharedObjects.h - Lets libcu++'s objects be __shared__ -------------===//

#ifndef CUDALINT_FRONTEND_SHAREDOBJECTS_H
#define CUDALINT_FRONTEND_SHAREDOBJECTS_H

namespace clang {
class TagDecl;
} // namespace clang

namespace cudalint {

/// A cuda::barrier and its kin are meant for shared memory, where nvcc skips
/// their constructors and destructors, and Clang rejects them. Call this as
/// each class is defined.
void allowInSharedMemory(clang::TagDecl &Defined);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_SHAREDOBJECTS_H
