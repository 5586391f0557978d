//===- Math.cpp - The arithmetic that sizes are computed with -------------===//

#include "Execution/Models/Models.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint {

static std::optional<Op> operatorNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<Op>>(Name)
      .Cases({"min", "umin", "llmin", "ullmin", "fmin", "fminf"}, Op::Min)
      .Cases({"max", "umax", "llmax", "ullmax", "fmax", "fmaxf"}, Op::Max)
      .Cases({"__mul24", "__umul24"}, Op::Mul)
      .Cases({"ceil", "ceilf", "ceill"}, Op::Ceil)
      .Cases({"floor", "floorf", "floorl"}, Op::Floor)
      .Cases({"round", "roundf", "lround", "lroundf", "llround"}, Op::Round)
      .Cases({"sqrt", "sqrtf"}, Op::Sqrt)
      .Cases({"log", "logf"}, Op::Log)
      .Cases({"log2", "log2f"}, Op::Log2)
      .Cases({"pow", "powf"}, Op::Pow)
      .Default(std::nullopt);
}

Term modelMath(Interpreter &I, const Call &C) {
  StringRef Name = C.name();
  Name.consume_front("__builtin_");
  if (C.This || C.size() == 0 || C.size() > 3 ||
      !C.type()->isArithmeticType() ||
      !llvm::all_of(C.Arguments, [](const Call::Argument &A) {
        return A.Type->isArithmeticType();
      }))
    return nullptr;
  TermPool &Terms = I.Terms;
  ScalarType Ty = I.slotOf(C.type()).Ty;
  auto Argument = [&](size_t Index) {
    return Terms.cast(I.valueOf(C.Arguments[Index]), Ty);
  };
  if (const std::optional<Op> Operator = operatorNamed(Name)) {
    const bool IsBinary =
        llvm::is_contained({Op::Min, Op::Max, Op::Mul, Op::Pow}, *Operator);
    if (C.size() != (IsBinary ? 2U : 1U))
      return nullptr;
    if (!Ty.Float && (!IsBinary || *Operator == Op::Pow))
      Ty = F64;
    Term First = Argument(0);
    return resultOf(I, C,
                    IsBinary ? Terms.binary(*Operator, First, Argument(1))
                             : Terms.unary(*Operator, First));
  }
  if (Name == "expect")
    return Argument(0);
  if (C.size() == 1 &&
      llvm::is_contained({"abs", "labs", "llabs", "fabs", "fabsf"}, Name)) {
    Term Value = Argument(0);
    return resultOf(
        I, C,
        Terms.binary(Op::Max, Value, Terms.sub(Terms.constant(0, Ty), Value)));
  }
  if (C.size() == 2 && (Name == "ceil_div" || Name == "ATenCeilDiv" ||
                        Name == "DivideAndRoundUp")) {
    Term Size = Argument(0), Divisor = Argument(1);
    return resultOf(
        I, C,
        Terms.binary(Op::Div,
                     Terms.sub(Terms.add(Size, Divisor), Terms.constant(1, Ty)),
                     Divisor));
  }
  if (C.size() == 3 && Name == "clamp") {
    Term Value = Argument(0), Least = Argument(1);
    return resultOf(I, C,
                    Terms.binary(Op::Min, Terms.binary(Op::Max, Value, Least),
                                 Argument(2)));
  }
  return nullptr;
}

} // namespace cudalint
