//===- Dependencies.cpp - What a difference in the source reaches ---------===//

#include "Frontend/Parse/Sides/Dependencies.h"
#include "Cuda/Program.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace cudalint {

namespace {

class NameCollector : public DynamicRecursiveASTVisitor {
public:
  explicit NameCollector(DeclSet &Names) : Names(Names) {
    ShouldVisitImplicitCode = true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override { return add(E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) override {
    return add(E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return add(E->getConstructor()) &&
           add(E->getConstructor()->getParent()->getDestructor());
  }
  bool VisitLambdaExpr(LambdaExpr *E) override {
    return add(E->getCallOperator());
  }
  bool VisitTypeLoc(TypeLoc Written) override {
    if (const auto *Alias = dyn_cast<TypedefType>(Written.getTypePtr()))
      add(Alias->getDecl());
    return add(Written.getTypePtr()->getAsRecordDecl());
  }

  bool add(const Decl *D) {
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(D))
      D = visibleDefinition(F);
    if (const auto *V = dyn_cast_or_null<VarDecl>(D))
      D = V->isLocalVarDeclOrParm() ? nullptr : V;
    if (D && !isLibrary(D))
      Names.insert(D);
    return true;
  }

private:
  DeclSet &Names;
};

} // namespace

const DeclSet &Dependencies::namedBy(const Decl *D) {
  const auto [Entry, IsNew] = Named.try_emplace(D);
  if (!IsNew)
    return Entry->second;
  NameCollector Collector(Entry->second);
  // A class is its fields. Its methods count only where they are called.
  if (const auto *Record = dyn_cast<RecordDecl>(D))
    for (const FieldDecl *Field : Record->fields())
      Collector.add(Field);
  else
    Collector.TraverseDecl(const_cast<Decl *>(D));
  return Entry->second;
}

DeclSet Dependencies::reachedFrom(DeclSet Roots, bool EnterKernels) {
  for (size_t Next = 0; Next < Roots.size(); ++Next)
    if (const auto *F = dyn_cast<FunctionDecl>(Roots[Next]);
        EnterKernels || !F || !runsOnlyOnDevice(F))
      Roots.insert_range(namedBy(Roots[Next]));
  return Roots;
}

DeclSet Dependencies::changedBy(const std::set<FileOffset> &Places,
                                ArrayRef<const FunctionDecl *> Functions) {
  DeclSet Changed;
  llvm::DenseMap<const Decl *, SmallVector<const Decl *>> Users;
  for (const Decl *D : reachedFrom({Functions.begin(), Functions.end()})) {
    for (const Decl *Used : namedBy(D))
      Users[Used].push_back(D);
    const auto [First, Last] = extentOf(D);
    if (const auto Next = Places.lower_bound(First);
        !isa<RecordDecl>(D) && Next != Places.end() && *Next <= Last)
      Changed.insert(D);
  }
  // Host code that calls a changed function stays right, since the call is
  // unseen. But the parse itself computes constants.
  for (size_t Next = 0; Next < Changed.size(); ++Next)
    if (const auto *F = dyn_cast<FunctionDecl>(Changed[Next]);
        !F || (F->isConstexpr() && !runsOnlyOnDevice(F)))
      Changed.insert_range(Users[Changed[Next]]);

  // In a kernel, an unseen call might be a barrier.
  DeclSet Reaching = Changed;
  for (size_t Next = 0; Next < Reaching.size(); ++Next)
    Reaching.insert_range(Users[Reaching[Next]]);
  DeclSet Result;
  for (const FunctionDecl *F : Functions)
    if ((runsOnlyOnDevice(F) ? Reaching : Changed).contains(F))
      Result.insert(F);
  return Result;
}

} // namespace cudalint
