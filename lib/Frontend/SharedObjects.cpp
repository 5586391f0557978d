//===- SharedObjects.cpp - Lets libcu++'s objects be __shared__ -----------===//

#include "Frontend/SharedObjects.h"
#include "clang/AST/DeclCXX.h"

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

} // namespace cudalint
