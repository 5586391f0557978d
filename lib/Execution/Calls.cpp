//===- Calls.cpp - Follows calls, or accounts for those it cannot ---------===//

#include "Cuda/Linker.h"
#include "Execution/Interpreter.h"
#include "Execution/Models/Graphs.h"
#include "Execution/Models/Models.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

Call::Argument Interpreter::evalArgument(const Expr *E) {
  return {eval(E), E->getType(), E->isGLValue() || isAggregate(E->getType()),
          E};
}

void Interpreter::addArguments(Call &C, ArrayRef<const Expr *> Arguments) {
  for (const Expr *E : Arguments)
    C.Arguments.push_back(evalArgument(E));
}

static QualType classWritten(const Expr *Object) {
  const QualType T = Object->IgnoreParenImpCasts()->getType();
  return T->isPointerType() ? T->getPointeeType() : T;
}

Term Interpreter::evalCall(const CallExpr *E, Term Result) {
  if (const auto *Launching = dyn_cast<CUDAKernelCallExpr>(E)) {
    evalLaunch(Launching);
    return unknown(E);
  }
  Call C{E, E->getDirectCallee()};
  C.Result = Result;
  if (C.Callee && E->isPRValue() &&
      (C.Callee->isConstexpr() || C.Callee->getBuiltinID()) &&
      (onDevice() || isLibrary(C.Callee)))
    if (Term Value = folded(E))
      return Value;

  ArrayRef<const Expr *> Arguments(E->getArgs(), E->getNumArgs());
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  const auto *Member =
      dyn_cast<MemberExpr>(E->getCallee()->IgnoreParenImpCasts());
  if (Method && isa<CXXOperatorCallExpr>(E)) {
    C.Object = Arguments.consume_front();
    addArguments(C, Arguments);
    C.This = eval(C.Object);
  } else {
    if (Method && Member) {
      C.Object = Member->getBase();
      C.This = eval(C.Object);
    }
    Term Pointer = C.Callee ? nullptr : eval(E->getCallee());
    addArguments(C, Arguments);
    if (Pointer)
      return invokePointer(C, Pointer);
  }
  if (C.Object)
    C.ObjectType = classWritten(C.Object);
  if (Method && C.This && Method->isVirtual() &&
      !(Member && Member->hasQualifier()))
    return invokeVirtual(C, C.This, load(C.This, {U64, true}));
  return invoke(C);
}

/// Splits the call where the object, or its class, is one of several.
Term Interpreter::invokeVirtual(const Call &Written, Term Object, Term Class) {
  if (Object->is(Op::Select) && !isOverBudget()) {
    auto On = [&](Term Each) {
      return invokeVirtual(Written, Each, load(Each, {U64, true}));
    };
    return choose(
        Object->Ops[0], [&] { return On(Object->Ops[1]); },
        [&] { return On(Object->Ops[2]); });
  }
  if (Class->is(Op::Select) && !isOverBudget())
    return choose(
        Class->Ops[0],
        [&] { return invokeVirtual(Written, Object, Class->Ops[1]); },
        [&] { return invokeVirtual(Written, Object, Class->Ops[2]); });
  Call C = Written;
  C.This = Object;
  const auto *Method = cast<CXXMethodDecl>(C.Callee);
  const auto *Actual = dyn_cast_or_null<CXXRecordDecl>(declarationAt(Class));
  const CXXMethodDecl *Override = nullptr;
  if (Actual && &Actual->getASTContext() == &Method->getASTContext())
    Override = Method->getCorrespondingMethodInClass(Actual);
  else if (Actual)
    Override = Code.Links->overrider(Method, Actual);
  if (Override)
    C.Callee = Override;
  else if (!isLibrary(Method) &&
           (Method->isPureVirtual() || !Code.workOf(Method).Launches))
    return callUnseen(C, /*Skipped=*/false);
  return invoke(C);
}

