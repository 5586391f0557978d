//===- Recognizers.h - Tells CUDA's constructs in the AST -----------------===//

#ifndef CUDALINT_CUDA_RECOGNIZERS_H
#define CUDALINT_CUDA_RECOGNIZERS_H

#include "Cuda/RuntimeApi.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace cudalint {

/// The identifier that names D; empty for an operator or a constructor.
llvm::StringRef nameOf(const clang::NamedDecl *D);

/// The outermost namespace around D, such as "std"; empty if there is none.
llvm::StringRef libraryOf(const clang::Decl *D);

/// Whether D belongs to the compiler or a system header.
bool isLibrary(const clang::Decl *D);

/// A launch's grid, block, shared bytes and stream; none if it has an error.
llvm::ArrayRef<const clang::Expr *>
configurationOf(const clang::CUDAKernelCallExpr *Launch);

/// The text that the user wrote for E, on one line; empty if a macro hides it.
std::string sourceText(const clang::Stmt *E, const clang::ASTContext &AST);

/// The size of T, or 0 if it has none that is known when compiling.
int64_t sizeOf(clang::QualType T, const clang::ASTContext &AST);

/// The first template argument of the class T, if that is a type.
clang::QualType elementOf(clang::QualType T);

/// Whether D has the attribute by the source's word, and not by inference.
template <typename Attribute> bool isWritten(const clang::Decl *D) {
  return llvm::any_of(D->specific_attrs<Attribute>(),
                      [](const Attribute *A) { return !A->isImplicit(); });
}

bool isKernel(const clang::FunctionDecl *F);
bool runsOnlyOnHost(const clang::FunctionDecl *F);
bool runsOnlyOnDevice(const clang::FunctionDecl *F);

/// Whether V is `__device__` or `__constant__` by the user's word, so that the
/// host has a shadow of it. Managed variables have none.
bool isDeviceVariable(const clang::VarDecl *V);
bool isManagedVariable(const clang::VarDecl *V);
/// "__device__" or "__constant__".
llvm::StringRef qualifierOf(const clang::VarDecl *V);

const RuntimeFunction *runtimeFunction(const clang::FunctionDecl *F);
/// Whether F is any function of the runtime that returns a status.
bool returnsStatus(const clang::FunctionDecl *F);

/// Whether F is a function of the host's API of cuBLAS, cuFFT or cuRAND, or one
/// of CUB's device-wide algorithms.
bool isOfDeviceLibrary(const clang::FunctionDecl *F);
/// The argument of a runtime call that has role R, or null.
const clang::Expr *argumentFor(const clang::CallExpr *Call, Role R);

/// The most threads that `__launch_bounds__` allows.
std::optional<int64_t> launchBound(const clang::FunctionDecl *Kernel);
/// The extents in `__cluster_dims__`, or the second tuple of `__block_size__`.
/// Nothing for the bare `__cluster_dims__()`, which leaves them to the launch.
std::optional<std::array<int64_t, 3>>
clusterOf(const clang::FunctionDecl *Kernel);
/// The threads of a block, by the first tuple of `__block_size__`.
std::optional<std::array<int64_t, 3>>
blockSizeOf(const clang::FunctionDecl *Kernel);

} // namespace cudalint

#endif // CUDALINT_CUDA_RECOGNIZERS_H
