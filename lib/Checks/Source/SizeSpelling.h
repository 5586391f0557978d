//===- SizeSpelling.h - Reads how the size of a copy was written ----------===//
//
// A number does not say what it counts. The sizeof, the factors and the names
// that went into it do, so this follows a size back through variables,
// parameters and functions.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SOURCE_SIZESPELLING_H
#define CUDALINT_CHECKS_SOURCE_SIZESPELLING_H

#include "Checks/Source/CopyOperands.h"
#include "Cuda/Program.h"
#include "Faults/Memory/CopyUnits.h"

namespace cudalint {

class SizeReader {
public:
  SizeReader(const Program &Code, Trace &Record, const clang::ASTContext &AST)
      : Code(Code), Record(Record), AST(AST) {}

  CopySpelling read(const Copy &C);

private:
  class Reading;
  CopySpelling::Element elementOf(const Copy &C, const Copy::Side &Side) const;
  /// What any function stores in a variable or a member; null for a value that
  /// is not in view.
  llvm::ArrayRef<const clang::Expr *>
  storesTo(const clang::ValueDecl *Variable);
  void noteStores(const clang::Stmt *S);

  const Program &Code;
  Trace &Record;
  const clang::ASTContext &AST;
  bool Surveyed = false;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Expr *, 1>>
      Stores;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_SIZESPELLING_H
