//===- Module.cpp - Registers the checks with clang-tidy ------------------===//

#include "Checks/Module.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang::tidy;

namespace cudalint {
namespace {

class CudaModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories & /*Factories*/) override {}
};

} // namespace

static ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds CUDA launch and indexing mistakes.");

void linkChecks() {}

UnitSummary summarize(clang::ASTContext & /*AST*/, SummaryRequest /*Request*/) {
  return {};
}

} // namespace cudalint
