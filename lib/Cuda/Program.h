//===- Program.h - The user's functions, and the CUDA work in each --------===//

#ifndef CUDALINT_CUDA_PROGRAM_H
#define CUDALINT_CUDA_PROGRAM_H

#include "Cuda/Recognizers.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

/// What a piece of code does, itself or through the functions that it names.
struct Work {
  bool CallsRuntime = false;
  bool Launches = false;
  bool HasBarrier = false;
  int64_t SharedBytes = 0;

  bool any() const { return CallsRuntime || Launches; }
  void add(const Work &Other);
};

class Program {
public:
  explicit Program(const clang::ASTContext &AST);
  const clang::ASTContext &context() const { return AST; }

  /// In a run across files, the way to the other units; otherwise null.
  class Linker *Links = nullptr;
  /// The declaration that stands for D wherever it is declared.
  const clang::NamedDecl *representative(const clang::NamedDecl *D) const;
  /// The `extern "C"` kernel with this name, in whichever unit it is; else
  /// null.
  const clang::FunctionDecl *kernelNamed(llvm::StringRef Name) const;
  /// The user's definition of F, in whichever unit it is; else null.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *F) const;

  /// The definitions outside system headers, as instantiated, lambdas too.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }
  /// The variables and types outside functions and system headers.
  llvm::ArrayRef<const clang::Decl *> otherDeclarations() const {
    return Others;
  }

  Work workOf(const clang::FunctionDecl *F);
  Work workOf(const clang::Stmt *S);

  /// Whether another of the user's functions calls F, or names it at all.
  bool isCalled(const clang::FunctionDecl *F) const {
    return Called.contains(F->getCanonicalDecl());
  }
  bool isNamed(const clang::FunctionDecl *F) const {
    return Named.contains(F->getCanonicalDecl());
  }
  /// Whether the unit only takes the address of F, as to bind it to Python.
  bool isHandedOut(const clang::FunctionDecl *F) const;

  /// Whether V is a local scalar or a parameter of which only the first value
  /// is ever used: nothing changes it, and nothing takes its address.
  bool isOnlyRead(const clang::VarDecl *V) const;
  /// Every launch in host code.
  llvm::ArrayRef<const clang::CallExpr *> launches() const { return Launches; }

private:
  void collect(const clang::Decl *D);
  void scan(const clang::FunctionDecl *Owner, const clang::Stmt *Body);

  const clang::ASTContext &AST;
  llvm::SetVector<const clang::FunctionDecl *> Functions;
  std::vector<const clang::Decl *> Others;
  std::vector<const clang::CallExpr *> Launches;
  llvm::DenseSet<const clang::Decl *> Seen, Called, Named, Addressed;
  llvm::DenseMap<const void *, Work> Known;
  unsigned Depth = 0;
};

/// Visits S and everything in it, parents first, without recursion. It goes
/// into a statement only if Visit returns true.
void forEachStatement(const clang::Stmt *S,
                      llvm::function_ref<bool(const clang::Stmt *)> Visit);

/// The body of F, and a constructor's initialisers before it.
llvm::SmallVector<const clang::Stmt *> codeOf(const clang::FunctionDecl *F);

/// The function that S calls or names, or null.
const clang::FunctionDecl *functionNamedBy(const clang::Stmt *S);

/// The variable whose value S loads by name, or null.
const clang::VarDecl *variableReadBy(const clang::Stmt *S);

/// The user's constructors of a class, and the methods of it and its bases that
/// may change an object, but for those that copy or end one.
llvm::SmallVector<const clang::CXXMethodDecl *>
mutatorsOf(const clang::CXXRecordDecl *Class);
/// Whether F is a method that is called on an object which has been built.
bool startsFromItsClass(const clang::FunctionDecl *F);
/// The definition of F if it is the user's and can be run; else null.
const clang::FunctionDecl *visibleDefinition(const clang::FunctionDecl *F);

} // namespace cudalint

#endif // CUDALINT_CUDA_PROGRAM_H
