//===- BuildFlagsTest.cpp - Tests of the reading of commands --------------===//

#include "Frontend/Flags/BuildFlags.h"
#include "Frontend/Flags/ParseCommand.h"
#include "gtest/gtest.h"

using namespace cudalint;
using Words = std::vector<std::string>;

static BuildFlags read(const Words &Command, llvm::StringRef File = "a.cu") {
  return llvm::cantFail(readCommand(Command, File, "/b"));
}

static std::string errorOf(const Words &Command) {
  return llvm::toString(readCommand(Command, "a.cu", "/b").takeError());
}

TEST(BuildFlags, TakesEverySpellingOfAValue) {
  EXPECT_EQ(
      read({"nvcc", "-Ia", "-I", "b", "-I=c", "--include-path", "d,/e",
            "-isystem=f", "-isystem", "g", "-std", "c++14", "--std=c++20"})
          .Arguments,
      (Words{"-I/b/a", "-I/b/b", "-I/b/c", "-I/b/d", "-I/e", "-isystem/b/f",
             "-isystem/b/g", "-std=c++14", "-std=c++20"}));
}

TEST(BuildFlags, SplitsDefinitionsOnlyAtPlainCommas) {
  EXPECT_EQ(read({"nvcc", "-DA=1,B", "-DC=1\\,2", "-DD=\"x,y\"", "-DF(a,b)=a"})
                .Arguments,
            (Words{"-DA=1", "-DB", "-DC=1,2", "-DD=\"x,y\"", "-DF(a,b)=a"}));
  EXPECT_EQ(read({"clang++", "-DA=1,B"}).Arguments, Words{"-DA=1,B"});
}

TEST(BuildFlags, LooksIntoTheHostCompilersFlags) {
  EXPECT_EQ(
      read({"nvcc", "-Xcompiler=-Wall,-DA", "-Xcompiler", "\"-DB -Wextra\"",
            "--compiler-options", "'-DC'", "-Xcompiler", "-std=c99"})
          .Arguments,
      (Words{"-DA", "-DB", "-DC"}));
}

TEST(BuildFlags, DoesNotTakeValuesForOptions) {
  BuildFlags Flags =
      read({"nvcc", "-Werror", "all-warnings", "-Xptxas", "-DNO", "-Xcudafe",
            "--diag_suppress=177", "-MF", "a.d", "-DYES"});
  EXPECT_EQ(Flags.Arguments, Words{"-DYES"});
  EXPECT_EQ(Flags.Unknown, Words{});
}

TEST(BuildFlags, DropsWhatWritesOrLoads) {
  EXPECT_EQ(
      read({"clang++", "-o", "a.o", "-MD", "-MF", "a.d", "-Xclang", "-load",
            "-Xclang", "p.so", "-fplugin=p.so", "-Werror", "-save-temps"})
          .Arguments,
      Words{});
}

TEST(BuildFlags, FindsTargets) {
  EXPECT_EQ(
      read({"nvcc", "--generate-code=arch=compute_75,code=[compute_75,sm_75]",
            "-gencode", "arch=compute_90a,code=sm_90a", "-arch=native"})
          .Targets,
      (Words{"sm_75", "sm_90a"}));
  EXPECT_EQ(
      read({"clang++", "--cuda-gpu-arch=sm_70", "--offload-arch=sm_80,sm_86"})
          .Targets,
      (Words{"sm_70", "sm_80", "sm_86"}));
}

TEST(BuildFlags, KnowsWhatIsCompiledAsCuda) {
  EXPECT_TRUE(read({"ccache", "nvcc", "-x", "cu"}, "a.cpp").IsCuda);
  EXPECT_TRUE(read({"clang++", "-x", "cuda"}, "a.cpp").IsCuda);
  EXPECT_FALSE(read({"nvcc"}, "a.cpp").IsCuda);
  EXPECT_FALSE(read({"gcc", "-E", "-x", "c++"}).IsCuda);
}

TEST(BuildFlags, KnowsWhatTheWrapperOfKokkosCompilesAsCuda) {
  const BuildFlags Flags =
      read({"/k/bin/nvcc_wrapper", "-DA=1,2", "-arch=sm_80",
            "--remove-duplicate-link-files"},
           "a.cpp");
  EXPECT_TRUE(Flags.IsCuda);
  EXPECT_EQ(Flags.Arguments, Words{"-DA=1,2"});
  EXPECT_EQ(Flags.Targets, Words{"sm_80"});
  EXPECT_EQ(Flags.Unknown, Words{});
  EXPECT_EQ(Flags.ToolkitRoot, "");
  EXPECT_FALSE(read({"nvcc_wrapper"}, "a.c").IsCuda);
  EXPECT_FALSE(read({"nvcc_wrapper", "--host-only"}, "a.cpp").IsCuda);
}

TEST(BuildFlags, TakesANumberThatIsJoinedToItsOption) {
  const BuildFlags Flags = read({"nvcc", "-t4", "-m64", "-O0", "-trigraphs"});
  EXPECT_EQ(Flags.Unknown, Words{});
  EXPECT_EQ(Flags.Arguments, Words{});
}

TEST(BuildFlags, DefinesTheHostCompilersMacros) {
  EXPECT_EQ(read({"nvcc", "-O3", "-Xcompiler", "-ffast-math"}).Arguments,
            (Words{"-D__FAST_MATH__", "-D__OPTIMIZE__"}));
  EXPECT_EQ(read({"g++", "-O3", "-fopenmp", "-fno-openmp", "-O0"}).Arguments,
            Words{});
  EXPECT_EQ(read({"g++", "-Wp,-DA,-UB", "-Xpreprocessor", "-DC"}).Arguments,
            (Words{"-DA", "-UB", "-DC"}));
  EXPECT_EQ(read({"nvcc", "-Xcompiler=-march=unheard-of"}).Arguments, Words{});
#ifdef __x86_64__
  EXPECT_EQ(read({"nvcc", "-Xcompiler=-mssse3,-march=unheard-of"}).Arguments,
            (Words{"-D__SSE3__=1", "-D__SSSE3__=1"}));
#endif
}

TEST(BuildFlags, TakesTheToolkitFromTheCompiler) {
  EXPECT_EQ(read({"A=/x", "/usr/bin/ccache", "/no/cuda/bin/nvcc"}).ToolkitRoot,
            "/no/cuda");
}

TEST(BuildFlags, NamesWhatIsWrong) {
  EXPECT_EQ(errorOf({"nvcc", "-I"}), "compiler flag '-I' needs a value");
  EXPECT_EQ(errorOf({"ccache"}), "the command names no compiler");
  EXPECT_EQ(errorOf({"nvcc", "-optf", "f"}),
            "cannot read '/b/f': No such file or directory");
}

TEST(ParseArchitecture, IsTheNewestThatClangKnows) {
  EXPECT_EQ(parseArchitecture({}), "sm_80");
  EXPECT_EQ(parseArchitecture({"sm_13", "sm_20"}), "sm_80");
  EXPECT_EQ(parseArchitecture({"sm_100", "sm_90a"}), "sm_100");
  EXPECT_EQ(parseArchitecture({"sm_90", "compute_90a"}), "sm_90a");
  EXPECT_EQ(parseArchitecture({"sm_120f"}), "sm_120");
}