Term Interpreter::invokePointer(Call &C, Term Pointer) {
  if (Pointer->is(Op::Select) && !isOverBudget())
    return choose(
        Pointer->Ops[0], [&] { return invokePointer(C, Pointer->Ops[1]); },
        [&] { return invokePointer(C, Pointer->Ops[2]); });
  C.Callee = dyn_cast_or_null<FunctionDecl>(declarationAt(Pointer));
  return C.Callee && C.Callee->getNumParams() <= C.size()
             ? invoke(C)
             : callUnseen(C, /*Skipped=*/false);
}

/// The call operator of Class that takes Count arguments, if there is just one.
static const CXXMethodDecl *callOperatorOf(const CXXRecordDecl *Class,
                                           size_t Count) {
  SmallVector<const FunctionDecl *> Found;
  for (const Decl *D : Class->decls())
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      llvm::append_range(Found, Template->specializations());
    else if (const auto *F = dyn_cast<FunctionDecl>(D))
      Found.push_back(F);
  llvm::erase_if(Found, [&](const FunctionDecl *F) {
    return F->getOverloadedOperator() != OO_Call || F->getNumParams() != Count;
  });
  return Found.size() == 1 ? cast<CXXMethodDecl>(Found.front()) : nullptr;
}

Term Interpreter::invokeCallable(const Call::Argument &Callable,
                                 ArrayRef<Call::Argument> Arguments,
                                 const Stmt *At, Term Result) {
  Call C{At};
  llvm::append_range(C.Arguments, Arguments);
  if (const CXXRecordDecl *Class = Callable.Type->getAsCXXRecordDecl()) {
    C.Callee = Class->hasDefinition() ? callOperatorOf(Class, Arguments.size())
                                      : nullptr;
    C.This = Callable.Value;
    C.ObjectType = Callable.Type;
  } else {
    C.Callee = dyn_cast_or_null<FunctionDecl>(declarationAt(valueOf(Callable)));
  }
  if (!Code.definitionOf(C.Callee) ||
      C.Callee->getNumParams() != Arguments.size())
    return nullptr;
  if (isAggregate(C.Callee->getReturnType()))
    C.Result = Result ? Result : temporary(C.Callee->getReturnType(), At);
  return invoke(C);
}

Term Interpreter::invoke(Call &C) {
  if (!Now.Live)
    return C.Result
               ? C.Result
               : Terms.lost(C.returnsReference() ? U64 : slotOf(C.type()).Ty);
  const FunctionDecl *F = C.Callee;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F)) {
    if (Method->isTrivial() && C.size() == 1 && C.This) {
      copyObject(C.This, C.Arguments[0].Value,
                 AST.getCanonicalTagType(Method->getParent()), C.Object,
                 C.Arguments[0].Written);
      return C.This;
    }
    if (isa<CXXConversionDecl>(Method) && Method->getParent()->isLambda() &&
        !Method->getParent()->isGenericLambda())
      return handleOf(Method->getParent()->getLambdaCallOperator());
  }
  // A kernel that is called like a function does not run at all.
  if (isKernel(F))
    return callUnseen(C, /*Skipped=*/false);
  const FunctionDecl *Definition = Code.definitionOf(F);
  if (Definition && canFollow(Definition))
    return inlineCall(C, Definition);
  for (const Call::Argument &A :
       onDevice() ? ArrayRef(C.Arguments) : ArrayRef<Call::Argument>())
    handOn(A.IsAddress && A.Type->isScalarType() ? load(A.Value, slotOf(A.Type))
                                                 : A.Value);
  return isLibrary(F) || runtimeFunction(F)
             ? callLibrary(*this, C)
             : callUnseen(C, /*Skipped=*/Definition);
}

