//===- BuildFlags.cpp - What a compile command means for the parse --------===//

#include "Frontend/Flags/BuildFlags.h"
#include "Frontend/Flags/HostMacros.h"
#include "Frontend/Flags/NvccCommand.h"
#include "Frontend/Flags/Toolkit.h"
#include "Support/FileNames.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace clang::options;

namespace cudalint {
namespace {

/// An option of Clang that is kept, and the flag that its value is joined to.
struct KeptOption {
  ID Option;
  StringRef Flag;
  bool IsPath = false;
};

} // namespace

static constexpr KeptOption KeptOptions[] = {
    {OPT_D, "-D"},
    {OPT_U, "-U"},
    {OPT_I, "-I", true},
    {OPT_iquote, "-iquote", true},
    {OPT_isystem, "-isystem", true},
    {OPT_idirafter, "-idirafter", true},
    {OPT__sysroot_EQ, "--sysroot=", true},
    {OPT_gcc_toolchain, "--gcc-toolchain=", true},
    {OPT_gcc_install_dir_EQ, "--gcc-install-dir=", true},
    {OPT_stdlib_EQ, "-stdlib="},
    {OPT_nostdincxx, "-nostdinc++"},
    {OPT_pthread, "-pthread"},
    {OPT_fms_extensions, "-fms-extensions"},
    {OPT_fsigned_char, "-fsigned-char"},
    {OPT_funsigned_char, "-funsigned-char"},
    {OPT_fshort_wchar, "-fshort-wchar"},
    {OPT_fshort_enums, "-fshort-enums"},
    {OPT_fchar8__t, "-fchar8_t"},
    {OPT_fno_char8__t, "-fno-char8_t"},
    {OPT_ftemplate_depth_EQ, "-ftemplate-depth="},
    {OPT_fconstexpr_depth_EQ, "-fconstexpr-depth="},
    {OPT_fconstexpr_steps_EQ, "-fconstexpr-steps="},
    {OPT_fbracket_depth_EQ, "-fbracket-depth="},
};

static constexpr StringLiteral Launchers[] = {"ccache", "sccache",    "distcc",
                                              "icecc",  "buildcache", "env"};

void BuildFlags::append(const BuildFlags &Later) {
  append_range(Arguments, Later.Arguments);
  append_range(Unknown, Later.Unknown);
  for (const std::string &Target : Later.Targets)
    if (!is_contained(Targets, Target))
      Targets.push_back(Target);
  if (!Later.ToolkitRoot.empty())
    ToolkitRoot = Later.ToolkitRoot;
  IsCuda |= Later.IsCuda;
}

/// Adds each architecture in a text like "arch=compute_80,code=[sm_80,sm_86]".
static void addTargets(StringRef Text, BuildFlags &Flags) {
  static const Regex Architecture("(sm|compute|lto)_([0-9]+[af]?)");
  SmallVector<StringRef, 3> Match;
  while (Architecture.match(Text, &Match)) {
    std::string Target = ("sm_" + Match[2]).str();
    if (!is_contained(Flags.Targets, Target))
      Flags.Targets.push_back(Target);
    Text = Text.substr(Match[0].end() - Text.begin());
  }
}

static void addStandard(StringRef Standard, BuildFlags &Flags) {
  if (!Standard.contains("++"))
    return;
  // Clang's CUDA headers need C++11.
  bool IsTooOld = Standard.ends_with("++98") || Standard.ends_with("++03");
  Flags.Arguments.push_back(IsTooOld ? "-std=gnu++11"
                                     : ("-std=" + Standard).str());
}

static void addKept(const KeptOption &Kept, StringRef Value, StringRef Folder,
                    BuildFlags &Flags) {
  std::string Text = Kept.IsPath ? fullPath(Value, Folder) : Value.str();
  // The headers of two toolkits must not mix: the parse adds those of one.
  if (Kept.IsPath && holdsToolkitHeaders(Text))
    return;
  if (!Text.empty() || !is_contained({OPT_D, OPT_U}, Kept.Option))
    Flags.Arguments.push_back(Kept.Flag.str() + Text);
}

static void addOption(const opt::Arg &Arg, StringRef Folder,
                      BuildFlags &Flags) {
  StringRef Value = Arg.getNumValues() ? Arg.getValue() : "";
  for (const KeptOption &Kept : KeptOptions)
    if (Arg.getOption().matches(Kept.Option))
      return addKept(Kept, Value, Folder, Flags);

  switch (Arg.getOption().getID()) {
  case OPT_include:
  case OPT_imacros: {
    // A file that is not in the working folder is on the include path.
    std::string Path = fullPath(Value, Folder);
    Flags.Arguments.push_back(
        (Arg.getOption().matches(OPT_include) ? "--include=" : "--imacros=") +
        (sys::fs::exists(Path) ? Path : Value.str()));
    break;
  }
  case OPT_std_EQ:
    addStandard(Value, Flags);
    break;
  case OPT_offload_arch_EQ:
    for (StringRef Each : Arg.getValues())
      addTargets(Each, Flags);
    break;
  case OPT_cuda_path_EQ:
    Flags.ToolkitRoot = fullPath(Value, Folder);
    break;
  case OPT_x:
    Flags.IsCuda = Value == "cuda";
    break;
  case OPT_fgpu_rdc:
    Flags.Arguments.emplace_back("-D__CUDACC_RDC__");
    break;
  case OPT_fgpu_default_stream_EQ:
    if (Value == "per-thread")
      Flags.Arguments.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    break;
  case OPT_UNKNOWN:
    Flags.Unknown.push_back(Value.str());
    break;
  default:
    break;
  }
}

/// The words with those of "-Wp,-DA,-DB" and "-Xpreprocessor -DA" laid open.
static std::vector<std::string>
openPreprocessorFlags(ArrayRef<std::string> Words) {
  std::vector<std::string> Opened;
  for (StringRef Word : Words) {
    if (Word.consume_front("-Wp,"))
      for (const StringRef Part : split(Word, ','))
        Opened.push_back(Part.str());
    else if (Word != "-Xpreprocessor")
      Opened.push_back(Word.str());
  }
  return Opened;
}

static Expected<BuildFlags> readClangFlags(ArrayRef<std::string> Given,
                                           StringRef Folder, bool IsCuda) {
  const std::vector<std::string> Words = openPreprocessorFlags(Given);
  std::vector<const char *> Pointers;
  Pointers.reserve(Words.size());
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  unsigned MissingAt = 0, MissingCount = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Pointers, MissingAt, MissingCount, opt::Visibility(ClangOption));
  if (MissingCount)
    return createStringError("compiler flag '" + Words[MissingAt] +
                             "' needs a value");
  BuildFlags Flags;
  Flags.IsCuda = IsCuda;
  Flags.Arguments = hostMacrosOf(Parsed);
  for (const opt::Arg *Arg : Parsed)
    addOption(*Arg, Folder, Flags);
  return Flags;
}

