//===- Json.cpp - A report as JSON, and back ------------------------------===//

#include "Report/Json.h"
#include "Report/JsonFile.h"
#include "Report/JsonLayouts.h"

using namespace llvm;

namespace cudalint {

constexpr JsonKind Kind{"report", 1, "--format=json"};

void writeJson(raw_ostream &OS, const Report &R, StringRef Root) {
  writeJsonFile(OS, Kind, [&](json::OStream &J) {
    JsonWriter Io(J, Root);
    JsonLayout<Report>::map(Io, R);
    Io("statistics", totalFigures(R));
  });
}

Expected<Report> readJson(StringRef Path, StringRef Root) {
  Report R;
  auto Body = [&](const json::Value &Frame, json::Path At) {
    JsonReader Io(*Frame.getAsObject(), At, Root);
    JsonLayout<Report>::map(Io, R);
    return Io.succeeded();
  };
  if (Error Failure = readJsonFile(Path, Kind, Body))
    return Failure;
  return R;
}

} // namespace cudalint
