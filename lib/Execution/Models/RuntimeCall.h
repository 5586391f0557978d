//===- RuntimeCall.h - The arguments of a call of the runtime -------------===//

#ifndef CUDALINT_EXECUTION_MODELS_RUNTIMECALL_H
#define CUDALINT_EXECUTION_MODELS_RUNTIMECALL_H

#include "Execution/Models/Graphs.h"
#include "llvm/Support/StringSaver.h"

namespace cudalint {

/// Reads and sets the arguments by the roles that the table gives them.
class RuntimeCall {
protected:
  RuntimeCall(Interpreter &I, const Call &C, const RuntimeFunction &Row)
      : I(I), Terms(I.Terms), C(C), Row(Row) {}

  const Call::Argument *argument(Role R) const {
    const std::optional<unsigned> Index = Row.indexOf(R);
    return Index && *Index < C.size() ? &C.Arguments[*Index] : nullptr;
  }
  /// An argument that the call leaves out is zero.
  Term value(Role R) {
    return argument(R) ? I.valueOf(*argument(R)) : Terms.constant(0, U64);
  }
  Term stream() {
    return Row.has(Role::Stream) ? value(Role::Stream) : nullptr;
  }
  const clang::FunctionDecl *kernel() {
    return llvm::dyn_cast_or_null<clang::FunctionDecl>(
        I.declarationAt(value(Role::Kernel)));
  }
  clang::QualType pointeeOf(Role R) const {
    const clang::QualType T = argument(R) ? argument(R)->Type : I.AST.VoidPtrTy;
    return T->isPointerType() ? T->getPointeeType() : T;
  }
  Term field(Term Object, clang::QualType T, llvm::StringRef Name) {
    const auto [Address, Type] = I.member(Object, T, Name);
    return I.load(Address, I.slotOf(Type));
  }
  void setField(Term Object, clang::QualType T, llvm::StringRef Name,
                Term Value) {
    const auto [Address, Type] = I.member(Object, T, Name);
    I.store(Address, Terms.cast(Value, I.slotOf(Type).Ty));
  }
  void setResult(Term Value, Role R = Role::Result) {
    if (const Call::Argument *Place = argument(R))
      I.store(value(R), Value, Place->Written);
  }

  /// The user's name for the pointer that receives the result.
  llvm::StringRef resultName() {
    const clang::Expr *Written =
        argument(Role::Result) ? argument(Role::Result)->Written : nullptr;
    const auto *Address = llvm::dyn_cast_or_null<clang::UnaryOperator>(
        Written ? Written->IgnoreParenCasts() : nullptr);
    if (Address && Address->getOpcode() == clang::UO_AddrOf)
      return llvm::StringSaver(I.Record.Arena)
          .save(sourceText(Address->getSubExpr()->IgnoreParens(), I.AST));
    const Region *Holder = I.Record.regionOf(value(Role::Result), I.Now.When);
    return Holder ? Holder->Name : "";
  }

  Graphs &graphs() { return *I.StreamGraphs; }
  /// The device's address of the variable that a symbol argument names.
  Term symbol(Role R);

  Interpreter &I;
  TermPool &Terms;
  const Call &C;
  const RuntimeFunction &Row;
};

/// Reads the arguments of a copy or a fill, or of a node that makes one.
Graphs::Job prepareCopy(Interpreter &I, const Call &C,
                        const RuntimeFunction &Row);
/// Runs a call that launches a kernel, or that builds or launches a graph.
void runLaunchCall(Interpreter &I, const Call &C, const RuntimeFunction &Row,
                   Term Status);
/// Runs a call that asks about, or configures, a GPU, a kernel or a pool.
void runDeviceQuery(Interpreter &I, const Call &C, const RuntimeFunction &Row);

} // namespace cudalint

#endif // CUDALINT_EXECUTION_MODELS_RUNTIMECALL_H
