//===- BuiltinClasses.cpp - Makes CUDA's classes behave as under nvcc -----===//

#include "Frontend/Dialect/BuiltinClasses.h"
#include "Cuda/Recognizers.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint {

/// `auto Thread = threadIdx;`
static void allowCopies(CXXRecordDecl &Class) {
  for (CXXConstructorDecl *Constructor : Class.ctors())
    if (Constructor->isCopyConstructor()) {
      Constructor->setDeletedAsWritten(false);
      Constructor->setAccess(AS_public);
      Constructor->setTrivial(true);
    }
}

/// `Pair = {};` fits three assignments, of which nvcc takes that of the class's
/// own type. The one of the raw type is needless, since that converts.
static void hideRawAssignment(CXXRecordDecl &Class) {
  for (CXXMethodDecl *Method : Class.methods())
    // With the attribute, a definition would no longer match.
    if (Method->getOverloadedOperator() == OO_Equal && Method->isDefined() &&
        !Method->isCopyAssignmentOperator() &&
        !Method->isMoveAssignmentOperator())
      for (FunctionDecl *Each : Method->redecls())
        Each->addAttr(
            CUDAInvalidTargetAttr::CreateImplicit(Class.getASTContext()));
}

/// The call operator of T, if that is a lambda that host code has marked for
/// the device.
static const FunctionDecl *extendedLambda(QualType T) {
  const CXXRecordDecl *Closure = T->getAsCXXRecordDecl();
  if (!Closure || !Closure->isLambda())
    return nullptr;
  const FunctionDecl *Call = Closure->getLambdaCallOperator();
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(Closure->getParentFunctionOrMethod());
  return isWritten<CUDADeviceAttr>(Call) && Outer && !runsOnlyOnDevice(Outer)
             ? Call
             : nullptr;
}

/// Sets the enumerators of __cuda_lint_lambda<T>; see compat/nvcc_language.h.
static void answerLambdaTraits(CXXRecordDecl &Class) {
  const auto *Traits = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Traits)
    return;
  const FunctionDecl *Call =
      extendedLambda(Traits->getTemplateArgs()[0].getAsType());
  const bool IsForBoth = Call && isWritten<CUDAHostAttr>(Call);
  const bool IsForDevice = Call && !IsForBoth;
  const bool Answers[] = {
      IsForBoth, IsForDevice,
      IsForDevice && !Call->getDeclaredReturnType()->getContainedAutoType()};
  for (Decl *Member : Class.decls())
    if (auto *Enum = dyn_cast<EnumDecl>(Member))
      for (auto [Item, Answer] : llvm::zip(Enum->enumerators(), Answers)) {
        llvm::APSInt Value = Item->getInitVal();
        Value = Answer;
        Item->setInitVal(Class.getASTContext(), Value);
      }
}

static constexpr std::pair<llvm::StringLiteral, void (*)(CXXRecordDecl &)>
    Adaptations[] = {{"__cuda_builtin_threadIdx_t", allowCopies},
                     {"__cuda_builtin_blockIdx_t", allowCopies},
                     {"__cuda_builtin_blockDim_t", allowCopies},
                     {"__cuda_builtin_gridDim_t", allowCopies},
                     {"__half2", hideRawAssignment},
                     {"__nv_bfloat162", hideRawAssignment},
                     {"__cuda_lint_lambda", answerLambdaTraits}};

void adaptBuiltinClass(TagDecl &Defined) {
  if (auto *Class = dyn_cast<CXXRecordDecl>(&Defined))
    for (const auto &[Name, Adapt] : Adaptations)
      if (nameOf(Class) == Name && isLibrary(Class))
        Adapt(*Class);
}

} // namespace cudalint
