//===- InterpreterTest.cpp - Tests of what a run records ------------------===//

#include "Executed.h"
#include "Symbolic/Valuation.h"

using namespace cudalint;

static const char *const Kernel =
    "__global__ void k(float *v) { v[threadIdx.x + 2] = 0; }\n";

static Executed run(const std::string &Body) {
  return Executed(Kernel +
                  ("void f(int n, bool flag) { float *v; cudaMalloc(&v, 400);" +
                   Body + "}"));
}

/// The value of T where every input is Input.
static std::optional<Wide> valueAt(Term T, Wide Input) {
  Valuation V;
  for (Term Symbol : symbolsOf(T))
    V.set(Symbol, std::clamp(Input, Symbol->Info->Min, Symbol->Info->Max));
  return V.value(T);
}

TEST(Interpreter, RecordsAnAccessInBytes) {
  const Executed Run = run("k<<<1, 32>>>(v + 1);");
  const Access &A = *Run.launches().at(0)->Run->all<Access>().at(0);
  EXPECT_TRUE(A.writes());
  EXPECT_TRUE(A.Memory->Size->isConstant(400));
  EXPECT_TRUE(valueAt(A.Offset, 5) == Wide(4) * (1 + 5 + 2));
}

TEST(Interpreter, MergesBranchesIntoOneTerm) {
  const Executed Run = run("int b = 8; if (n > 3) b = 2 * n; k<<<b, 1>>>(v);");
  ASSERT_EQ(Run.launches().size(), 1U);
  Term Grid = Run.launches()[0]->Size.Grid[0];
  EXPECT_TRUE(valueAt(Grid, 3) == 8);
  EXPECT_TRUE(valueAt(Grid, 10) == 20);
}

TEST(Interpreter, SharesTheRunOfEqualLaunches) {
  const Executed Run =
      run("k<<<1, 32>>>(v); k<<<1, 32>>>(v); k<<<1, 64>>>(v);");
  const std::vector<const Launch *> All = Run.launches();
  ASSERT_EQ(All.size(), 3U);
  EXPECT_EQ(All[0]->Run, All[1]->Run);
  EXPECT_NE(All[0]->Run, All[2]->Run);
}

TEST(Interpreter, SummarisesALoopByItsIteration) {
  const Executed Run =
      run("for (int i = 0; i < n; ++i) k<<<3 * i + 1, 1>>>(v);");
  ASSERT_EQ(Run.launches().size(), 2U);
  EXPECT_TRUE(Run.launches()[0]->Size.Grid[0]->isConstant(1));
  // The general iteration 4 follows the one that ran by itself.
  EXPECT_TRUE(valueAt(Run.launches()[1]->Size.Grid[0], 4) == 3 * 5 + 1);
}

TEST(Interpreter, CountsPastAConditionThatSteps) {
  const Executed Run =
      run("int i = 0; again: k<<<i + 1, 1>>>(v); if (++i < n) goto again;");
  EXPECT_TRUE(valueAt(Run.launches().back()->Size.Grid[0], 4) == 6);
}

TEST(Interpreter, MakesLoadedDataOpaque) {
  const Executed Run = run(
      "int b; cudaMemcpy(&b, v, 4, cudaMemcpyDeviceToHost); k<<<b, 1>>>(v);");
  EXPECT_TRUE(Run.launches().at(0)->Size.Grid[0]->has(mark::Opaque));
}

TEST(Interpreter, OwnsUpToACallThatItCannotSee) {
  const Executed Run(
      "__device__ void g(float *); __global__ void k(float *v) { g(v); }"
      "void f(float *v) { k<<<1, 1>>>(v); }");
  EXPECT_EQ(Run.launches().at(0)->Run->all<Unmodelled>().size(), 1U);
}
