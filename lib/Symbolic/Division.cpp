//===- Division.cpp - Cancels a factor of a product of sizes --------------===//

#include "Symbolic/Division.h"

namespace cudalint {

/// Product without Factor, or null if that is none of its factors.
static Term withoutFactor(TermPool &Terms, Term Product, Term Factor,
                          unsigned Fuel = 6) {
  if (Product == Factor)
    return Terms.constant(1, Product->Ty);
  if (Factor->is(Op::Mul) && Fuel) {
    Term Rest = withoutFactor(Terms, Product, Factor->Ops[1], Fuel - 1);
    return Rest ? withoutFactor(Terms, Rest, Factor->Ops[0], Fuel - 1)
                : nullptr;
  }
  for (const unsigned Side : {1, 0})
    if (Term Rest =
            Product->is(Op::Mul) && Fuel
                ? withoutFactor(Terms, Product->Ops[Side], Factor, Fuel - 1)
                : nullptr)
      return Side ? Terms.mul(Product->Ops[0], Rest)
                  : Terms.mul(Rest, Product->Ops[1]);
  return nullptr;
}

Term divide(TermPool &Terms, Term A, Term B) {
  Term Rest = A->Ty == I64 && B->Ty == I64 && A->is(Op::Mul) &&
                      !A->has(~uint32_t(mark::Input)) && !B->isConstant()
                  ? withoutFactor(Terms, A, B)
                  : nullptr;
  return Rest ? Rest : Terms.binary(Op::Div, A, B);
}

} // namespace cudalint
