//===- ReportFlags.cpp - The options that choose the reports --------------===//

#include "ReportFlags.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

ReportFlags::ReportFlags(cl::OptionCategory &Category)
    : Explain("explain", cl::value_desc("check"), cl::cat(Category),
              cl::desc("Print the page of a check")),
      Merge("merge", cl::cat(Category),
            cl::desc("Take the paths as JSON reports, and merge them")),
      Format(
          "format", cl::cat(Category), cl::desc("The form of the report"),
          cl::init(ReportFormat::Text),
          cl::values(
              clEnumValN(ReportFormat::Text, "text", "As clang-tidy (default)"),
              clEnumValN(ReportFormat::Json, "json", "For scripts and --merge"),
              clEnumValN(ReportFormat::Sarif, "sarif", "SARIF 2.1.0"),
              clEnumValN(ReportFormat::Github, "github",
                         "GitHub Actions annotations"),
              clEnumValN(ReportFormat::Gitlab, "gitlab", "GitLab Code Quality"),
              clEnumValN(ReportFormat::Html, "html",
                         "One self-contained page"))),
      Output("output", cl::value_desc("file"), cl::cat(Category),
             cl::desc("Write the report here, not to standard output")),
      ReadBaseline("baseline", cl::value_desc("file"), cl::cat(Category),
                   cl::desc("Report only findings that are not in this file")),
      WriteBaseline("write-baseline", cl::value_desc("file"), cl::cat(Category),
                    cl::desc("Accept today's findings into this file")),
      ExportFixes("export-fixes", cl::value_desc("file"), cl::cat(Category),
                  cl::desc("Write YAML for clang-apply-replacements")),
      Diff("diff", cl::cat(Category), cl::desc("Show what --fix would do")),
      Launches("launches", cl::cat(Category),
               cl::desc("Show each launch, and the largest input it takes")) {}

static bool isSource(StringRef Path) {
  return isCudaSource(Path) || isCudaHeader(Path) ||
         is_contained(
             {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"},
             sys::path::extension(Path).lower());
}

static Error checkWritable(const cl::opt<std::string> &Flag) {
  std::string Path = fullPath(Flag);
  auto Refuse = [&](StringRef Why) {
    return createStringError("--" + Flag.ArgStr + ": cannot write '" + Flag +
                             "': " + Why);
  };
  if (sys::fs::is_directory(Path))
    return Refuse("it is a folder");
  if (!sys::fs::is_directory(folderOf(Path)))
    return Refuse("its folder does not exist");
  // As in "--write-baseline *.cu", where the file's name was forgotten.
  if (isSource(Path) && sys::fs::exists(Path))
    return Refuse("it is a source file");
  return Error::success();
}

Error ReportFlags::checkFiles() const {
  for (const auto *Flag :
       {&ReadBaseline, &WriteBaseline, &ExportFixes, &Output})
    if (Flag->getNumOccurrences() && Flag->empty())
      return createStringError("--" + Flag->ArgStr + " needs a file");

  StringMap<StringRef> Uses;
  if (!ReadBaseline.empty())
    Uses[realPath(fullPath(ReadBaseline))] = ReadBaseline.ArgStr;
  for (const auto *Flag : {&WriteBaseline, &ExportFixes, &Output}) {
    if (Flag->empty() || *Flag == "-")
      continue;
    if (Error Failure = checkWritable(*Flag))
      return Failure;
    auto [Use, IsNew] =
        Uses.try_emplace(realPath(fullPath(*Flag)), Flag->ArgStr);
    if (!IsNew && Flag != &WriteBaseline)
      return createStringError("--" + Use->second + " and --" + Flag->ArgStr +
                               " name the same file");
  }
  return Error::success();
}

Expected<ReportSettings> ReportFlags::read(bool Fix) const {
  if (Diff && Fix)
    return createStringError("give either --diff or --fix");
  if (Diff && Format != ReportFormat::Text)
    return createStringError("give either --diff or --format");
  if (WriteBaseline == "-")
    return createStringError("--write-baseline needs a file");
  if (Error Failure = checkFiles())
    return Failure;

  ReportSettings Settings;
  Settings.Format = Diff ? ReportFormat::Diff : Format;
  Settings.Output = Output.empty() ? "-" : Output.getValue();
  Settings.WriteBaseline = WriteBaseline;
  Settings.ExportFixes = ExportFixes;
  Settings.Launches = Launches;
  if (!ReadBaseline.empty())
    if (Error Failure = Baseline::read(ReadBaseline, workingDirectory())
                            .moveInto(Settings.Accepted))
      return Failure;
  return Settings;
}

} // namespace cudalint
