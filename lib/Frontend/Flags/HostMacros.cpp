//===- HostMacros.cpp - The macros that the host compiler's flags define --===//

#include "Frontend/Flags/HostMacros.h"
#include "clang/Basic/MacroBuilder.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include <map>
#include <mutex>
#include <set>

using namespace llvm;
using namespace clang::options;

namespace cudalint {

using Words = std::vector<std::string>;

namespace {

/// A flag that changes macros, unless a later one takes it back.
struct Switch {
  ID On, Off;
  StringLiteral Macros;
};

} // namespace

static constexpr Switch Switches[] = {
    {OPT_fopenmp, OPT_fno_openmp, "-D_OPENMP=201511"},
    {OPT_fopenmp_EQ, OPT_fno_openmp, "-D_OPENMP=201511"},
    {OPT_fopenacc, OPT_INVALID, "-D_OPENACC=201711"},
    {OPT_ffast_math, OPT_fno_fast_math, "-D__FAST_MATH__"},
    {OPT_Ofast, OPT_O_Group, "-D__FAST_MATH__"},
    {OPT_fno_exceptions, OPT_fexceptions, "-U__EXCEPTIONS -U__cpp_exceptions"},
    {OPT_fno_rtti, OPT_frtti, "-U__GXX_RTTI -U__cpp_rtti"},
    {OPT_fPIC, OPT_fno_PIC, "-D__PIC__=2 -D__pic__=2"},
    {OPT_fpic, OPT_fno_pic, "-D__PIC__=1 -D__pic__=1"},
    {OPT_fstack_protector, OPT_fno_stack_protector, "-D__SSP__=1"},
    {OPT_fstack_protector_all, OPT_fno_stack_protector, "-D__SSP_ALL__=2"},
    {OPT_fstack_protector_strong, OPT_fno_stack_protector,
     "-D__SSP_STRONG__=3"},
};

/// The macros of this machine's kind of CPU, with flags such as -march=native
/// or -mno-sse4.2; nothing if Clang refuses those.
static std::optional<std::set<std::string>> cpuMacros(const Words &Flags) {
  std::vector<const char *> Command = {"clang++", "-fsyntax-only", "-xc++",
                                       "-"};
  for (const std::string &Flag : Flags)
    Command.push_back(Flag.c_str());
  clang::DiagnosticOptions Options;
  clang::CreateInvocationOptions How;
  How.Diags = makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), Options, new clang::IgnoringDiagConsumer);
  // The driver need not look for a C++ library.
  How.VFS = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  const auto Invocation = clang::createInvocation(Command, How);
  if (!Invocation)
    return std::nullopt;
  const IntrusiveRefCntPtr<clang::TargetInfo> Target =
      clang::TargetInfo::CreateTargetInfo(*How.Diags,
                                          Invocation->getTargetOpts());
  if (!Target)
    return std::nullopt;
  std::string Text;
  raw_string_ostream OS(Text);
  clang::MacroBuilder Builder(OS);
  Target->getTargetDefines(Invocation->getLangOpts(), Builder);
  std::set<std::string> Macros;
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front("#define "))
      Macros.insert(
          (Line.split(' ').first + "=" + Line.split(' ').second).str());
  return Macros;
}

static Words cpuMacroFlags(Words Flags) {
  static const auto Plain = cpuMacros({});
  // A build for another kind of machine, or a CPU that only GCC knows.
  erase_if(Flags, [](const std::string &Flag) { return !cpuMacros({Flag}); });
  const auto Chosen = cpuMacros(Flags);
  if (!Plain || !Chosen)
    return {};
  Words Result;
  for (const StringRef Macro : *Plain)
    if (!Chosen->count(Macro.str()))
      Result.push_back(("-U" + Macro.split('=').first).str());
  for (const std::string &Macro : *Chosen)
    if (!Plain->count(Macro))
      Result.push_back("-D" + Macro);
  return Result;
}

static void addCpuMacros(const opt::ArgList &Command, Words &Result) {
  Words Flags;
  for (const opt::Arg *Flag :
       Command.filtered(OPT_march_EQ, OPT_mcpu_EQ, OPT_m_x86_Features_Group))
    Flags.push_back(Flag->getAsString(Command));
  if (Flags.empty())
    return;
  // A database repeats a few sets of flags thousands of times.
  static std::mutex Lock;
  static std::map<Words, Words> Known;
  const std::scoped_lock Guard(Lock);
  const auto [Entry, IsNew] = Known.try_emplace(Flags);
  if (IsNew)
    Entry->second = cpuMacroFlags(Flags);
  append_range(Result, Entry->second);
}

static void addOptimizationMacros(const opt::ArgList &Command, Words &Result) {
  const opt::Arg *Last = Command.getLastArg(OPT_O_Group);
  if (!Last || Last->getOption().matches(OPT_O0))
    return;
  Result.emplace_back("-D__OPTIMIZE__");
  if (Last->containsValue("s") || Last->containsValue("z"))
    Result.emplace_back("-D__OPTIMIZE_SIZE__");
}

static void addSanitizerMacros(const opt::ArgList &Command, Words &Result) {
  for (const StringRef Name : {"address", "thread"})
    for (const opt::Arg *Flag :
         Command.filtered_reverse(OPT_fsanitize_EQ, OPT_fno_sanitize_EQ))
      if (Flag->containsValue(Name) || Flag->containsValue("all")) {
        if (Flag->getOption().matches(OPT_fsanitize_EQ))
          Result.push_back("-D__SANITIZE_" + Name.upper() + "__");
        break;
      }
}

Words hostMacrosOf(const opt::ArgList &Command) {
  Words Result;
  for (const Switch &Row : Switches)
    if (const opt::Arg *Last = Row.Off == OPT_INVALID
                                   ? Command.getLastArg(Row.On)
                                   : Command.getLastArg(Row.On, Row.Off);
        Last && Last->getOption().matches(Row.On))
      for (const StringRef Macro : split(Row.Macros, ' '))
        Result.push_back(Macro.str());
  addOptimizationMacros(Command, Result);
  addSanitizerMacros(Command, Result);
  addCpuMacros(Command, Result);
  return Result;
}

} // namespace cudalint
