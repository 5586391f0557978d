//===- Random.cpp - Generators of random numbers --------------------------===//
//
// A random number is opaque. Where a table is filled with such numbers, though,
// an element may be any of them.
//
//===----------------------------------------------------------------------===//

#include "Execution/Models/Models.h"

using namespace clang;

namespace cudalint {

static Term draw(Interpreter &I, ScalarType Ty) {
  return I.Terms.lost(Ty, nullptr, nullptr, mark::Random);
}

/// `uniform_int_distribution` is modelled as its two ends.
static Term modelDistribution(Interpreter &I, const Call &C) {
  TermPool &Terms = I.Terms;
  const Slot End = I.slotOf(elementOf(C.ObjectType));
  if (isa<CXXConstructorDecl>(C.Callee) && C.size() == 2) {
    for (const unsigned Index : {0, 1})
      I.store(I.offset(C.This, int64_t(Index) * End.Ty.bytes()),
              Terms.cast(I.valueOf(C.Arguments[Index]), End.Ty));
    return C.This;
  }
  if (C.Callee->getOverloadedOperator() != OO_Call || C.size() != 1)
    return nullptr;
  Term Least = Terms.cast(I.load(C.This, End), I64),
       Most = I.load(I.offset(C.This, End.Ty.bytes()), End);
  Term Count = Terms.plus(Terms.sub(Terms.cast(Most, I64), Least), 1);
  return Terms.cast(
      Terms.add(
          Least,
          Terms.binary(Op::Rem,
                       Terms.cast(draw(I, End.Ty.Bits > 32 ? U64 : U32), U64),
                       Count)),
      End.Ty);
}

Term modelRandom(Interpreter &I, const Call &C) {
  if (I.onDevice())
    return nullptr;
  if (C.size() == 0 && !C.This &&
      llvm::is_contained({"rand", "random", "lrand48"}, C.name()))
    return I.Terms.cast(
        I.Terms.binary(Op::Shr, draw(I, U32), I.Terms.constant(1, U32)),
        I.slotOf(C.type()).Ty);
  if (C.className() == "uniform_int_distribution" &&
      !elementOf(C.ObjectType).isNull())
    return modelDistribution(I, C);
  if (C.className() == "mersenne_twister_engine" &&
      C.Callee->getOverloadedOperator() == OO_Call) {
    // The second argument of the template is the size of a word.
    const TemplateArgument &Bits =
        cast<ClassTemplateSpecializationDecl>(C.Callee->getDeclContext())
            ->getTemplateArgs()[1];
    return I.Terms.cast(draw(I, Bits.getAsIntegral() == 32 ? U32 : U64),
                        I.slotOf(C.type()).Ty);
  }
  return nullptr;
}

} // namespace cudalint