Term Interpreter::inlineCall(const Call &C, const FunctionDecl *Definition) {
  unsigned Recursions = 0;
  for (const CallSite *Site = Within; Site; Site = Site->Parent)
    Recursions += Site->Callee == Definition;
  constexpr unsigned MaxRecursions = 2;
  const bool IsPlain = !onDevice() && !Code.workOf(Definition).any();
  const bool IsSpent =
      isOverBudget() ||
      (IsPlain && LongCallSteps.lookup(Definition) > bound::PlainFunctionSteps);
  if (Recursions >= MaxRecursions || Depth >= bound::CallDepth || IsSpent) {
    hitBound(IsSpent ? (onDevice() ? "steps in a kernel" : "steps in a call")
             : Recursions ? "recursion"
                          : "call depth");
    SkippedCallees.insert(Definition);
    return callUnseen(C, /*Skipped=*/true);
  }
  // A call gets only a part of what is left, so that the code after it runs
  // too.
  uint64_t Share = (StepLimit - Steps) / 4 * 3;
  if (IsPlain)
    Share = std::min(Share, bound::PlainCallSteps);
  const llvm::SaveAndRestore Limit(StepLimit, Steps + Share);
  const uint64_t Before = Steps;
  Term Result = runBody(C, Definition);
  // A logging library would otherwise take the steps of the CUDA work.
  if (IsPlain && Steps - Before > bound::PlainCallSteps / 8)
    LongCallSteps[Definition] += Steps - Before;
  return Result;
}

Term Interpreter::runBody(const Call &C, const FunctionDecl *Definition) {
  if (Log)
    Record.Reached.insert(Definition);
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const llvm::SaveAndRestore<const CallSite *> Site(
      Within, new (Record.Arena) CallSite{Within, C.At, Definition});
  const QualType Returns = Definition->getReturnType();
  const Lifetime Whole(*this);
  Frame Own;
  Own.Function = Definition;
  Own.This = C.This;
  if (isAggregate(Returns))
    Own.Result = C.Result
                     ? C.Result
                     : temporary(Returns, C.At ? C.At : Definition->getBody());
  else if (!Returns->isVoidType())
    Own.Result = temporary(Returns->isReferenceType() ? AST.VoidPtrTy : Returns,
                           nullptr);

  if (Definition->isMain() && Own.Result)
    store(Own.Result, Terms.constant(0, I32));

  const llvm::SaveAndRestore Current(Top, &Own);
  {
    const Lifetime Parameters(*this);
    for (auto [Parameter, Argument] :
         llvm::zip(Definition->parameters(), C.Arguments))
      bind(Parameter, Argument);
    Own.Return.Depth = Cleanups.size();
    runToExit(Own.Return, [&] {
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
        initializeMembers(Constructor);
      run(Definition->getBody());
    });
    for (const Jump &Stray : Own.Jumps)
      if (const llvm::SaveAndRestore Taken(Now, Stray.Arrives); Now.Live)
        record(Definition->getBody(),
               Unmodelled{{}, "a jump into a loop or a block"});
    Ended += Own.Jumps.size();
  }
  if (Definition->isNoReturn())
    end(C.At);
  if (!Own.Result || isAggregate(Returns))
    return Own.Result ? Own.Result : Terms.constant(0, U64);
  return load(Own.Result, {slotOf(Returns).Ty});
}

Term Interpreter::unknownResult(const Call &C, Fill With) {
  if (isa_and_nonnull<CXXConstructorDecl>(C.Callee)) {
    forgetObject(C.This, C.ObjectType, With);
    return C.This;
  }
  const QualType T = C.type();
  if (C.Result) {
    forgetObject(C.Result, T, With);
    return C.Result;
  }
  Slot What = C.returnsReference() ? Slot{U64, true} : slotOf(T);
  if (isInput(With) && !onDevice() && !T->isVoidType()) {
    auto Name = [&] { return sourceText(C.At, AST); };
    What.Name = Name;
    Term Input = Store.newInput(What, With);
    Unnamed.insert(Input);
    return Input;
  }
  auto Source = [&](size_t I) {
    return I < C.size() && !C.Arguments[I].IsAddress ? C.Arguments[I].Value
                                                     : nullptr;
  };
  return Terms.lost(What.Ty, Source(0), Source(1));
}

