//===- LibraryHeaders.cpp - The system headers to precompile --------------===//

#include "Frontend/Parse/LibraryHeaders.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Parse/Invocation.h"
#include "Frontend/Project/IncludeGraph.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace clang;

namespace cudalint {

/// These mean the same anywhere, and are small or are part of the prelude.
static constexpr llvm::StringLiteral CheapHeaders[] = {
    "assert.h",
    "cassert",
    "cfloat",
    "climits",
    "cmath",
    "cstddef",
    "cstdint",
    "cstdio",
    "cstdlib",
    "cstring",
    "ctime",
    "ctype.h",
    "cuda.h",
    "cuda_profiler_api.h",
    "cuda_runtime.h",
    "cuda_runtime_api.h",
    "device_launch_parameters.h",
    "errno.h",
    "fcntl.h",
    "float.h",
    "inttypes.h",
    "limits.h",
    "math.h",
    "pthread.h",
    "stdarg.h",
    "stddef.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "sys/stat.h",
    "sys/time.h",
    "sys/types.h",
    "time.h",
    "unistd.h",
    "vector_types.h"};

/// The beginnings of the macros that the libraries' headers test.
static constexpr llvm::StringLiteral LibraryMacros[] = {"_",
                                                        "CCCL",
                                                        "CUB_",
                                                        "CUDA_API_",
                                                        "CUDA_DISABLE",
                                                        "CUDA_ENABLE_",
                                                        "CUDA_FORCE_",
                                                        "CUDA_NO_",
                                                        "CUDA_VERSION",
                                                        "CUDART_VERSION",
                                                        "CURAND",
                                                        "LIBCU",
                                                        "NDEBUG",
                                                        "NV",
                                                        "THRUST",
                                                        "TORCH_",
                                                        "AT_",
                                                        "C10_",
                                                        "Py_",
                                                        "PYBIND11_"};

static bool isOfCxxLibrary(StringRef Name) {
  return llvm::all_of(Name,
                      [](char C) { return llvm::isLower(C) || C == '_'; });
}

static bool configuresLibraries(StringRef Macro) {
  const StringRef Core = Macro.rtrim('_');
  const bool IsGuard =
      llvm::any_of(std::array{"_H", "_HPP", "_CUH", "_CU", "_INCLUDED"},
                   [&](StringRef Ending) { return Core.ends_with(Ending); });
  return !IsGuard && llvm::any_of(LibraryMacros, [&](StringRef Start) {
    return Macro.starts_with(Start);
  });
}

namespace {

struct Scan {
  std::vector<std::string> ToolkitFolders;
  /// In the order of the source.
  std::vector<std::string> Headers = {}, ToolkitHeaders = {}, TorchHeaders = {};
  std::set<std::string> CxxHeaders = {};
  bool SawOtherLibrary = false;
  bool SawOwnCode = false;
  bool SawConfiguration = false;
  int OpenBraces = 0;
};

class Directives : public PPCallbacks {
public:
  Directives(Preprocessor &PP, Scan &State) : PP(PP), State(State) {}

  void InclusionDirective(SourceLocation Where, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef Folder, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File || Kind == SrcMgr::C_User ||
        llvm::is_contained(State.Headers, Name))
      return;
    if (State.SawConfiguration || State.OpenBraces ||
        PP.getSourceManager().isInSystemHeader(Where))
      return;
    if (!llvm::is_contained(CheapHeaders, Name)) {
      if (llvm::is_contained(State.ToolkitFolders, Folder))
        State.ToolkitHeaders.push_back(Name.str());
      else if (isTorchHeader(Name))
        State.TorchHeaders.push_back(Name.str());
      else if (isOfCxxLibrary(Name))
        State.CxxHeaders.insert(Name.str());
      else if (State.SawOwnCode)
        return;
      else
        State.SawOtherLibrary = true;
    }
    State.Headers.push_back(Name.str());
  }

  /// Leaves system headers unread.
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && Kind != SrcMgr::C_User)
      static_cast<Lexer *>(PP.getCurrentLexer())
          ->seek(PP.getSourceManager().getFileIDSize(File), true);
  }

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    note(Name, Macro->getMacroInfo()->isObjectLike());
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    note(Name, true);
  }

  /// The scan does not know the macros of the headers so far.
  void If(SourceLocation, SourceRange, ConditionValueKind) override {
    noteTest();
  }
  void Ifdef(SourceLocation, const Token &, const MacroDefinition &) override {
    noteTest();
  }
  void Ifndef(SourceLocation, const Token &, const MacroDefinition &) override {
    noteTest();
  }

  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    const auto [File, Offset] =
        PP.getSourceManager().getDecomposedSpellingLoc(Where);
    const StringRef Line =
        PP.getSourceManager().getBufferData(File).substr(Offset);
    State.SawConfiguration |=
        Line.take_until([](char C) { return C == '\n'; }).contains("pack");
  }

