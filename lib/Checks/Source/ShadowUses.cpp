//===- ShadowUses.cpp - Every misuse of a device variable's shadow --------===//

#include "Checks/Source/ShadowUses.h"

using namespace clang;

namespace cudalint {

static const VarDecl *variableOf(const Region &Memory) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Memory.Declaration);
  return Variable && Memory.In == Space::Shadow ? Variable->getCanonicalDecl()
                                                : nullptr;
}

/// The first name of Variable in Code for which Wanted holds, or null.
static const Stmt *findName(const Stmt *Code, const VarDecl *Variable,
                            llvm::function_ref<bool(const Stmt *)> Wanted) {
  const Stmt *Found = nullptr;
  forEachStatement(Code, [&](const Stmt *S) {
    if (!Found && deviceVariableNamedBy(S) == Variable && Wanted(S))
      Found = S;
    return !Found;
  });
  return Found;
}

/// Whether Memory is surely no symbol, as a variable of the host is not.
static bool isNoSymbol(const Region &Memory) {
  const Decl *D = Memory.Declaration;
  if (D && (D->hasAttr<CUDADeviceAttr>() || D->hasAttr<CUDAConstantAttr>()))
    return false;
  return isPageable(Memory.In) || Memory.In == Space::ReadOnly ||
         Memory.In == Space::DeviceHeap;
}

namespace {

using Kind = HostUse::Kind;

class Collector {
public:
  explicit Collector(Analysis &Unit) : Record(Unit.trace()) {
    for (const HostUse &Use : findHostUses(Unit.Code)) {
      Index[{Use.At, Use.Variable}] = Index[{Use.Operation, Use.Variable}] =
          Uses.size();
      Operations.insert(Use.Operation);
      const auto *Call = dyn_cast<CUDAKernelCallExpr>(Use.Operation);
      Uses.push_back({Use, nullptr, Call ? Call->getDirectCallee() : nullptr});
    }
  }

  void addIndirectUses(const EntryPoint &From) {
    Entry = &From;
    LastKeptRead.clear();
    for (size_t I = 0; I < From.Events.size(); ++I)
      if (const auto *A = From.at<Access>(I))
        addAccess(*A);
      else if (const auto *C = From.at<Copy>(I))
        addCopy(*C);
      else if (const auto *L = From.at<Launch>(I))
        addLaunch(*L);
      else if (const auto *B = From.at<BadSymbol>(I);
               B && isNoSymbol(*B->Given) && !Operations.contains(B->At))
        add(Kind::PointerAsSymbol, nullptr, *B);
  }

  std::vector<ShadowUse> Uses;

private:
  /// The use of Variable that E is, which is added unless it is known.
  size_t add(Kind Does, const VarDecl *Variable, const Event &E) {
    auto IsKnown = [&](const Stmt *S) {
      const auto Known = Index.find({S, Variable});
      return Known != Index.end() &&
             (S == E.At || Uses[Known->second].Does == Does ||
              Does == Kind::Read);
    };
    if (const Stmt *Known = IsKnown(E.At) ? E.At
                            : Variable    ? findName(E.At, Variable, IsKnown)
                                          : nullptr)
      return Index.lookup({Known, Variable});
    const FunctionDecl *Owner = E.Within ? E.Within->Callee : Entry->Function;
    Uses.push_back({{Does, Variable, E.At, E.At, Owner, true}, &E});
    return Index[{E.At, Variable}] = Uses.size() - 1;
  }

  void addAccess(const Access &A) {
    const VarDecl *Variable = variableOf(*A.Memory);
    // The runtime's copies are transfers, which addCopy sees.
    if (!Variable || hasKnownValue(Variable) ||
        argumentFor(dyn_cast<CallExpr>(A.At), Role::Destination))
      return;
    const size_t Use = add(A.writes() ? Kind::Write : Kind::Read, Variable, A);
    if (Uses[Use].Does == Kind::Read && Uses[Use].IsKept)
      LastKeptRead[Variable] = Use;
  }

  void addCopy(const Copy &C) {
    for (Term Pointer : {C.To.Pointer, C.From.Pointer})
      if (Pointer)
        for (const Target &Side : Record.targets(Pointer, C.When))
          if (const VarDecl *Variable = variableOf(*Side.Memory))
            add(Kind::Transfer, Variable, C);
  }

  void addLaunch(const Launch &L) {
    for (const Launch::Argument &Argument : L.Arguments)
      for (Term Value : Argument.Values) {
        if (isPointer(Value))
          for (const Target &To : Record.targets(Value, L.When))
            addPassed(Kind::PassedAddress, variableOf(*To.Memory), L);
        addLabels(Value, L);
      }
  }

  /// A value that only picks a branch is read, but is not what is passed.
  void addLabels(Term Value, const Launch &L) {
    llvm::SmallPtrSet<Term, 8> Conditions;
    walk(Value, mark::Label, [&](Term T) {
      if (T->is(Op::Select))
        Conditions.insert(T->Ops[0]);
      if (T->is(Op::Label))
        addPassed(Kind::PassedValue, variableOf(Record.Regions[T->Payload]), L);
      return !T->is(Op::Opaque) && !Conditions.contains(T);
    });
  }

  void addPassed(Kind Does, const VarDecl *Variable, const Launch &L) {
    if (!Variable || (Does == Kind::PassedValue && hasKnownValue(Variable)))
      return;
    // The line to change is the call of a wrapper, if that names the variable.
    const Stmt *At = L.At;
    auto Names = [&](const Stmt *Code) {
      return findName(Code, Variable, [](const Stmt *) { return true; });
    };
    for (const CallSite *Site = L.Within; Site && !Names(At);
         Site = Site->Parent)
      if (Names(Site->Call))
        At = Site->Call;
    const auto Direct = Index.find({L.At, Variable});
    if (Direct != Index.end() && Uses[Direct->second].isPassed())
      return;
    if (const auto Read = LastKeptRead.find(Variable);
        Read != LastKeptRead.end() && Does == Kind::PassedValue)
      Uses[Read->second].FeedsKernel = true;
    if (Passed.insert({At, Variable}).second)
      Uses.push_back({{Does, Variable, At, At, Entry->Function}, &L, L.Kernel});
  }

  using Place = std::pair<const Stmt *, const VarDecl *>;

  Trace &Record;
  const EntryPoint *Entry = nullptr;
  /// The uses, by their names and by their operations.
  llvm::DenseMap<Place, size_t> Index;
  llvm::DenseSet<Place> Passed;
  llvm::DenseSet<const Stmt *> Operations;
  llvm::DenseMap<const VarDecl *, size_t> LastKeptRead;
};

} // namespace

std::vector<ShadowUse> findShadowUses(Analysis &Unit) {
  Collector Found(Unit);
  for (const EntryPoint &Entry : Unit.trace().Entries)
    Found.addIndirectUses(Entry);
  return std::move(Found.Uses);
}

} // namespace cudalint