/// What the callee may write through argument I; null if nothing.
static QualType writableThrough(const Call &C, size_t I) {
  const Call::Argument &A = C.Arguments[I];
  const QualType Wanted = C.Callee && I < C.Callee->getNumParams()
                              ? C.Callee->getParamDecl(I)->getType()
                              : A.Type;
  if (Wanted->isReferenceType() || (!C.Callee && A.IsAddress))
    return A.IsAddress && !Wanted.getNonReferenceType().isConstQualified()
               ? A.Type
               : QualType();
  if (!Wanted->isPointerType() || Wanted->getPointeeType().isConstQualified() ||
      Wanted->isFunctionPointerType())
    return {};
  const QualType Given =
      A.Written ? A.Written->IgnoreParenCasts()->getType() : A.Type;
  return Given->isPointerType() ? Given->getPointeeType() : Given;
}

void Interpreter::escape(const Call &C, Fill With) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  if (C.This && Method && Method->isInstance() && !Method->isConst() &&
      !isa<CXXConstructorDecl>(Method))
    forgetObject(C.This, C.ObjectType, With);
  for (auto [I, A] : llvm::enumerate(C.Arguments)) {
    useStatus(A.IsAddress && A.Type->isEnumeralType()
                  ? load(A.Value, slotOf(A.Type))
                  : A.Value,
              C.At);
    if (const CXXRecordDecl *Closure = A.Type->getAsCXXRecordDecl();
        Closure && Closure->isLambda())
      for (const FieldDecl *Capture : Closure->fields())
        if (const QualType T = Capture->getType();
            T->isReferenceType() && !T->getPointeeType().isConstQualified())
          forgetObject(load(fieldOf(A.Value, Capture), {U64, true}),
                       T->getPointeeType());
    if (const QualType T = writableThrough(C, I); !T.isNull())
      forgetObject(A.Value, T, With);
  }
}

void Interpreter::letKeep(const Call &C, bool Handles) {
  auto Give = [&](Term Pointer, bool IsWritable) {
    for (const Target &To : Record.targets(Pointer, Now.When))
      if (IsWritable && (Handles || To.Memory->In != Space::Handle))
        Store.escape(Now.Cells, Pointer);
      else
        Store.escapeFrom(Now.Cells, *To.Memory);
  };
  if (onDevice())
    return;
  if (C.This)
    Give(C.This, /*IsWritable=*/false);
  for (auto [I, A] : llvm::enumerate(C.Arguments))
    if (A.Value->Ty == U64 && !A.Value->isConstant())
      Give(A.Value, !A.IsAddress && (!A.Type->isPointerType() ||
                                     !writableThrough(C, I).isNull()));
}

Term Interpreter::callUnseen(const Call &C, bool Skipped) {
  const Fill With = Skipped || onDevice() ? Fill::Opaque : Fill::Input;
  // A function that can write through no argument is taken to give the same
  // result for the same arguments.
  std::vector<const void *> Key{C.Callee, C.This};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  bool IsPure = C.Callee && !C.Result && (C.size() || C.This) &&
                !C.type()->isVoidType() && !C.type()->isPointerType() &&
                (!Method || !Method->isInstance() || Method->isConst());
  for (auto [I, A] : llvm::enumerate(C.Arguments)) {
    Key.push_back(A.IsAddress && A.Type->isScalarType()
                      ? load(A.Value, slotOf(A.Type))
                      : A.Value);
    IsPure &= writableThrough(C, I).isNull();
  }
  letKeep(C, /*Handles=*/true);
  escape(C, With);
  if (onDevice()) {
    unmodelled(C.At, C.name().empty() ? "a call"
                                      : "a call of '" + C.name().str() + "'");
    if (!IsPure || Skipped)
      record(C.At, Barrier{{}, Scope::Unknown, nullptr, C.name()});
  } else {
    record(C.At, UnseenCall{{}, C.Callee, Skipped});
    if (!IsPure || Skipped) {
      StreamGraphs->passUnseenCode();
      forgetGlobals(/*All=*/Skipped && Code.workOf(C.Callee).any());
    }
  }
  Term Result = IsPure && With == Fill::Input ? PureResults[Key] : nullptr;
  if (!Result)
    Result = unknownResult(C, With);
  if (IsPure && With == Fill::Input)
    PureResults[Key] = Result;
  if (C.Callee && C.Callee->isNoReturn())
    end(C.At);
  return Result;
}

} // namespace cudalint