private:
  void noteTest() { State.SawOwnCode |= State.SawOtherLibrary; }

  void note(const Token &Name, bool MayConfigure) {
    const StringRef File =
        PP.getSourceManager().getFilename(Name.getLocation());
    if (File.empty() || File == DeferredMacrosPath)
      return;
    State.SawOwnCode = true;
    State.SawConfiguration |=
        MayConfigure &&
        configuresLibraries(Name.getIdentifierInfo()->getName());
  }

  Preprocessor &PP;
  Scan &State;
};

class ScanAction : public PreprocessorFrontendAction {
public:
  explicit ScanAction(Scan &State) : State(State) {}

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.addPPCallbacks(std::make_unique<Directives>(PP, State));
    PP.SetMacroExpansionOnlyInDirectives();
    PP.EnterMainSourceFile();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eof) && !State.SawConfiguration;
         PP.Lex(Next)) {
      State.SawOwnCode = true;
      State.OpenBraces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    }
  }

private:
  Scan &State;
};

} // namespace

template <typename Range> static std::string includesOf(const Range &Names) {
  std::string Text;
  for (const std::string &Name : Names)
    Text += "#include <" + Name + ">\n";
  return Text;
}

/// PyTorch's large headers, which most files of an extension have in common.
static std::vector<std::string> torchLayersOf(ArrayRef<std::string> Included) {
  auto Has = [&](ArrayRef<StringRef> Names) {
    return llvm::any_of(Names, [&](StringRef Name) {
      return llvm::is_contained(Included, Name);
    });
  };
  const bool HasBindings = Has({"torch/extension.h"}),
             HasAll = HasBindings || Has({"torch/all.h", "torch/torch.h"});
  std::vector<std::string> Layers;
  if (HasAll || Has({"ATen/ATen.h", "torch/types.h", "torch/script.h"}))
    Layers.emplace_back("#include <ATen/ATen.h>\n");
  if (HasAll)
    Layers.emplace_back(HasBindings ? "#include <torch/extension.h>\n"
                                    : "#include <torch/all.h>\n");
  return Layers;
}

/// Nearly all that Thrust's algorithms and containers read, they all read, and
/// likewise the streams. Files that name different ones can share that part.
static std::string commonLayerOf(const Scan &State) {
  constexpr llvm::StringLiteral Heavy[] = {
      "binary_search", "copy",        "count",         "device_vector",
      "extrema",       "fill",        "find",          "for_each",
      "gather",        "host_vector", "inner_product", "partition",
      "reduce",        "remove",      "scan",          "scatter",
      "sequence",      "sort",        "transform",     "transform_reduce",
      "unique"};
  if (llvm::any_of(State.ToolkitHeaders, [&](StringRef Name) {
        return Name.consume_front("thrust/") && Name.consume_back(".h") &&
               llvm::is_contained(Heavy, Name);
      }))
    return "#include <thrust/device_vector.h>\n";
  const bool HasStreams = llvm::any_of(
      std::array{"iostream", "fstream", "sstream"},
      [&](const char *Name) { return State.CxxHeaders.count(Name); });
  return HasStreams ? "#include <istream>\n" : "";
}

std::vector<std::string> libraryLayersOf(const Unit &Work,
                                         RewritingFileSystem &Files) {
  IgnoringDiagConsumer Silence;
  auto Invocation = invocationFor(Work, Files, Silence);
  if (!Invocation)
    return {};
  // In place of the prelude, the macros of it that programs test most.
  PreprocessorOptions &Options = Invocation->getPreprocessorOpts();
  llvm::erase(Options.Includes, preludeHeader(Work.Cuda));
  const std::string Version = std::to_string(
      Work.Cuda.isStandIn() ? 13000
                            : Work.Cuda.Major * 1000 + Work.Cuda.Minor * 10);
  Options.addMacroDef("__CUDACC__");
  Options.addMacroDef("CUDA_VERSION=" + Version);
  Options.addMacroDef("CUDART_VERSION=" + Version);

  Scan State{cudaHeaderFolders(Work.Cuda)};
  ScanAction Action(State);
  execute(std::move(Invocation), Action, Files, Silence);
  std::vector Layers = torchLayersOf(State.TorchHeaders);
  // Another library may depend on what comes before it.
  if (State.SawOtherLibrary || !State.TorchHeaders.empty())
    Layers.push_back(includesOf(State.Headers));
  else
    Layers = {commonLayerOf(State), includesOf(State.ToolkitHeaders),
              includesOf(State.CxxHeaders)};
  llvm::erase(Layers, "");
  return Layers;
}

void includeFirst(ArrayRef<std::string> Layers, PreprocessorOptions &Options) {
  if (Layers.empty())
    return;
  const std::string Path = "/library-headers";
  Options.addRemappedFile(
      Path, llvm::MemoryBuffer::getMemBufferCopy(
                "#pragma clang system_header\n" + llvm::join(Layers, ""))
                .release());
  const bool HasMacros =
      llvm::is_contained(Options.Includes, DeferredMacrosPath);
  Options.Includes.insert(Options.Includes.begin() + 1 + HasMacros, Path);
}

} // namespace cudalint
