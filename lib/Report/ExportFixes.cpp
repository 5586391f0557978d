//===- ExportFixes.cpp - Findings as YAML for clang-apply-replacements ----===//

#include "Report/ExportFixes.h"
#include "Report/Fixes.h"
#include "Support/Printable.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace cudalint;

// Clang's own YAML types would tie this library to Clang's.
namespace {

struct Message {
  std::string Text, File;
  unsigned Offset = 0;
  std::vector<Edit> Edits;
};

struct Diagnostic {
  std::string Name, Level;
  Message Main;
  std::vector<Message> Notes;
};

struct Export {
  std::string MainFile;
  std::vector<Diagnostic> Diagnostics;
};

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(Edit)
LLVM_YAML_IS_SEQUENCE_VECTOR(Message)
LLVM_YAML_IS_SEQUENCE_VECTOR(Diagnostic)

template <> struct yaml::MappingTraits<Edit> {
  static void mapping(IO &Io, Edit &E) {
    Io.mapRequired("FilePath", E.File);
    Io.mapRequired("Offset", E.Offset);
    Io.mapRequired("Length", E.Length);
    Io.mapRequired("ReplacementText", E.Text);
  }
};

template <> struct yaml::MappingTraits<Message> {
  static void mapping(IO &Io, Message &M) {
    Io.mapRequired("Message", M.Text);
    Io.mapRequired("FilePath", M.File);
    Io.mapRequired("FileOffset", M.Offset);
    Io.mapRequired("Replacements", M.Edits);
  }
};

template <> struct yaml::MappingTraits<Diagnostic> {
  static void mapping(IO &Io, Diagnostic &D) {
    Io.mapRequired("DiagnosticName", D.Name);
    Io.mapRequired("DiagnosticMessage", D.Main);
    Io.mapOptional("Notes", D.Notes);
    Io.mapRequired("Level", D.Level);
  }
};

template <> struct yaml::MappingTraits<Export> {
  static void mapping(IO &Io, Export &D) {
    Io.mapRequired("MainSourceFile", D.MainFile);
    Io.mapRequired("Diagnostics", D.Diagnostics);
  }
};

static Message messageOf(const Remark &R) {
  return {validUtf8(R.Text), validUtf8(R.Where.File), R.Offset, {}};
}

/// YAML holds only Unicode, and clang-apply-replacements counts bytes on disk.
static bool canExport(const Edit &E, Sources &Files) {
  const SourceText *Source = Files.find(E.File);
  return json::isUTF8(E.Text) && json::isUTF8(E.File) &&
         !(Source && Source->wasConverted());
}

std::vector<std::string> cudalint::exportFixes(raw_ostream &OS,
                                               ArrayRef<Finding> Findings,
                                               StringRef MainFile) {
  Sources Files;
  std::vector<std::string> Skipped;
  std::vector<Finding> Exported = Findings;
  for (Finding &F : Exported) {
    if (all_of(F.Fix, [&](const Edit &E) { return canExport(E, Files); }))
      continue;
    F.Fix.clear();
    Skipped.push_back(skippedFix(F, "it is not in UTF-8; use --fix"));
  }

  FixPlan Plan = planFixes(Exported, Files);
  append_range(Skipped, Plan.Skipped);
  Export Doc{validUtf8(MainFile), {}};
  for (const Finding &F : Exported) {
    Diagnostic &D = Doc.Diagnostics.emplace_back();
    D.Name = validUtf8(F.Check);
    D.Level = F.Level == Finding::Severity::Error ? "Error" : "Warning";
    D.Main = messageOf(F.Message);
    D.Main.Edits = Plan.Taken[&F];
    append_range(D.Notes, map_range(F.Notes, messageOf));
  }
  yaml::Output Yaml(OS);
  Yaml << Doc;
  return Skipped;
}
