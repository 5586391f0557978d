//===- Call.h - A call whose arguments have been evaluated ----------------===//

#ifndef CUDALINT_EXECUTION_CALL_H
#define CUDALINT_EXECUTION_CALL_H

#include "Execution/Machine.h"

namespace cudalint {

struct Call {
  /// The call, the construction, or whatever ends an object's life.
  const clang::Stmt *At = nullptr;
  /// Null for a call through a pointer that is not known.
  const clang::FunctionDecl *Callee = nullptr;
  Term This = nullptr;
  /// The object as written, and its class before any conversion to a base.
  const clang::Expr *Object = nullptr;
  clang::QualType ObjectType = {};

  struct Argument {
    /// An address if IsAddress, otherwise the scalar itself.
    Term Value;
    clang::QualType Type;
    bool IsAddress;
    const clang::Expr *Written;
  };
  llvm::SmallVector<Argument, 6> Arguments = {};
  /// Where a result of class type is to be built.
  Term Result = nullptr;

  llvm::StringRef name() const { return nameOf(Callee); }
  llvm::StringRef className() const {
    const auto *Method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(Callee);
    return Method ? nameOf(Method->getParent()) : "";
  }
  size_t size() const { return Arguments.size(); }
  clang::QualType type() const {
    const auto *E = llvm::dyn_cast<clang::Expr>(At);
    return E && !llvm::isa_and_nonnull<clang::CXXConstructorDecl,
                                       clang::CXXDestructorDecl>(Callee)
               ? E->getType()
               : Callee->getReturnType();
  }
  bool returnsReference() const {
    return Callee ? Callee->getReturnType()->isReferenceType()
                  : llvm::cast<clang::Expr>(At)->isGLValue();
  }
};

} // namespace cudalint

#endif // CUDALINT_EXECUTION_CALL_H
