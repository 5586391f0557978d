//===- Sarif.cpp - A report as SARIF 2.1.0 --------------------------------===//

#include "Report/Sarif.h"
#include "Report/CheckPages.h"
#include "Report/Fingerprint.h"
#include "Report/Fixes.h"
#include "Report/Omissions.h"
#include "Report/Text.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cudalint {

constexpr StringLiteral RootName = "%SRCROOT%";

static std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

/// Braces would be placeholders (section 3.11.5 of the standard), and "[a](b)"
/// would be a link (3.11.6).
static Object message(StringRef Text) {
  bool LooksLikeLink = Text.contains("](");
  std::string Escaped;
  for (char C : validUtf8(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (LooksLikeLink && StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", Escaped}};
}

static Object rule(StringRef Check) {
  Object Rule{{"id", validUtf8(Check)}};
  if (Expected<const CheckPage &> Page = findCheckPage(Check)) {
    Rule["shortDescription"] = message(Page->Summary);
    Rule["fullDescription"] = message(Page->Summary);
    Rule["help"] =
        Object{{"text", Page->Markdown}, {"markdown", Page->Markdown}};
  } else {
    consumeError(Page.takeError());
    Rule["shortDescription"] = message("A diagnostic of Clang or clang-tidy.");
  }
  return Rule;
}

namespace {

class SarifBuilder {
public:
  SarifBuilder(const Report &R, StringRef Root) : R(R), Root(Root) {
    for (const CheckPage &Page : checkPages())
      ruleIndex(Page.Name);
  }

  Object run() {
    Array Results;
    for (auto [F, Hash] : zip(R.Findings, fingerprints(R.Findings, Root)))
      Results.push_back(result(F, Hash));
    Object Driver{{"name", "cuda-lint"},
                  {"version", CUDA_LINT_VERSION},
                  {"rules", std::move(Rules)}};
    Object Base{{"uri", uriOf(Root.rtrim('/').str() + "/")}};
    return Object{{"tool", Object{{"driver", std::move(Driver)}}},
                  {"columnKind", "utf16CodeUnits"},
                  {"newlineSequences", Array{"\r\n", "\n", "\r"}},
                  {"originalUriBaseIds", Object{{RootName, std::move(Base)}}},
                  {"invocations", Array{invocation()}},
                  {"results", std::move(Results)}};
  }

private:
  size_t ruleIndex(StringRef Check) {
    auto [Entry, IsNew] = RuleIndices.try_emplace(Check, Rules.size());
    if (IsNew)
      Rules.push_back(rule(Check));
    return Entry->second;
  }

  Object artifact(StringRef File) const {
    std::string Path = relativePath(File, Root);
    Object Artifact{{"uri", uriOf(Path)}};
    if (!StringRef(Path).starts_with("/"))
      Artifact["uriBaseId"] = RootName;
    return Artifact;
  }

  Object location(const FilePlace &Where) {
    Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where.Line != 0)
      Physical["region"] =
          Object{{"startLine", Where.Line},
                 {"startColumn", Files.characterColumn(Where)}};
    return Object{{"physicalLocation", std::move(Physical)}};
  }

  /// GitHub rejects a log in which one result has no place. An error in a
  /// command has none of its own, and goes to the first unit that failed.
  FilePlace placeOf(const Finding &F) const {
    if (!F.Message.Where.File.empty())
      return F.Message.Where;
    const auto Failed = find_if(
        R.Units, [](const UnitStatus &Unit) { return !Unit.Failure.empty(); });
    if (R.Units.empty())
      return {".", 1, 1};
    return {(Failed == R.Units.end() ? R.Units.front() : *Failed).File, 1, 1};
  }

  /// The members that a result and a notification share.
  Object notice(const Finding &F) {
    return Object{{"level", severityName(F.Level)},
                  {"message", message(F.Message.Text)},
                  {"locations", Array{location(placeOf(F))}}};
  }

  Object replacement(const Edit &E, const SourceText &Source) {
    Position Begin = Source.position(E.Offset);
    Position End = Source.position(E.Offset + E.Length);
    auto Column = [&](Position P) {
      return Files.characterColumn({E.File, P.Line, P.Column});
    };
    return Object{{"deletedRegion", Object{{"startLine", Begin.Line},
                                           {"startColumn", Column(Begin)},
                                           {"endLine", End.Line},
                                           {"endColumn", Column(End)}}},
                  {"insertedContent", Object{{"text", E.Text}}}};
  }

  /// Empty where the fix cannot be told exactly.
  Array changes(const Finding &F) {
    Array Changes;
    for (const auto &[File, Change] : planFixes(F, Files).Changes) {
      Array Replacements;
      for (const Edit &E : Change.Edits) {
        if (!json::isUTF8(E.Text))
          return {};
        Replacements.push_back(replacement(E, *Change.Source));
      }
      Changes.push_back(Object{{"artifactLocation", artifact(File)},
                               {"replacements", std::move(Replacements)}});
    }
    return Changes;
  }

  Object result(const Finding &F, const std::string &Hash) {
    Object Result = notice(F);
    Result["ruleId"] = validUtf8(F.Check);
    Result["ruleIndex"] = ruleIndex(F.Check);
    Result["partialFingerprints"] = Object{{"cudaLint/v1", Hash}};
    Array Related;
    for (const Remark &Note : F.Notes) {
      Object Place =
          location(Note.Where.File.empty() ? placeOf(F) : Note.Where);
      Place["id"] = Related.size() + 1;
      Place["message"] = message(Note.Text);
      Related.push_back(std::move(Place));
    }
    if (!Related.empty())
      Result["relatedLocations"] = std::move(Related);
    if (Array Changes = changes(F); !Changes.empty())
      Result["fixes"] = Array{Object{{"artifactChanges", std::move(Changes)}}};
    return Result;
  }

  Object invocation() {
    Array Notices;
    for (const Finding &F : failuresAsFindings(R))
      Notices.push_back(notice(F));
    bool Succeeded = Notices.empty();
    for (const Omission &Each : omissionsOf(R))
      Notices.push_back(Object{{"level", "warning"},
                               {"descriptor", Object{{"id", Each.id()}}},
                               {"message", message(Each.Text)},
                               {"locations", Array{location({Each.File})}}});
    return Object{{"executionSuccessful", Succeeded},
                  {"toolExecutionNotifications", std::move(Notices)}};
  }

  const Report &R;
  StringRef Root;
  Sources Files;
  Array Rules;
  StringMap<size_t> RuleIndices;
};

} // namespace

void writeSarif(raw_ostream &OS, const Report &R, StringRef Root) {
  json::Value Log =
      Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                         "errata01/os/schemas/sarif-schema-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Array{SarifBuilder(R, Root).run()}}};
  OS << formatv("{0:2}\n", Log);
}

} // namespace cudalint
