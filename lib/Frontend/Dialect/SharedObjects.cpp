//===- SharedObjects.cpp - Lets any object be __shared__ ------------------===//

#include "Frontend/Dialect/SharedObjects.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

static constexpr llvm::StringLiteral SharedClasses[] = {
    "atomic", "barrier", "pipeline_shared_state"};

void allowInSharedMemory(TagDecl &Defined) {
  auto *Class = dyn_cast<CXXRecordDecl>(&Defined);
  if (!Class || !llvm::is_contained(SharedClasses, Class->getName()) ||
      !StringRef(Class->getQualifiedNameAsString()).starts_with("cuda::"))
    return;
  for (CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->getNumParams() == 0)
      Constructor->setTrivial(true);
  if (CXXDestructorDecl *Destructor = Class->getDestructor())
    Destructor->setTrivial(true);
}

namespace {

class Restorer : public DynamicRecursiveASTVisitor {
public:
  bool VisitVarDecl(VarDecl *Variable) override {
    for (const auto *Mark : Variable->specific_attrs<AnnotateAttr>())
      if (Mark->getAnnotation() == "cuda-lint-shared") {
        Variable->setInit(nullptr);
        Variable->setStorageClass(SC_Static);
        Variable->addAttr(CUDASharedAttr::Create(Variable->getASTContext(),
                                                 Variable->getLocation()));
        break;
      }
    return true;
  }
};

} // namespace

void restoreSharedObjects(ASTContext &AST, Preprocessor &PP) {
  const MacroInfo *Macro =
      PP.getMacroInfo(PP.getIdentifierInfo(SharedObjectMacro));
  if (!Macro || !Macro->isUsed())
    return;
  Restorer Visitor;
  Visitor.ShouldVisitTemplateInstantiations = true;
  for (Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    Visitor.TraverseDecl(D);
}

} // namespace cudalint
