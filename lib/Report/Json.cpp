//===- Json.cpp - A report as JSON, and back ------------------------------===//

#include "Report/Json.h"
#include "Report/JsonFile.h"
#include "Report/Launches.h"
#include "Report/Text.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {
namespace {

constexpr JsonKind Kind{"report", 1, "--format=json"};

/// The member beside a string that is not UTF-8, which holds its exact bytes.
std::string hexKey(StringRef Key) { return (Key + "Hex").str(); }

/// The layout, once for both directions. IO is a Writer or a Reader.
template <typename IO, typename T> void members(IO &Io, T &V) {
  using Type = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Type, FilePlace>) {
    Io.path("file", V.File);
    Io("line", V.Line);
    Io("column", V.Column);
  } else if constexpr (std::is_same_v<Type, Remark>) {
    members(Io, V.Where);
    Io("offset", V.Offset);
    Io.bytes("message", V.Text);
  } else if constexpr (std::is_same_v<Type, Edit>) {
    Io.path("file", V.File);
    Io("offset", V.Offset);
    Io("length", V.Length);
    Io.bytes("text", V.Text);
    Io("fileHash", V.FileHash);
  } else if constexpr (std::is_same_v<Type, Picture>) {
    Io("buffer", V.Buffer);
    Io("columns", V.Columns);
    Io("rows", V.Rows);
    Io("firstColumn", V.FirstColumn);
    Io("lastColumn", V.LastColumn);
    Io("firstRow", V.FirstRow);
    Io("lastRow", V.LastRow);
    Io("blockColumns", V.BlockColumns);
    Io("blockRows", V.BlockRows);
    Io("witnessColumn", V.WitnessColumn);
    Io("witnessRow", V.WitnessRow);
  } else if constexpr (std::is_same_v<Type, Finding>) {
    Io("check", V.Check);
    Io("severity", V.Level);
    members(Io, V.Message);
    Io.bytes("source", V.SourceLine);
    Io("notes", V.Notes);
    Io("fix", V.Fix);
    Io("picture", V.Drawing);
  } else if constexpr (std::is_same_v<Type, LaunchRow::Limit>) {
    Io("input", V.Input);
    Io("largest", V.Largest);
    Io("breaks", V.Breaks);
  } else if constexpr (std::is_same_v<Type, LaunchRow>) {
    members(Io, V.Where);
    Io("kernel", V.Kernel);
    Io("grid", V.Grid);
    Io("block", V.Block);
    Io("sharedBytes", V.SharedBytes);
    Io("buffers", V.Buffers);
    Io("verdict", V.Result);
    Io("reason", V.Reason);
    Io("limits", V.Limits);
  } else if constexpr (std::is_same_v<Type, Statistics>) {
    Io("launches", V.Launches);
    Io("launchesFollowed", V.LaunchesFollowed);
    Io("accessesDecided", V.AccessesDecided);
    Io("accessesUndecided", V.AccessesUndecided);
    Io("boundsHit", V.BoundsHit);
  } else if constexpr (std::is_same_v<Type, UnitStatus>) {
    Io.path("file", V.File);
    Io("failure", V.Failure);
    Io("statistics", V.Figures);
  } else if constexpr (std::is_same_v<Type, Shard>) {
    Io("index", V.Index);
    Io("count", V.Count);
  } else {
    Io("shards", V.Shards);
    Io("findings", V.Findings);
    Io("units", V.Units);
    Io("launches", V.Launches);
  }
}

using Counts = std::map<std::string, unsigned>;

class Writer {
public:
  Writer(json::OStream &J, StringRef Root) : J(J), Root(Root) {}

  template <typename T> void operator()(StringRef Key, const T &V) {
    J.attributeBegin(validUtf8(Key));
    write(V);
    J.attributeEnd();
  }
  void bytes(StringRef Key, const std::string &V) {
    (*this)(Key, V);
    if (!json::isUTF8(V))
      (*this)(hexKey(Key), toHex(V));
  }
  void path(StringRef Key, const std::string &V) {
    bytes(Key, relativePath(V, Root));
  }

private:
  void write(unsigned V) { J.value(V); }
  void write(int64_t V) { J.value(V); }
  void write(const std::string &V) { J.value(validUtf8(V)); }
  void write(Finding::Severity V) { J.value(severityName(V)); }
  void write(LaunchRow::Verdict V) { J.value(verdictName(V)); }
  void write(const Counts &V) {
    J.object([&] {
      for (const auto &[Name, Count] : V)
        (*this)(Name, Count);
    });
  }
  template <typename T> void write(const std::optional<T> &V) {
    V ? write(*V) : J.value(nullptr);
  }
  template <typename T> void write(const std::vector<T> &V) {
    J.array([&] {
      for (const T &Item : V)
        write(Item);
    });
  }
  template <typename T> void write(const T &V) {
    J.object([&] { members(*this, V); });
  }

