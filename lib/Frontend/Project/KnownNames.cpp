//===- KnownNames.cpp - Tells our checks and options from typos -----------===//

#include "Frontend/Project/KnownNames.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace clang::tidy;

namespace cudalint {

/// The most edits by which a name is taken for ours, and by which it gets ours
/// as a hint.
static constexpr unsigned TypoDistance = 2, HintDistance = 5;

/// Their checks are not linked in, but a shared configuration names them.
static constexpr StringLiteral OtherModules[] = {
    "abseil",      "altera",      "android",
    "boost",       "bugprone",    "cert",
    "clang",       "concurrency", "cppcoreguidelines",
    "custom",      "darwin",      "fuchsia",
    "google",      "hicpp",       "linuxkernel",
    "llvm",        "llvmlibc",    "misc",
    "modernize",   "mpi",         "objc",
    "openmp",      "performance", "portability",
    "readability", "zircon"};

SmallVector<StringRef> splitGlobs(StringRef Globs) {
  SmallVector<StringRef> Result;
  SplitString(Globs, Result, ", \t\r\n");
  return Result;
}

std::vector<std::string> enabledChecks(StringRef Globs) {
  ClangTidyCheckFactories Factories;
  for (const auto &Module : ClangTidyModuleRegistry::entries())
    Module.instantiate()->addCheckFactories(Factories);
  GlobList Filter(Globs);
  std::vector<std::string> Names;
  for (const auto &Factory : Factories)
    if (Filter.contains(Factory.getKey()))
      Names.push_back(Factory.getKey().str());
  sort(Names);
  return Names;
}

/// Each option that a check stores, as "CHECK.OPTION" and as "OPTION".
static ArrayRef<std::string> knownOptions() {
  static const std::vector<std::string> Known = [] {
    ClangTidyOptions All = ClangTidyOptions::getDefaults();
    All.Checks = "cuda-*";
    std::vector<std::string> Keys;
    for (const auto &Option :
         getCheckOptions(All, /*AllowEnablingAnalyzerAlphaCheckers=*/false,
                         /*ExperimentalCustomChecks=*/false))
      Keys.insert(Keys.end(), {Option.getKey().str(),
                               Option.getKey().split('.').second.str()});
    sort(Keys);
    Keys.erase(unique(Keys), Keys.end());
    return Keys;
  }();
  return Known;
}

/// The known name that is nearest to Name; empty if none is within Distance.
static StringRef nearest(StringRef Name, ArrayRef<std::string> Known,
                         unsigned Distance) {
  StringRef Best;
  for (const StringRef Each : Known)
    if (const unsigned Edits = Each.edit_distance_insensitive(Name);
        Edits <= Distance) {
      Best = Each;
      if (!Edits)
        break;
      Distance = Edits - 1;
    }
  return Best;
}

static bool isOfOtherModule(StringRef Name) {
  return is_contained(OtherModules, Name.split('-').first.rtrim('*'));
}

bool isOurGlob(StringRef Glob) {
  Glob = Glob.ltrim('-');
  if (Glob.starts_with_insensitive("cuda"))
    return true;
  static const std::vector<std::string> Known = enabledChecks("*");
  return !isOfOtherModule(Glob) && !nearest(Glob, Known, TypoDistance).empty();
}

/// Whether Name is one of our options, with a typo, cut short or drawn out.
static StringRef optionLike(StringRef Name) {
  constexpr size_t ShortestStart = 6;
  for (const StringRef Each : knownOptions())
    if (!Each.contains('.') && Name.size() >= ShortestStart &&
        (Each.starts_with_insensitive(Name) ||
         Name.starts_with_insensitive(Each)))
      return Each;
  return nearest(Name, knownOptions(), TypoDistance);
}

bool isOurOption(StringRef Key) {
  auto [Check, Name] = Key.rsplit('.');
  if (!Key.contains('.'))
    return !optionLike(Key).empty();
  // Checks of many modules have a StrictMode.
  return isOurGlob(Check) || (Name != "StrictMode" && !isOfOtherModule(Check) &&
                              is_contained(knownOptions(), Name));
}

Error validateChecks(StringRef Globs) {
  for (StringRef Glob : splitGlobs(Globs)) {
    Glob.consume_front("-");
    if (isOfOtherModule(Glob) || !enabledChecks(Glob).empty())
      continue;
    const std::string Hint =
        nearest(Glob, enabledChecks("*"), HintDistance).str();
    return createStringError("unknown check '" + Glob + "'; " +
                             (Hint.empty()
                                  ? "--list-checks --checks='*' names all"
                                  : "did you mean '" + Hint + "'?"));
  }
  return Error::success();
}

Error validateOption(StringRef Key) {
  if (is_contained(knownOptions(), Key))
    return Error::success();
  StringRef Hint = nearest(Key, knownOptions(), HintDistance);
  if (Hint.empty())
    Hint = optionLike(Key.substr(Key.rfind('.') + 1));
  return createStringError("unknown option '" + Key + "'; " +
                           (Hint.empty()
                                ? "--explain CHECK lists a check's"
                                : "did you mean '" + Hint.str() + "'?"));
}

} // namespace cudalint
