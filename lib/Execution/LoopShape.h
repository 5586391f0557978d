//===- LoopShape.h - What a loop changes, read from its syntax ------------===//
//
// This is only a first guess: the run of an iteration shows what else changes.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_EXECUTION_LOOPSHAPE_H
#define CUDALINT_EXECUTION_LOOPSHAPE_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

struct LoopShape {
  const clang::Stmt *Loop = nullptr;
  /// What runs before the first iteration, and at the start of each.
  llvm::SmallVector<const clang::Stmt *, 4> Setup;
  const clang::Stmt *ConditionVariable = nullptr, *ElementVariable = nullptr;
  const clang::Expr *Condition = nullptr, *Increment = nullptr;
  const clang::Stmt *Body = nullptr;
  bool TestsLast = false;
  /// The label that a goto in Body goes back to, if that makes the loop.
  const clang::LabelDecl *Label = nullptr;

  /// A change of a variable that happens once in every iteration.
  struct Update {
    const clang::VarDecl *Variable;
    const clang::Expr *Whole;
    /// +1 or -1 if the update adds or takes away Step; otherwise 0.
    int Sign;
    /// Null for a step of one.
    const clang::Expr *Step;
    bool InCondition;
    /// The operator, if the update multiplies, divides or shifts by Step.
    std::optional<clang::BinaryOperatorKind> Scales = {};
  };
  /// Only of variables that change in no other way.
  llvm::SmallVector<Update> Updates;
  llvm::SmallSetVector<const clang::VarDecl *, 8> Changed;
  llvm::SmallSetVector<const clang::VarDecl *, 4> Tested;
  /// A tested variable is multiplied or divided in each iteration.
  bool IsGeometric = false;

  /// It is a `while` or a `do` that only computes integers from integers.
  bool IsSearch = false;

  /// Whether Variable only ever moves by the same step.
  bool isInduction(const clang::VarDecl *Variable) const;
};

/// The type of a variable as a loop changes it: for the hidden iterator of a
/// range-based loop over a vector, the pointer that it is modelled as.
clang::QualType counterTypeOf(const clang::VarDecl *Variable);

LoopShape shapeOf(const clang::Stmt *Loop);
/// Rest is a label and what follows it in its block. The shape has no body if
/// no goto there goes back to the label.
LoopShape shapeOfGotoLoop(llvm::ArrayRef<clang::Stmt *> Rest,
                          const clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_EXECUTION_LOOPSHAPE_H
