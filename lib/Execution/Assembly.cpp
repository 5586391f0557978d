//===- Assembly.cpp - Inline PTX ------------------------------------------===//

#include "Execution/Interpreter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint {

namespace {

/// An instruction such as `st.global.v2.f32 [%0 + 8], {%1, %2}`.
struct PlainAccess {
  Mode How;
  unsigned Operand = 0;
  int64_t Offset = 0, Bytes = 0;
};

} // namespace

static std::optional<PlainAccess> readInstruction(StringRef Text) {
  static const llvm::Regex Form(
      R"(^(ld|ldu|st|atom|red)(\.[.:[:alnum:]_]*)?\.[bfsu](8|16|32|64|128)[[:space:]][^[]*\[ *%([0-9]+) *(\+ *([0-9]+) *)?\][^[]*$)");
  SmallVector<StringRef> Parts;
  if (!Form.match(Text.trim(" \t\n{}"), &Parts) || Parts[2].contains("async") ||
      Parts[2].contains("bulk"))
    return std::nullopt;
  PlainAccess A{Parts[1].starts_with("ld") ? Mode::Read
                : Parts[1] == "st"         ? Mode::Write
                                           : Mode::Atomic};
  Parts[3].getAsInteger(10, A.Bytes);
  Parts[4].getAsInteger(10, A.Operand);
  Parts[6].getAsInteger(10, A.Offset);
  A.Bytes = A.Bytes / 8 *
            (Parts[2].contains(".v2")   ? 2
             : Parts[2].contains(".v4") ? 4
             : Parts[2].contains(".v8") ? 8
                                        : 1);
  return A;
}

void Interpreter::runAssembly(const GCCAsmStmt *S) {
  const Lifetime FullExpression(*this);
  SmallVector<Term> Inputs;
  for (unsigned I = 0; I < S->getNumInputs(); ++I)
    Inputs.push_back(eval(S->getInputExpr(I)));
  for (Term Input : Inputs)
    handOn(Input);
  const std::string Text = S->getAsmString();
  // A branch may skip any instruction.
  const bool Branches = StringRef(Text).contains("bra");
  for (const StringRef Instruction : llvm::split(Text, ';')) {
    if (!onDevice() ||
        (!Instruction.contains('[') && !Instruction.contains("call")))
      continue;
    const std::optional<PlainAccess> A = readInstruction(Instruction);
    if (!A || Branches || A->Operand - S->getNumOutputs() >= Inputs.size()) {
      unmodelled(S, "an assembly instruction that touches memory");
      continue;
    }
    const unsigned Input = A->Operand - S->getNumOutputs();
    Term Pointer =
        offset(Terms.cast(withoutCasts(Inputs[Input]), U64), A->Offset);
    touch(Pointer, A->Bytes, A->How, S->getInputExpr(Input));
    if (A->How != Mode::Read)
      forgetBytes(Pointer, Terms.constant(A->Bytes));
  }
  for (unsigned I = 0; I < S->getNumOutputs(); ++I) {
    const Expr *Output = S->getOutputExpr(I);
    store(eval(Output),
          Terms.lost(slotOf(Output->getType()).Ty,
                     Inputs.empty() ? nullptr : Inputs.back(), nullptr,
                     mark::Exchanged),
          Output);
  }
  if (StringRef(Text).trim().starts_with("trap") ||
      StringRef(Text).trim().starts_with("exit"))
    return end(S);
  if (onDevice() && (S->isVolatile() || S->getNumOutputs() == 0))
    record(S, Barrier{{}, Scope::Unknown, nullptr, "asm"});
}

} // namespace cudalint
