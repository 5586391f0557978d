//===- Baseline.cpp - The findings that a project has accepted for now ----===//

#include "Report/Baseline.h"
#include "Report/Fingerprint.h"
#include "Report/JsonFile.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "Support/ReplaceFile.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace cudalint {
namespace {

constexpr JsonKind Kind{"baseline", 1, "--write-baseline"};

struct Entry {
  std::string File, Check, Code;
  int64_t Count = 0;
};

bool fromJSON(const json::Value &Value, Entry &E, json::Path At) {
  json::ObjectMapper Members(Value, At);
  return Members && Members.map("file", E.File) &&
         Members.map("check", E.Check) && Members.map("code", E.Code) &&
         Members.map("count", E.Count);
}

} // namespace

/// Unlike relativePath, this may lead upwards, as from a build folder.
static std::string wayTo(StringRef Path, StringRef From) {
  return validUtf8(std::filesystem::path(realPath(Path))
                       .lexically_relative(realPath(From))
                       .generic_string());
}

static std::string realFolderOf(StringRef Path, StringRef Root) {
  return sys::path::parent_path(realPath(absolutePath(Path, Root))).str();
}

static bool isAcceptable(const Finding &F) { return !F.isCompileError(); }

Baseline::Key Baseline::keyOf(const Finding &F, StringRef Root) {
  return {wayTo(F.Message.Where.File, Root), validUtf8(F.Check),
          withoutSpaces(codeOf(F))};
}

Expected<Baseline> Baseline::write(StringRef Path, StringRef Root,
                                   ArrayRef<Finding> Findings) {
  std::map<Key, Entry> Entries;
  for (const Finding &F : make_filter_range(Findings, isAcceptable)) {
    Key K = keyOf(F, Root);
    Entry First{std::get<0>(K), std::get<1>(K), codeOf(F)};
    ++Entries.try_emplace(K, First).first->second.Count;
  }

  std::string Text;
  raw_string_ostream OS(Text);
  writeJsonFile(OS, Kind, [&](json::OStream &J) {
    J.attribute("root", wayTo(Root, realFolderOf(Path, Root)));
    J.attributeArray("findings", [&] {
      for (const Entry &E : make_second_range(Entries))
        J.value(json::Object{{"file", E.File},
                             {"check", E.Check},
                             {"code", E.Code},
                             {"count", E.Count}});
    });
  });
  if (Error Failure = replaceFile(Path, Text))
    return Failure;
  Baseline Accepted;
  Accepted.Roots = {Root.str()};
  for (const auto &[K, E] : Entries)
    Accepted.Counts[K] = E.Count;
  return Accepted;
}

Expected<Baseline> Baseline::read(StringRef Path, StringRef Root) {
  std::string WrittenIn;
  std::vector<Entry> Entries;
  auto Body = [&](const json::Value &Frame, json::Path At) {
    json::ObjectMapper Members(Frame, At);
    return Members.map("root", WrittenIn) && Members.map("findings", Entries);
  };
  if (Error Failure = readJsonFile(Path, Kind, Body))
    return Failure;

  Baseline Accepted;
  // The second serves a baseline that is kept outside the checkout.
  Accepted.Roots = {absolutePath(WrittenIn, realFolderOf(Path, Root)),
                    Root.str()};
  for (const Entry &E : Entries)
    Accepted.Counts[{E.File, E.Check, withoutSpaces(E.Code)}] +=
        std::max<int64_t>(E.Count, 0);
  return Accepted;
}

unsigned Baseline::filter(std::vector<Finding> &Findings) const {
  std::map<Key, uint64_t> Seen;
  auto IsAccepted = [&](Finding &F) {
    for (const std::string &Root : Roots) {
      auto Known = Counts.find(keyOf(F, Root));
      if (Known == Counts.end())
        continue;
      if (++Seen[Known->first] <= Known->second)
        return true;
      F.Notes.push_back({F.Message.Where, F.Message.Offset,
                         "the baseline accepts " +
                             std::to_string(Known->second) +
                             " of these on lines that read the same; the new "
                             "one may be an earlier one"});
      break;
    }
    return false;
  };

  std::vector<Finding> New;
  for (Finding &F : Findings)
    if (!isAcceptable(F) || !IsAccepted(F))
      New.push_back(std::move(F));
  std::swap(Findings, New);
  return New.size() - Findings.size();
}

} // namespace cudalint
