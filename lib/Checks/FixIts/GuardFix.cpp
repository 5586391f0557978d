//===- GuardFix.cpp - Writes the guard that a kernel lacks ----------------===//

#include "Checks/FixIts/GuardFix.h"
#include "Checks/FixIts/LaunchSample.h"
#include "Checks/FixIts/Usage.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

/// Whether E is a member such as `threadIdx.x`.
static bool isBuiltin(const Expr *E, StringRef Name, unsigned Axis,
                      const ASTContext &AST) {
  E = E->IgnoreParenCasts();
  return isa<PseudoObjectExpr>(E) &&
         sourceText(E, AST) == (Name + "." + Twine("xyz"[Axis])).str();
}

/// The operand of E beside one that is the built-in Name, if E is a Kind.
static const Expr *besides(const Expr *E, BinaryOperatorKind Kind,
                           StringRef Name, unsigned Axis,
                           const ASTContext &AST) {
  const auto *Binary =
      dyn_cast_or_null<BinaryOperator>(E ? E->IgnoreParenCasts() : nullptr);
  if (!Binary || Binary->getOpcode() != Kind)
    return nullptr;
  if (isBuiltin(Binary->getLHS(), Name, Axis, AST))
    return Binary->getRHS();
  return isBuiltin(Binary->getRHS(), Name, Axis, AST) ? Binary->getLHS()
                                                      : nullptr;
}

static bool isGlobalIndex(const VarDecl *V, unsigned Axis,
                          const ASTContext &AST) {
  const Expr *Extent =
      besides(besides(V->getInit(), BO_Add, "threadIdx", Axis, AST), BO_Mul,
              "blockIdx", Axis, AST);
  return Extent && V->getType()->isIntegerType() &&
         isBuiltin(Extent, "blockDim", Axis, AST);
}

namespace {

/// One comparison of the guard.
struct Test {
  unsigned Axis;
  const VarDecl *Index;
  const ParmVarDecl *Size;
};

} // namespace

/// In all instantiations.
static std::vector<const Launch *> launchesOf(const FunctionDecl *Kernel,
                                              const Trace &Record) {
  std::vector<const Launch *> Found;
  for (const EntryPoint &Entry : Record.Entries)
    for (const Launch *L : Entry.all<Launch>())
      if (const FunctionDecl *Own = visibleDefinition(L->Kernel);
          Own && Own->getLocation() == Kernel->getLocation())
        Found.push_back(L);
  return Found;
}

static std::optional<Wide> valueOf(const ParmVarDecl *Parameter,
                                   const LaunchSample &S) {
  const unsigned Index = Parameter->getFunctionScopeIndex();
  const auto &Arguments = S.Site.Arguments;
  return Index < Arguments.size() && Arguments[Index].Values.size() == 1
             ? S.Inputs.value(Arguments[Index].Values.front())
             : std::nullopt;
}

/// The one parameter that the grid of every launch is made from, with one item
/// to a thread.
static const ParmVarDecl *sizeParameter(const FunctionDecl *Kernel,
                                        ArrayRef<const Launch *> Launches,
                                        unsigned Axis, Analysis &Unit) {
  SmallVector<const ParmVarDecl *> Sizes;
  for (const ParmVarDecl *Parameter : Kernel->parameters()) {
    auto IsSize = [&](const LaunchSample &S) {
      const auto Division = S.division(Axis);
      return Division && Division->first == valueOf(Parameter, S) &&
             Division->second == S.Inputs.value(S.Site.Size.Block[Axis]);
    };
    if (Parameter->getType()->isIntegerType() && !nameOf(Parameter).empty() &&
        llvm::all_of(Launches, [&](const Launch *L) {
          return holdsInEverySample(Unit, *L, IsSize);
        }))
      Sizes.push_back(Parameter);
  }
  return Sizes.size() == 1 ? Sizes.front() : nullptr;
}

/// By how much a thread's index passes the last item: 0 for the first thread
/// that the test keeps out.
static Term excess(const Test &T, const LaunchSample &S) {
  const KernelRun &Run = *S.Site.Run;
  TermPool &Terms = S.Terms;
  auto Wider = [&](const Extents &E) { return Terms.cast(E[T.Axis], I64); };
  return Terms.plus(
      Terms.add(Terms.mul(Wider(Run.BlockIndex), Wider(Run.Size.Block)),
                Wider(Run.ThreadIndex)),
      -valueOf(T.Size, S).value_or(0));
}

static Term isLetIn(const Test &T, const LaunchSample &S) {
  return S.Terms.less(excess(T, S), S.Terms.constant(0));
}

/// Whether the kernel compares an index on Axis with anything, and so may have
/// plans for the surplus threads:
///   float v = in[i];
///   padded[i] = i < n ? v : 0;
static bool tellsThreadsApart(const KernelRun &Run, unsigned Axis) {
  SmallVector<Term> Values;
  for (const Guard *Branch : Run.all<Guard>())
    Values.push_back(Branch->Condition);
  for (const Access *A : Run.all<Access>())
    Values.append({A->Offset, A->Value ? A->Value : A->Offset});
  bool Compares = false;
  walk(Values, mark::axis(Axis), [&](Term T) {
    Compares =
        Compares ||
        (llvm::is_contained({Op::Less, Op::Equal, Op::Min, Op::Max}, T->Kind) &&
         follows(T, mark::axis(Axis)));
    return !Compares;
  });
  return Compares;
}

