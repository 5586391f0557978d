//===- Usage.cpp - Every use of the code that a fix would edit ------------===//

#include "Checks/FixIts/Usage.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {

Usage &Usage::of(Analysis &Unit) {
  if (!Unit.Uses)
    Unit.Uses = std::make_shared<Usage>(Unit);
  return *Unit.Uses;
}

void Usage::see(SourceLocation Where) {
  if (!Seen.insert(Where).second || !Where.isMacroID())
    return;
  see(Sources.getImmediateSpellingLoc(Where));
  see(Sources.getImmediateExpansionRange(Where).getBegin());
}

/// The function or the kernel that Call is about, without casts and `&`.
static const Expr *subjectOf(const CallExpr *Call) {
  const Expr *Subject = Call->getCallee();
  if (returnsStatus(Call->getDirectCallee()))
    for (const Expr *Argument : Call->arguments()) {
      Argument = Argument->IgnoreParenCasts();
      if (const auto *Address = dyn_cast<UnaryOperator>(Argument))
        Argument = Address->getSubExpr()->IgnoreParens();
      if (Argument->getType()->isFunctionType())
        Subject = Argument;
    }
  return Subject->IgnoreParenImpCasts();
}

static bool onlyInspectsKernel(const CallExpr *Call) {
  const StringRef Name = nameOf(Call->getDirectCallee());
  return Name.starts_with("cudaFunc") || Name.starts_with("cudaOccupancy");
}

void Usage::survey(const Stmt *Code, const FunctionDecl *Owner) {
  llvm::DenseMap<const Stmt *, const CallExpr *> Calls;
  auto Refer = [&](const Stmt *S, const ValueDecl *D, SourceLocation Where) {
    see(Where);
    const CallExpr *Call = Calls.lookup(S);
    if (isa<FunctionDecl>(D) && !(Call && onlyInspectsKernel(Call)))
      References[D->getCanonicalDecl()].push_back(
          {isa<CXXConstructExpr>(S) ? S : Call, Owner});
  };
  forEachStatement(Code, [&](const Stmt *S) {
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      Calls[subjectOf(Call)] = Call;
      Owners[Call] = Owner;
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      Refer(S, Name->getDecl(), Name->getLocation());
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      Refer(S, Member->getMemberDecl(), Member->getMemberLoc());
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S)) {
      Refer(S, Construction->getConstructor(), Construction->getLocation());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        see(D->getLocation());
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      // Its body is a function of its own.
      for (const Expr *Captured : Lambda->capture_inits())
        survey(Captured, Owner);
      return false;
    }
    return true;
  });
}

void Usage::survey() {
  if (std::exchange(Surveyed, true))
    return;
  for (const FunctionDecl *F : Unit.Code.functions()) {
    HasMain |= F->isMain();
    Instances[F->getLocation()].push_back(F);
    const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
    for (const FunctionDecl *Declaration : (Pattern ? Pattern : F)->redecls()) {
      see(Declaration->getLocation());
      for (const ParmVarDecl *Parameter : Declaration->parameters())
        see(Parameter->getLocation());
    }
    for (const Stmt *Code : codeOf(F))
      survey(Code, F);
  }
  for (const Decl *D : Unit.Code.otherDeclarations()) {
    see(D->getLocation());
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      survey(Variable->getInit(), nullptr);
  }
  llvm::DenseSet<const CallSite *> Sites;
  for (const EntryPoint &Entry : Unit.trace().Entries) {
    EntryPoints.insert(Entry.Function->getCanonicalDecl());
    for (const Timeline::Entry &Each : Entry.Events)
      for (const CallSite *Site = Each.Data->Within;
           Site && Sites.insert(Site).second; Site = Site->Parent)
        TracedCalls.insert(Site->Call);
    for (const Launch *L : Entry.all<Launch>())
      TracedCalls.insert(L->At);
    for (const UnseenCall *Call : Entry.all<UnseenCall>())
      if (Call->Callee)
        Skipped.insert(Call->Callee->getCanonicalDecl());
  }
}

ArrayRef<Usage::Occurrence> Usage::eventsAt(const Stmt *S) {
  auto PlaceOf = [&](const Stmt *Call) {
    return Sources.getFileLoc(Call->getEndLoc());
  };
  if (Events.empty())
    for (const EntryPoint &Entry : Unit.trace().Entries)
      for (const auto &[Order, Each] : llvm::enumerate(Entry.Events))
        if (isa_and_nonnull<CallExpr>(Each.Data->At))
          Events[PlaceOf(Each.Data->At)].emplace_back(&Entry, Order);
  const auto Found = Events.find(PlaceOf(S));
  return Found == Events.end() ? ArrayRef<Occurrence>() : Found->second;
}

/// Other units may include a header, also one that is checked by itself.
bool Usage::isOwn(const Decl *D) const {
  const SourceLocation Where = Sources.getExpansionLoc(D->getLocation());
  return Unit.FixHeaders ||
         (Sources.isWrittenInMainFile(Where) &&
          !llvm::sys::path::extension(Sources.getFilename(Where))
               .contains_insensitive('h'));
}

