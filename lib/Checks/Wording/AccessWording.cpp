//===- AccessWording.cpp - Puts an access fault into words ----------------===//

#include "Checks/Wording/AccessWording.h"
#include "Checks/Base/TraceCheck.h"

using namespace clang;

namespace cudalint {

int64_t elementBytes(const Access &A, const ASTContext &AST) {
  int64_t Bytes = A.Bytes;
  const auto *Place = dyn_cast<Expr>(A.At);
  while (Place) {
    Place = Place->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Place)) {
      Place = Member->getBase();
      const QualType Owner = Member->isArrow()
                                 ? Place->getType()->getPointeeType()
                                 : Place->getType();
      if (Member->isArrow() || !isa<DeclRefExpr>(Place->IgnoreParenImpCasts()))
        Bytes = sizeOf(Owner, AST);
      if (Member->isArrow())
        break;
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Place);
               Element && Element->getBase()
                              ->IgnoreParenImpCasts()
                              ->getType()
                              ->isArrayType()) {
      Place = Element->getBase();
    } else {
      break;
    }
  }
  return std::max<int64_t>({Bytes, A.Bytes, 1});
}

static bool countsElements(const AccessFault &F, int64_t Bytes) {
  const std::optional<Wide> Size =
      F.At->Memory->Size ? F.Witness.value(F.At->Memory->Size) : std::nullopt;
  return !Size || *Size % Bytes == 0;
}

std::string describeAccess(const AccessFault &F, StringRef Buffer,
                           const ASTContext &AST) {
  const Access &A = *F.At;
  const int64_t Bytes = elementBytes(A, AST);
  const Wide Offset = F.Witness.range(A.Offset).Lo;
  const std::string Part =
      countsElements(F, Bytes)
          ? "element " + toString(Offset / Bytes - (Offset % Bytes < 0))
          : "bytes " + toString(Offset) + " to " +
                toString(Offset + A.Bytes - 1);
  return describeThread(*F.In.Site->Run, F.Witness) +
         (A.writes() ? " writes " : " reads ") + Part + " of " + Buffer.str();
}

std::string describeCapacity(const AccessFault &F, const ASTContext &AST) {
  const int64_t Bytes = elementBytes(*F.At, AST);
  const Wide Size = F.Witness.range(F.At->Memory->Size).Lo;
  return countsElements(F, Bytes) ? counted(Size / Bytes, "element")
                                  : counted(Size, "byte");
}

} // namespace cudalint