/// Whether the threads that T keeps out store nothing that is meant. A store is
/// meant if its buffer has room for it, as one that is padded to the grid has.
static bool haveNoWork(const Test &T, ArrayRef<Test> Guard,
                       const LaunchSample &S) {
  const KernelRun &Run = *S.Site.Run;
  const bool AreAlike = !tellsThreadsApart(Run, T.Axis);
  // Of an unrolled loop's stores, only the last may pass the end.
  llvm::SmallDenseMap<std::pair<const Stmt *, const Region *>, bool> IsIdle;
  for (const Access *A : Run.all<Access>()) {
    if (!A->writes() || A->Memory->In == Space::Local)
      continue;
    const bool IsPerItem = follows(A->Offset, mark::BlockX << T.Axis);
    Term Overrun = IsPerItem ? S.overruns(*A) : nullptr;
    if (!Overrun && AreAlike &&
        (IsPerItem || !follows(A->Offset, mark::axis(T.Axis))))
      continue;
    if (S.noThread(A->When, S.Terms.negate(isLetIn(T, S))))
      continue;
    SmallVector<Term> FirstOverruns{Overrun};
    for (const Test &Each : Guard)
      FirstOverruns.push_back(Each.Axis == T.Axis ? S.Terms.is(excess(T, S), 0)
                                                  : isLetIn(Each, S));
    bool &Idle = IsIdle[{A->At, A->Memory}];
    Idle = Idle || (Overrun && S.someThread(A->When, FirstOverruns));
  }
  return llvm::all_of(llvm::make_second_range(IsIdle),
                      [](bool Idle) { return Idle; });
}

static bool mends(ArrayRef<Test> Guard, const Access &Faulty,
                  const LaunchSample &S) {
  SmallVector<Term> Conditions{S.overruns(Faulty)};
  for (const Test &T : Guard)
    Conditions.push_back(isLetIn(T, S));
  return !Conditions.front() || !S.someThread(Faulty.When, Conditions);
}

/// Whether a thread touches memory at an index of its own before Where.
static bool indexesBefore(SourceLocation Where, const KernelRun &Run,
                          const SourceManager &Sources) {
  return llvm::any_of(Run.all<Access>(), [&](const Access *A) {
    const CallSite *Outermost = A->Within;
    while (Outermost->Parent && Outermost->Parent->Parent)
      Outermost = Outermost->Parent;
    const Stmt *InKernel = Outermost->Parent ? Outermost->Call : A->At;
    return A->Offset->has(mark::Coordinate) &&
           (!InKernel ||
            Sources.isBeforeInTranslationUnit(InKernel->getBeginLoc(), Where));
  });
}

std::optional<GuardFix> guardFor(const Launch &L, const Access &Faulty,
                                 ArrayRef<unsigned> Axes, Analysis &Unit) {
  if (!Unit.offersFixes())
    return {};
  const SourceManager &Sources = Unit.AST.getSourceManager();
  const FunctionDecl *Kernel = visibleDefinition(L.Kernel);
  const auto *Body =
      Kernel ? dyn_cast<CompoundStmt>(Kernel->getBody()) : nullptr;
  if (L.Assumed || !Body)
    return std::nullopt;
  const std::vector<const Launch *> Launches = launchesOf(Kernel, Unit.trace());

  SmallVector<Test, 3> Guard;
  const DeclStmt *Last = nullptr;
  for (const Stmt *S : Body->body()) {
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    if (!Declarations)
      break;
    for (const Decl *D : Declarations->decls())
      for (const unsigned Axis : Axes)
        if (const auto *V = dyn_cast<VarDecl>(D);
            V && isGlobalIndex(V, Axis, Unit.AST) && Unit.Code.isOnlyRead(V))
          if (const ParmVarDecl *Size =
                  sizeParameter(Kernel, Launches, Axis, Unit);
              Size && Unit.Code.isOnlyRead(Size)) {
            Guard.push_back({Axis, V, Size});
            Last = Declarations;
          }
  }
  if (!Last || Guard.size() != Axes.size() || Last->getEndLoc().isMacroID())
    return std::nullopt;

  auto Suits = [&](const LaunchSample &S) {
    const KernelRun &Run = *S.Site.Run;
    return Run.all<Barrier>().empty() &&
           !indexesBefore(Last->getEndLoc(), Run, Sources) &&
           (&S.Site != &L || mends(Guard, Faulty, S)) &&
           llvm::all_of(Guard,
                        [&](const Test &T) { return haveNoWork(T, Guard, S); });
  };
  Usage &Uses = Usage::of(Unit);
  if (!Uses.isSameInEveryBuild(Kernel) ||
      !llvm::all_of(Launches, [&](const Launch *Each) {
        return holdsInEverySample(Unit, *Each, Suits);
      }))
    return std::nullopt;

  SmallVector<std::string> Tests;
  for (const Test &T : Guard)
    Tests.push_back((T.Index->getName() + " >= " + T.Size->getName()).str());
  GuardFix Result{llvm::join(Tests, " || "), {}};
  if (Uses.isAlwaysTraced(Kernel))
    Result.Edits = insertAfter(
        {Sources.getExpansionLoc(Last->getBeginLoc()), Last->getEndLoc(),
         Last->getEndLoc().getLocWithOffset(1), false},
        "if (" + Result.Condition + ") return;", Sources);
  return Result;
}

} // namespace cudalint
