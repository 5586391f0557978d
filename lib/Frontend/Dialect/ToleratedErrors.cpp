//===- ToleratedErrors.cpp - Drops the errors that nvcc would not give ----===//

#include "Frontend/Dialect/ToleratedErrors.h"
#include "Cuda/Recognizers.h"
#include "Cuda/Sides.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"
#include <map>

using namespace clang;

namespace cudalint {

static constexpr unsigned AlwaysTolerated[] = {
    // typename Table<T>::Row<int>::Type
    diag::err_missing_dependent_template_keyword,
    // template <int N> void f() { for (int N = 0; ...
    diag::err_template_param_shadow,
    // case 0: int X = 1; break; case 1:
    diag::err_switch_into_protected_scope,
    // A default argument that only a template's definition has.
    diag::err_param_default_argument_template_redecl,
    // __device__ __shared__ int Local;
    diag::err_cuda_nonstatic_constdev,
    // '#pragma unroll' before what is no loop, or twice.
    diag::err_pragma_loop_precedes_nonloop,
    diag::err_pragma_loop_compatibility,
};

/// The function that an error about a call is in. Clang keeps such an error
/// back until it knows that the function is compiled.
static const FunctionDecl *callerAt(SourceLocation Where, Sema &Semantics) {
  if (const FunctionDecl *Current =
          Semantics.getCurFunctionDecl(/*AllowLambda=*/true))
    return Current;
  for (const auto &[Function, Errors] : Semantics.DeviceDeferredDiags)
    if (llvm::is_contained(llvm::make_first_range(Errors), Where))
      return Function;
  return nullptr;
}

/// nvcc only warns when a function for both sides calls one for the other side.
static bool isCallFromBothSides(const Diagnostic &Error, Sema &Semantics) {
  const bool NamesVariable = Error.getRawArg(1);
  const FunctionDecl *Caller = callerAt(Error.getLocation(), Semantics);
  return !NamesVariable && Caller && isWritten<CUDAHostAttr>(Caller) &&
         isWritten<CUDADeviceAttr>(Caller);
}

static bool namesStringOperand(const Diagnostic &Error) {
  SmallString<64> Text;
  Error.FormatDiagnostic(Text);
  return Text.str().contains("'C'");
}

/// The template in whose body an error is, if nvcc would look for that error
/// only in an instantiation. Before one, it checks the syntax and plain names.
static const FunctionDecl *templateAround(const Diagnostic &Error,
                                          const Sema &Semantics) {
  const unsigned Kind = Error.getID();
  // A precompiled header would forget the error.
  if (Semantics.TUKind != TU_Complete || Semantics.inTemplateInstantiation() ||
      Kind < diag::DIAG_START_SEMA || Kind >= diag::DIAG_START_ANALYSIS ||
      llvm::is_contained<unsigned>(
          {diag::err_undeclared_var_use, diag::err_undeclared_var_use_suggest,
           diag::err_unknown_typename, diag::err_unknown_typename_suggest},
          Kind))
    return nullptr;
  const FunctionDecl *Function = Semantics.getCurFunctionDecl();
  // An error makes these invalid, and then none is ever instantiated.
  if (!Function || Function->isConstexpr() ||
      Function->getDeclaredReturnType()->getContainedAutoType() ||
      Function->getParentFunctionOrMethod())
    return nullptr;
  return Function->isTemplated() ? Function->getCanonicalDecl() : nullptr;
}

namespace {

/// Keeps the errors in templates back, until one is instantiated.
class HeldErrors : public TemplateInstantiationCallback {
public:
  /// Each error is followed by its notes.
  std::vector<StoredDiagnostic> &of(const FunctionDecl *Template) {
    return Held[Template];
  }

  void atTemplateBegin(const Sema &Semantics,
                       const Sema::CodeSynthesisContext &Step) override {
    const auto *Instance = dyn_cast_or_null<FunctionDecl>(Step.Entity);
    const FunctionDecl *Template =
        Instance && Step.Kind == Step.TemplateInstantiation
            ? Instance->getTemplateInstantiationPattern()
            : nullptr;
    if (!Template)
      return;
    auto Errors = Held.extract(Template->getCanonicalDecl());
    if (!Errors)
      return;
    for (const StoredDiagnostic &Each : Errors.mapped())
      if (Each.getLevel() == DiagnosticsEngine::Note)
        Semantics.Diags.Report(Each);
      else
        // The engine does not count a stored error. This one's text is free.
        Semantics.Diags.Report(Each.getLocation(), diag::err_pp_hash_error)
            << Each.getMessage();
  }

  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

private:
  std::map<const FunctionDecl *, std::vector<StoredDiagnostic>> Held;
};

class Filter : public DiagnosticConsumer {
public:
  explicit Filter(CompilerInstance &Compiler)
      : Compiler(Compiler), Next(Compiler.getDiagnosticClient()),
        Owned(Compiler.getDiagnostics().takeClient()) {
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void finish() override { Next.finish(); }
  bool IncludeInDiagnosticCounts() const override {
    return Next.IncludeInDiagnosticCounts();
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note) {
      const bool IsError = Level == DiagnosticsEngine::Error;
      IsDropping = IsError && isTolerated(Info);
      Holding = IsError && !IsDropping ? placeToHold(Info) : nullptr;
    }
    if (Holding)
      Holding->emplace_back(Level, Info);
    if (!IsDropping && !Holding) {
      if (Level >= DiagnosticsEngine::Error)
        noteError();
      Next.HandleDiagnostic(Level, Info);
      NumErrors = Next.getNumErrors();
      NumWarnings = Next.getNumWarnings();
    } else if (!SawError) {
      // The engine has counted the error already.
      Compiler.getDiagnostics().Reset(/*soft=*/true);
      Compiler.getDiagnostics().setLastDiagnosticIgnored(false);
    }
  }

private:
  void noteError() {
    SawError = true;
    if (const FunctionDecl *Around =
            Compiler.hasSema()
                ? Compiler.getSema().getCurFunctionDecl(/*AllowLambda=*/true)
                : nullptr)
      addMark(Around, SideMark::HasError);
  }

  bool isTolerated(const Diagnostic &Error) const {
    switch (Error.getID()) {
    case diag::err_ref_bad_target:
      return isCallFromBothSides(Error, Compiler.getSema());
    case diag::err_asm_invalid_input_constraint:
      return namesStringOperand(Error);
    case diag::err_pragma_attribute_no_pop_eof:
      // That of mergeExecutionSpaces.
      return Error.getLocation().isInvalid();
    default:
      return llvm::is_contained(AlwaysTolerated, Error.getID());
    }
  }

  std::vector<StoredDiagnostic> *placeToHold(const Diagnostic &Error) {
    const FunctionDecl *Template =
        Compiler.hasSema() ? templateAround(Error, Compiler.getSema())
                           : nullptr;
    if (!Template)
      return nullptr;
    if (!Held) {
      auto Made = std::make_unique<HeldErrors>();
      Held = Made.get();
      Compiler.getSema().TemplateInstCallbacks.push_back(std::move(Made));
    }
    return &Held->of(Template);
  }

  CompilerInstance &Compiler;
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> Owned;
  /// Sema owns it.
  HeldErrors *Held = nullptr;
  /// What happens to the last error, and so to its notes.
  bool IsDropping = false;
  std::vector<StoredDiagnostic> *Holding = nullptr;
  bool SawError = Compiler.getDiagnostics().hasErrorOccurred();
};

} // namespace

void tolerateErrors(CompilerInstance &Compiler) {
  Compiler.getDiagnostics().setClient(new Filter(Compiler));
}

} // namespace cudalint
