//===- AccessWording.h - Puts an access fault into words ------------------===//

#ifndef CUDALINT_CHECKS_WORDING_ACCESSWORDING_H
#define CUDALINT_CHECKS_WORDING_ACCESSWORDING_H

#include "Checks/Base/UnitAnalysis.h"
#include "Faults/Bounds/AccessFaults.h"

namespace cudalint {

/// The size of the array elements that A is written to index, which is more
/// than it touches if it picks a member.
int64_t elementBytes(const Access &A, const clang::ASTContext &AST);

/// "thread 7 of block 3 writes element 1031 of 'out'", for the quoted Buffer.
std::string describeAccess(const AccessFault &F, llvm::StringRef Buffer,
                           const clang::ASTContext &AST);

/// "1024 elements", or bytes where the size is no whole number of them.
std::string describeCapacity(const AccessFault &F,
                             const clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_CHECKS_WORDING_ACCESSWORDING_H
