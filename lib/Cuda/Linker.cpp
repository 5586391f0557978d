//===- Linker.cpp - Finds definitions in other units ----------------------===//

#include "Cuda/Linker.h"
#include "Cuda/Indexing.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cudalint {

LinkKey Linker::keyOf(const NamedDecl *D) {
  const auto [Entry, IsNew] = Keys.try_emplace(D->getCanonicalDecl());
  if (IsNew)
    Entry->second = linkKeyOf(D);
  return Entry->second;
}

Program *Linker::unit(unsigned Index) {
  const auto [Entry, IsNew] = Units.try_emplace(Index);
  Loaded &Unit = Entry->second;
  const ASTContext *AST = IsNew ? Load(Index) : nullptr;
  if (!AST)
    return Unit.Code.get();
  Unit.Code = std::make_unique<Program>(*AST);
  for (const FunctionDecl *F : Unit.Code->functions())
    Unit.Definitions.try_emplace(keyOf(F), F);
  for (const Decl *D : Unit.Code->otherDeclarations())
    if (const auto *V = dyn_cast<VarDecl>(D);
        V && cudalint::definitionOf(V) == V)
      Unit.Definitions.try_emplace(keyOf(V), V);
  return Unit.Code.get();
}

const Program *Linker::unitOf(const Decl *D) const {
  for (const Loaded &Unit : llvm::make_second_range(Units))
    if (Unit.Code && &Unit.Code->context() == &D->getASTContext())
      return Unit.Code.get();
  return nullptr;
}

const NamedDecl *Linker::definitionOf(LinkKey Key) {
  const auto Target = Table.Targets.find(Key);
  const std::optional<unsigned> Index =
      Target == Table.Targets.end() ? std::nullopt : Target->second.Unit;
  return Index && unit(*Index) ? Units[*Index].Definitions.lookup(Key)
                               : nullptr;
}

const NamedDecl *Linker::representative(const NamedDecl *D) {
  const LinkKey Key = keyOf(D);
  const auto *F = dyn_cast<FunctionDecl>(D);
  // A unit's own definition wins, even if a mistake gave the program two.
  if (!Key || (F && visibleDefinition(F) && !F->isInlined() &&
               !F->isTemplateInstantiation()))
    return D;
  if (const NamedDecl *Known = Representatives.lookup(Key))
    return Known;
  const auto *V = dyn_cast<VarDecl>(D);
  const bool IsDefined =
      F ? visibleDefinition(F) != nullptr : !V || cudalint::definitionOf(V);
  const NamedDecl *Found = IsDefined ? nullptr : definitionOf(Key);
  if (!Found && !IsDefined && F)
    return D;
  return Representatives[Key] = Found ? Found : D;
}

bool Linker::overrides(const CXXMethodDecl *Method, LinkKey Key) {
  return keyOf(Method) == Key || llvm::any_of(Method->overridden_methods(),
                                              [&](const CXXMethodDecl *Base) {
                                                return overrides(Base, Key);
                                              });
}

const CXXMethodDecl *Linker::overrider(const CXXMethodDecl *Method,
                                       const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || !keyOf(Method))
    return nullptr;
  for (const CXXMethodDecl *Own : Class->getDefinition()->methods())
    if (Own->isVirtual() && overrides(Own, keyOf(Method)))
      return Own;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const CXXMethodDecl *Inherited =
            overrider(Method, Base.getType()->getAsCXXRecordDecl()))
      return Inherited;
  return nullptr;
}

Work Linker::workElsewhere(const FunctionDecl *F) {
  const auto Target = Table.Targets.find(keyOf(F));
  return Target == Table.Targets.end()
             ? Work()
             : Work{Target->second.CallsRuntime, Target->second.Launches};
}

} // namespace cudalint