  json::OStream &J;
  StringRef Root;
};

/// Reads the members of one object, up to the first fault.
class Reader {
public:
  Reader(const json::Object &Object, json::Path At, StringRef Root)
      : Object(Object), At(At), Root(Root) {}

  bool succeeded() const { return Good; }

  template <typename T> void operator()(StringRef Key, T &V) {
    if (!Good)
      return;
    const json::Value *Member = Object.get(Key);
    Good = Member ? read(*Member, V, At.field(Key))
                  : fail(At.field(Key), "missing value");
  }
  void bytes(StringRef Key, std::string &V) {
    (*this)(Key, V);
    if (auto Hex = Object.getString(hexKey(Key)); Good && Hex)
      Good = tryGetFromHex(*Hex, V) ||
             fail(At.field(Key), "expected hexadecimal bytes");
  }
  void path(StringRef Key, std::string &V) {
    bytes(Key, V);
    V = absolutePath(V, Root);
  }

private:
  static bool fail(json::Path P, StringLiteral Why) {
    P.report(Why);
    return false;
  }

  bool read(const json::Value &E, unsigned &V, json::Path P) {
    std::optional<int64_t> Number = E.getAsInteger();
    V = Number.value_or(0);
    return Number == int64_t(V) || fail(P, "expected a count");
  }
  bool read(const json::Value &E, int64_t &V, json::Path P) {
    return json::fromJSON(E, V, P);
  }
  bool read(const json::Value &E, std::string &V, json::Path P) {
    return json::fromJSON(E, V, P);
  }
  bool read(const json::Value &E, Finding::Severity &V, json::Path P) {
    for (auto Level : {Finding::Severity::Warning, Finding::Severity::Error})
      if (V = Level; E.getAsString() == severityName(V))
        return true;
    return fail(P, "expected a severity");
  }
  bool read(const json::Value &E, LaunchRow::Verdict &V, json::Path P) {
    using Verdict = LaunchRow::Verdict;
    for (auto Result : {Verdict::Fits, Verdict::Fails, Verdict::Undecided})
      if (V = Result; E.getAsString() == verdictName(V))
        return true;
    return fail(P, "expected a verdict");
  }
  bool read(const json::Value &E, Counts &V, json::Path P) {
    if (!E.getAsObject())
      return fail(P, "expected object");
    return all_of(*E.getAsObject(), [&](const auto &Member) {
      return read(Member.second, V[Member.first.str()], P.field(Member.first));
    });
  }
  template <typename T>
  bool read(const json::Value &E, std::optional<T> &V, json::Path P) {
    return E.getAsNull() || read(E, V.emplace(), P);
  }
  template <typename T>
  bool read(const json::Value &E, std::vector<T> &V, json::Path P) {
    if (!E.getAsArray())
      return fail(P, "expected array");
    return all_of(*E.getAsArray(), [&](const json::Value &Item) {
      json::Path ItemPath = P.index(V.size());
      return read(Item, V.emplace_back(), ItemPath);
    });
  }
  template <typename T> bool read(const json::Value &E, T &V, json::Path P) {
    if (!E.getAsObject())
      return fail(P, "expected object");
    Reader Inner(*E.getAsObject(), P, Root);
    members(Inner, V);
    return Inner.succeeded();
  }

  const json::Object &Object;
  json::Path At;
  StringRef Root;
  bool Good = true;
};

} // namespace

void writeJson(raw_ostream &OS, const Report &R, StringRef Root) {
  writeJsonFile(OS, Kind, [&](json::OStream &J) {
    Writer Io(J, Root);
    members(Io, R);
    Io("statistics", totalFigures(R));
  });
}

Expected<Report> readJson(StringRef Path, StringRef Root) {
  Report R;
  auto Body = [&](const json::Value &Frame, json::Path At) {
    Reader Io(*Frame.getAsObject(), At, Root);
    members(Io, R);
    return Io.succeeded();
  };
  if (Error Failure = readJsonFile(Path, Kind, Body))
    return Failure;
  return R;
}

} // namespace cudalint
