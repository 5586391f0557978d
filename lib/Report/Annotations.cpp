//===- Annotations.cpp - Findings for GitHub and GitLab -------------------===//

#include "Report/Annotations.h"
#include "Report/Fingerprint.h"
#include "Report/Omissions.h"
#include "Report/Text.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cudalint {

/// Failures come first, since GitHub shows only the first few annotations.
static std::vector<Finding> annotations(const Report &R) {
  std::vector<Finding> All = failuresAsFindings(R);
  append_range(All, R.Findings);
  return All;
}

/// The runner decodes these characters, and no others.
constexpr StringLiteral InMessage = "%\r\n", InProperty = "%\r\n:,";

static std::string escape(StringRef Text, StringRef Special) {
  std::string Escaped;
  for (char C : Text)
    Escaped +=
        Special.contains(C) ? "%" + toHex(StringRef(&C, 1)) : std::string(1, C);
  return Escaped;
}

static std::string withNotes(const Finding &F, StringRef Root) {
  std::string Text = printable(F.Message.Text);
  for (const Remark &Note : F.Notes) {
    std::string Place = placeText(Note.Where, Root);
    Text += "\n" + printable(Place + (Place.empty() ? "" : ": ") +
                             "note: " + Note.Text);
  }
  return Text;
}

void writeGithub(raw_ostream &OS, const Report &R, StringRef Root) {
  Sources Files;
  for (const Finding &F : annotations(R)) {
    const FilePlace &Where = F.Message.Where;
    OS << "::" << severityName(F.Level) << ' ';
    if (!Where.File.empty())
      OS << "file="
         << printable(escape(relativePath(Where.File, Root), InProperty))
         << ',';
    if (Where.Line != 0)
      OS << "line=" << Where.Line << ",col=" << Files.characterColumn(Where)
         << ',';
    OS << "title=" << escape(printable(F.Check), InProperty)
       << "::" << escape(withNotes(F, Root), InMessage) << '\n';
  }
  for (const Omission &Each : firstOmissions(R)) {
    // The job's log shows the message alone, so that names the file too.
    const std::string File = relativePath(Each.File, Root);
    OS << "::notice file=" << printable(escape(File, InProperty))
       << ",title=" << Each.id()
       << "::" << escape(printable(File + ": " + Each.Text), InMessage) << '\n';
  }
}

void writeGitlab(raw_ostream &OS, const Report &R, StringRef Root) {
  std::vector<Finding> All = annotations(R);
  const size_t Faults = All.size();
  for (const Omission &Each : firstOmissions(R))
    All.push_back({Each.id().str(), {}, {{Each.File}, 0, Each.Text}, {}, {}});
  json::Array Issues;
  for (auto [F, Hash] : zip(All, fingerprints(All, Root))) {
    // GitLab requires a path and a line.
    const FilePlace &Where = F.Message.Where;
    json::Object Location{
        {"path",
         Where.File.empty() ? "." : validUtf8(relativePath(Where.File, Root))},
        {"lines", json::Object{{"begin", std::max(Where.Line, 1U)}}}};
    Issues.push_back(json::Object{
        {"description", validUtf8(F.Message.Text)},
        {"check_name", validUtf8(F.Check)},
        {"fingerprint", Hash},
        {"severity", Issues.size() >= Faults               ? "info"
                     : F.Level == Finding::Severity::Error ? "critical"
                                                           : "major"},
        {"location", std::move(Location)}});
  }
  OS << formatv("{0:2}\n", json::Value(std::move(Issues)));
}

} // namespace cudalint
