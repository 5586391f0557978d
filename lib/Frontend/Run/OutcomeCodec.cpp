//===- OutcomeCodec.cpp - A unit's outcome as JSON, and back --------------===//

#include "Frontend/Run/OutcomeCodec.h"
#include "Report/JsonFile.h"
#include "Report/JsonLayouts.h"

using namespace llvm;

namespace cudalint {

namespace {

/// A report puts a picture into its finding, which has the place and the check.
struct PlacedPicture : Picture {};

} // namespace

template <> struct JsonLayout<PlacedPicture> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    JsonLayout<FilePlace>::map(Io, V.Where);
    Io("check", V.Check);
    JsonLayout<Picture>::map(Io, V);
  }
};

template <> struct JsonLayout<Premise> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("place", V.Where);
    Io("check", V.Check);
    Io("standsUnused", V.StandsUnused);
    Io("function", V.Function);
    Io("launch", V.Launch);
  }
};

template <> struct JsonLayout<Visit> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("function", V.Function);
    Io("launch", V.Launch);
    Io("isEntry", V.IsEntry);
    Io("isInformed", V.IsInformed);
  }
};

template <> struct JsonLayout<LinkName> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    Io("key", V.Key);
    Io("name", V.Name);
    Io("class", V.Class);
    Io("header", V.Header);
    Io("isVariable", V.IsVariable);
    Io("isOnlySibling", V.IsOnlySibling);
    Io("isOnlyBound", V.IsOnlyBound);
  }
};

template <> struct JsonLayout<Definition> {
  template <typename IO, typename T> static void map(IO &Io, T &V) {
    JsonLayout<LinkName>::map(Io, V);
    Io("line", V.Line);
    Io("isOffered", V.IsOffered);
    Io("hasNoCaller", V.HasNoCaller);
    Io("isMain", V.IsMain);
    Io("isCalledUnnamed", V.IsCalledUnnamed);
    Io("callsRuntime", V.CallsRuntime);
    Io("launches", V.Launches);
    Io("runsOnDevice", V.RunsOnDevice);
    Io("uses", V.Uses);
    Io("overrides", V.Overrides);
    Io("siblings", V.Siblings);
  }
};

template <typename IO, typename Outcome, typename List>
static void mapOutcome(IO &Io, Outcome &V, List &Pictures) {
  Io("file", V.Result.File);
  Io("failure", V.Result.Failure);
  Io("findings", V.Result.Findings);
  Io("statistics", V.Result.Summary.Figures);
  Io("launches", V.Result.Summary.Launches);
  Io("pictures", Pictures);
  Io("premises", V.Result.Summary.Premises);
  Io("visits", V.Result.Summary.Visits);
  Io("definitions", V.Index.Definitions);
  Io("needs", V.Index.Needs);
  Io("functions", V.Index.Functions);
  Io("hasSides", V.Index.HasSides);
  Io("cutShortBy", V.Result.CutShortBy);
  Io("entered", V.Entered);
}

std::string encodeOutcome(const UnitOutcome &Outcome) {
  std::vector<PlacedPicture> Pictures;
  Pictures.reserve(Outcome.Result.Summary.Pictures.size());
  for (const Picture &Each : Outcome.Result.Summary.Pictures)
    Pictures.push_back({Each});
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS);
  JsonWriter Io(J, /*Root=*/"");
  J.object([&] { mapOutcome(Io, Outcome, Pictures); });
  return Text;
}

std::optional<UnitOutcome> decodeOutcome(StringRef Text) {
  const std::optional<json::Value> Whole = expectedToOptional(parseJson(Text));
  if (!Whole || !Whole->getAsObject())
    return std::nullopt;
  json::Path::Root Root;
  JsonReader Io(*Whole->getAsObject(), Root, /*Root=*/"");
  UnitOutcome Outcome;
  std::vector<PlacedPicture> Pictures;
  mapOutcome(Io, Outcome, Pictures);
  if (!Io.succeeded())
    return std::nullopt;
  append_range(Outcome.Result.Summary.Pictures, Pictures);
  return Outcome;
}

} // namespace cudalint