bool Usage::areMentionsSeen(StringRef Name, SourceRange Within,
                            llvm::StringSet<> &Asked) const {
  return !Asked.insert(Name).second ||
         llvm::all_of(Text.mentionsOf(Name), [&](RawSource::Mention Use) {
           if (!Use.InMacro.empty())
             return areMentionsSeen(Use.InMacro, Within, Asked);
           return Seen.contains(Use.Where) ||
                  (Within.isValid() && !Within.fullyContains(Use.Where));
         });
}

bool Usage::isAlwaysSeen(const NamedDecl *D) {
  survey();
  auto FileOf = [&](const Decl *Each) {
    return Sources.getFileID(Sources.getExpansionLoc(Each->getLocation()));
  };
  // A declaration in another file is there for other units.
  if (!isOwn(D) || llvm::any_of(D->redecls(), [&](const Decl *Other) {
        return FileOf(Other) != FileOf(D) && D->isExternallyVisible();
      }))
    return false;
  SourceRange Scope;
  if (const auto *Owner =
          dyn_cast_or_null<FunctionDecl>(D->getParentFunctionOrMethod());
      Owner && Owner->getBody())
    Scope = Sources.getExpansionRange(Owner->getBody()->getSourceRange())
                .getAsRange();
  llvm::StringSet<> Asked;
  return areMentionsSeen(nameOf(D), Scope, Asked);
}

bool Usage::areCallsTraced(const FunctionDecl *Instance) {
  const Decl *Key = Instance->getCanonicalDecl();
  // An entry point runs with any arguments.
  if (EntryPoints.contains(Key) && !isKernel(Instance))
    return isOwn(Instance);
  const auto *Method = dyn_cast<CXXMethodDecl>(Instance);
  // Without `main`, a unit is there for others to call.
  const bool IsOffered =
      !HasMain && !isKernel(Instance) && Instance->isExternallyVisible() &&
      !Instance->isInlined() && !Instance->isTemplateInstantiation();
  const SmallVector<Reference, 1> Uses = References.lookup(Key);
  if (IsOffered || Uses.empty() || Skipped.contains(Key) ||
      (Method && Method->isVirtual()) || !isAlwaysSeen(Instance))
    return false;
  return llvm::all_of(Uses, [&](const Reference &Use) {
    return Use.Call && TracedCalls.contains(Use.Call) &&
           hasSettledArguments(Use.Call) && isAlwaysTraced(Use.Owner);
  });
}

bool Usage::isAlwaysTraced(const FunctionDecl *F) {
  survey();
  F = visibleDefinition(F);
  if (!F)
    return false;
  // The answer for a recursion, which is followed only so far, is no.
  if (const auto [Known, IsNew] = AlwaysTraced.try_emplace(F, false); !IsNew)
    return Known->second;
  const bool Answer = llvm::all_of(
      Instances.lookup(F->getLocation()),
      [&](const FunctionDecl *Each) { return areCallsTraced(Each); });
  return AlwaysTraced[F] = Answer;
}

bool Usage::isAlwaysTraced(const CallExpr *Call) {
  survey();
  return isAlwaysTraced(Owners.lookup(Call)) && hasSettledArguments(Call);
}

/// Whether every build passes the same, as it does not here:
///   #ifdef PADDED
///     size = roundUp(size);
///   #endif
///   allocate(size);
bool Usage::hasSettledArguments(const Stmt *Call) {
  bool IsSettled = true;
  llvm::SetVector<const Stmt *> Origins;
  Origins.insert(Call);
  for (size_t Next = 0; IsSettled && Next < Origins.size(); ++Next) {
    IsSettled = !Text.varies(Origins[Next]->getSourceRange());
    forEachStatement(Origins[Next], [&](const Stmt *S) {
      const auto *Name = dyn_cast<DeclRefExpr>(S);
      const auto *V = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      if (V && (V->isLocalVarDeclOrParm() ||
                (!V->getType().isConstQualified() && !isLibrary(V)))) {
        IsSettled = IsSettled && isAlwaysSeen(V);
        if (V->isLocalVarDecl() && V->hasInit())
          Origins.insert(V->getInit());
      }
      return IsSettled;
    });
  }
  return IsSettled;
}

bool Usage::isSameInEveryBuild(const FunctionDecl *F) {
  if (const auto [Known, IsNew] = SameInEveryBuild.try_emplace(F, true); !IsNew)
    return Known->second;
  bool IsSame = !Text.varies({F->getLocation(), F->getBody()->getEndLoc()});
  forEachStatement(F->getBody(), [&](const Stmt *S) {
    const auto *Call = dyn_cast<CallExpr>(S);
    if (const FunctionDecl *Callee =
            visibleDefinition(Call ? Call->getDirectCallee() : nullptr))
      IsSame = IsSame &&
               Text.isCompiledWith(Callee->getLocation(), F->getLocation()) &&
               isSameInEveryBuild(Callee);
    return IsSame;
  });
  return SameInEveryBuild[F] = IsSame;
}

} // namespace cudalint
