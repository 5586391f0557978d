//===- CopyOperands.h - What the source says of a copy's pointers ---------===//

#ifndef CUDALINT_CHECKS_SOURCE_COPYOPERANDS_H
#define CUDALINT_CHECKS_SOURCE_COPYOPERANDS_H

#include "Cuda/Recognizers.h"
#include "Trace/Trace.h"

namespace cudalint {

/// An expression, and the call whose parameters it names.
struct Written {
  const clang::Expr *Text = nullptr;
  const CallSite *Within = nullptr;
};

/// What the caller passed for Parameter; no text if that is not known.
Written argumentOf(const clang::ParmVarDecl *Parameter, const CallSite *Within);

/// The pointer of one side without casts, as far out in the callers as it was
/// handed on without a type.
Written operandOf(const Copy &C, const Copy::Side &Side);

/// The type of the elements on one side; null if it is not known.
clang::QualType elementTypeOf(const Copy &C, const Copy::Side &Side,
                              Trace &Record, const clang::ASTContext &AST);

/// A pointer's own address, where the pointer was meant.
struct OwnAddress {
  const Copy::Side *Side;
  const clang::UnaryOperator *AddressOf;
};

/// Wrong is the side that the copy's kind contradicts, if there is one.
std::optional<OwnAddress> findOwnAddress(const Copy &C, const Copy::Side *Wrong,
                                         Trace &Record,
                                         const clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_COPYOPERANDS_H