static Expected<BuildFlags> readNvccFlags(ArrayRef<std::string> Words,
                                          StringRef Folder, bool IsCuda) {
  auto Translated = translateNvccFlags(Words, Folder);
  if (!Translated)
    return Translated.takeError();
  return readClangFlags(*Translated, Folder, IsCuda);
}

/// The words for nvcc that Kokkos's nvcc_wrapper makes of its own. It compiles
/// every C++ source as CUDA, whatever -x says.
static std::vector<std::string> unwrapped(ArrayRef<std::string> Words,
                                          StringRef File) {
  static constexpr StringLiteral Own[] = {
      "--host-only", "--replace-pragma-ident", "--remove-duplicate-link-files"};
  static constexpr StringLiteral Sources[] = {".cpp", ".cxx", ".cc",
                                              ".C",   ".c++", ".cu"};
  std::vector<std::string> Result;
  for (const StringRef Word : Words)
    // nvcc would split a definition at its commas.
    if (Word.starts_with("-D") && !Word.contains("\\,"))
      Result.push_back(join(split(Word, ','), "\\,"));
    else if (!is_contained(Own, Word))
      Result.push_back(Word.str());
  if (!is_contained(Words, "--host-only") &&
      is_contained(Sources, sys::path::extension(File)))
    Result.emplace_back("-x=cu");
  return Result;
}

Expected<BuildFlags> readFlags(ArrayRef<std::string> Flags, StringRef Folder) {
  return readNvccFlags(Flags, Folder, /*IsCuda=*/false);
}

Expected<BuildFlags> readCommand(ArrayRef<std::string> Command, StringRef File,
                                 StringRef Folder) {
  Command = Command.drop_while([](StringRef Word) {
    bool SetsVariable = Word.split('/').first.contains('=');
    return SetsVariable || is_contained(Launchers, sys::path::stem(Word));
  });
  if (Command.empty())
    return createStringError("the command names no compiler");
  StringRef Compiler = Command.front();
  if (sys::path::filename(Compiler).starts_with("nvcc_wrapper"))
    return readNvccFlags(unwrapped(Command.drop_front(), File), Folder,
                         /*IsCuda=*/false);

  if (!sys::path::filename(Compiler).contains("nvcc")) {
    auto Words = expandResponseFiles(Command.drop_front(), Folder);
    if (!Words)
      return Words.takeError();
    // Bear also records nvcc's own calls of the host's preprocessor.
    bool IsCuda = isCudaSource(File) && !is_contained(*Words, "-E");
    return readClangFlags(*Words, Folder, IsCuda);
  }
  auto Flags = readNvccFlags(Command.drop_front(), Folder, isCudaSource(File));
  if (Flags && Compiler.contains('/'))
    Flags->ToolkitRoot =
        folderOf(folderOf(realPath(fullPath(Compiler, Folder))));
  return Flags;
}

} // namespace cudalint
