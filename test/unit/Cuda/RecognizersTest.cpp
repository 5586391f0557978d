//===- RecognizersTest.cpp - Tests of a kernel's fixed shapes -------------===//

#include "Cuda/Recognizers.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gtest/gtest.h"

using namespace clang;
using namespace cudalint;

using Extents = std::optional<std::array<int64_t, 3>>;

/// The block and the cluster of the kernel k, or of its one instantiation.
static std::pair<Extents, Extents> shapesOf(const std::string &Code) {
  const std::string Include = "--include=" SHARE_FOLDER;
  const auto Unit = tooling::buildASTFromCodeWithArgs(
      Code, {"-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-w",
             Include + "/standin/host_defines.h",
             Include + "/compat/nvcc_language.h"});
  EXPECT_FALSE(Unit->getDiagnostics().hasErrorOccurred());
  ASTContext &AST = Unit->getASTContext();
  const NamedDecl *Found =
      AST.getTranslationUnitDecl()->lookup(&AST.Idents.get("k")).front();
  const auto *Template = dyn_cast<FunctionTemplateDecl>(Found);
  const FunctionDecl *Kernel =
      Template ? *Template->spec_begin() : Found->getAsFunction();
  return {blockSizeOf(Kernel), clusterOf(Kernel)};
}

static std::pair<Extents, Extents> shapes(Extents Block, Extents Cluster) {
  return {Block, Cluster};
}

TEST(Recognizers, ReadsClusterDims) {
  EXPECT_EQ(shapesOf("__global__ void __cluster_dims__(4, 4) k() {}"),
            shapes(std::nullopt, {{4, 4, 1}}));
  EXPECT_EQ(shapesOf("__global__ void __cluster_dims__() k() {}"),
            shapes(std::nullopt, std::nullopt));
}

TEST(Recognizers, ReadsBlockSize) {
  EXPECT_EQ(shapesOf("__global__ void __block_size__((32, 2, 1)) k();"
                     "__global__ void k() {}"),
            shapes({{32, 2, 1}}, std::nullopt));
  EXPECT_EQ(
      shapesOf(
          "template <int N>"
          "__global__ void __block_size__((N, 1, 1), (2, N / 32, 1)) k() {}"
          "auto *Used = k<64>;"),
      shapes({{64, 1, 1}}, {{2, 2, 1}}));
}
