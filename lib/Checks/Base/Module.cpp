//===- Module.cpp - Registers the checks with clang-tidy ------------------===//

#include "Checks/Base/Module.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang::tidy;

namespace cudalint {

#define CHECK(Name, Class)                                                     \
  std::unique_ptr<ClangTidyCheck> create##Class(llvm::StringRef,               \
                                                ClangTidyContext *);
#include "Checks.def"
#undef CHECK

namespace {

class CudaModule : public ClangTidyModule {
public:
  void addCheckFactories(
      [[maybe_unused]] ClangTidyCheckFactories &Factories) override {
#define CHECK(Name, Class) Factories.registerCheckFactory(Name, create##Class);
#include "Checks.def"
#undef CHECK
  }
};

} // namespace

static ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds CUDA launch and indexing mistakes.");

void linkChecks() {}

} // namespace cudalint
