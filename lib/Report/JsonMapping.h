//===- JsonMapping.h - Records as JSON, and back --------------------------===//
//
// llvm::json maps only when it reads, and holds only UTF-8. Here one layout
// serves both directions, and keeps the bytes of paths and of source text.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_JSONMAPPING_H
#define CUDALINT_REPORT_JSONMAPPING_H

#include "Report/Launches.h"
#include "Report/Text.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace cudalint {

/// The member beside a string that is not UTF-8, which holds its exact bytes.
inline std::string hexKey(llvm::StringRef Key) { return (Key + "Hex").str(); }

/// A specialisation has a function `map(Io, Record)` that names the members.
template <typename T> struct JsonLayout;

class JsonWriter {
public:
  JsonWriter(llvm::json::OStream &J, llvm::StringRef Root) : J(J), Root(Root) {}

  template <typename T> void operator()(llvm::StringRef Key, const T &V) {
    J.attributeBegin(validUtf8(Key));
    write(V);
    J.attributeEnd();
  }
  /// A member that older files lack.
  template <typename T> void added(llvm::StringRef Key, const T &V) {
    (*this)(Key, V);
  }
  void operator()(llvm::StringRef Key, const std::string &V) {
    J.attribute(Key, validUtf8(V));
    if (!llvm::json::isUTF8(V))
      J.attribute(hexKey(Key), llvm::toHex(V));
  }
  void operator()(llvm::StringRef Key, const std::vector<std::string> &V) {
    J.attributeArray(Key, [&] {
      for (const std::string &Item : V)
        J.value(validUtf8(Item));
    });
    if (!llvm::all_of(
            V, [](llvm::StringRef Item) { return llvm::json::isUTF8(Item); }))
      J.attributeArray(hexKey(Key), [&] {
        for (const std::string &Item : V)
          J.value(llvm::toHex(Item));
      });
  }
  void addedPaths(llvm::StringRef Key, std::vector<std::string> V) {
    for (std::string &Path : V)
      Path = relativePath(Path, Root);
    (*this)(Key, V);
  }
  void path(llvm::StringRef Key, const std::string &V) {
    (*this)(Key, relativePath(V, Root));
  }

private:
  void write(unsigned V) { J.value(V); }
  void write(int64_t V) { J.value(V); }
  void write(Finding::Severity V) { J.value(severityName(V)); }
  void write(LaunchRow::Verdict V) { J.value(verdictName(V)); }
  void write(bool V) { J.value(V); }
  void write(const std::map<std::string, unsigned> &V) {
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
    J.object([&] { JsonLayout<T>::map(*this, V); });
  }

  llvm::json::OStream &J;
  llvm::StringRef Root;
};

/// Reads the members of one object, up to the first fault.
class JsonReader {
public:
  JsonReader(const llvm::json::Object &Object, llvm::json::Path At,
             llvm::StringRef Root)
      : Object(Object), At(At), Root(Root) {}

  bool succeeded() const { return Good; }

  template <typename T> void operator()(llvm::StringRef Key, T &V) {
    if (!Good)
      return;
    const llvm::json::Value *Member = Object.get(Key);
    Good = Member ? read(*Member, V, At.field(Key))
                  : fail(At.field(Key), "missing value");
    if (const llvm::json::Value *Hex = Object.get(hexKey(Key)); Good && Hex)
      Good =
          readHex(*Hex, V) || fail(At.field(Key), "expected hexadecimal bytes");
  }
  template <typename T> void added(llvm::StringRef Key, T &V) {
    if (Object.get(Key))
      (*this)(Key, V);
  }
  void addedPaths(llvm::StringRef Key, std::vector<std::string> &V) {
    added(Key, V);
    for (std::string &Path : V)
      Path = absolutePath(Path, Root);
  }
  void path(llvm::StringRef Key, std::string &V) {
    (*this)(Key, V);
    V = absolutePath(V, Root);
  }

private:
  static bool fail(llvm::json::Path P, llvm::StringLiteral Why) {
    P.report(Why);
    return false;
  }

  static bool readHex(const llvm::json::Value &E, std::string &V) {
    return E.getAsString() && llvm::tryGetFromHex(*E.getAsString(), V);
  }
  static bool readHex(const llvm::json::Value &E, std::vector<std::string> &V) {
    const llvm::json::Array *Items = E.getAsArray();
    V.clear();
    return Items && llvm::all_of(*Items, [&](const llvm::json::Value &Item) {
             return readHex(Item, V.emplace_back());
           });
  }
  template <typename T> static bool readHex(const llvm::json::Value &, T &) {
    return false;
  }

  bool read(const llvm::json::Value &E, unsigned &V, llvm::json::Path P) {
    std::optional<int64_t> Number = E.getAsInteger();
    V = Number.value_or(0);
    return Number == int64_t(V) || fail(P, "expected a count");
  }
  bool read(const llvm::json::Value &E, int64_t &V, llvm::json::Path P) {
    return llvm::json::fromJSON(E, V, P);
  }
  bool read(const llvm::json::Value &E, std::string &V, llvm::json::Path P) {
    return llvm::json::fromJSON(E, V, P);
  }
  bool read(const llvm::json::Value &E, Finding::Severity &V,
            llvm::json::Path P) {
    for (auto Level : {Finding::Severity::Warning, Finding::Severity::Error})
      if (V = Level; E.getAsString() == severityName(V))
        return true;
    return fail(P, "expected a severity");
  }
  bool read(const llvm::json::Value &E, LaunchRow::Verdict &V,
            llvm::json::Path P) {
    using Verdict = LaunchRow::Verdict;
    for (auto Result :
         {Verdict::Fits, Verdict::Needs, Verdict::Fails, Verdict::Undecided})
      if (V = Result; E.getAsString() == verdictName(V))
        return true;
    return fail(P, "expected a verdict");
  }
  bool read(const llvm::json::Value &E, bool &V, llvm::json::Path P) {
    return fromJSON(E, V, P);
  }
  bool read(const llvm::json::Value &E, std::map<std::string, unsigned> &V,
            llvm::json::Path P) {
    if (!E.getAsObject())
      return fail(P, "expected object");
    return llvm::all_of(*E.getAsObject(), [&](const auto &Member) {
      return read(Member.second, V[Member.first.str()], P.field(Member.first));
    });
  }
  template <typename T>
  bool read(const llvm::json::Value &E, std::optional<T> &V,
            llvm::json::Path P) {
    return E.getAsNull() || read(E, V.emplace(), P);
  }
  template <typename T>
  bool read(const llvm::json::Value &E, std::vector<T> &V, llvm::json::Path P) {
    if (!E.getAsArray())
      return fail(P, "expected array");
    return llvm::all_of(*E.getAsArray(), [&](const llvm::json::Value &Item) {
      llvm::json::Path ItemPath = P.index(V.size());
      return read(Item, V.emplace_back(), ItemPath);
    });
  }
  template <typename T>
  bool read(const llvm::json::Value &E, T &V, llvm::json::Path P) {
    if (!E.getAsObject())
      return fail(P, "expected object");
    JsonReader Inner(*E.getAsObject(), P, Root);
    JsonLayout<T>::map(Inner, V);
    return Inner.succeeded();
  }

  const llvm::json::Object &Object;
  llvm::json::Path At;
  llvm::StringRef Root;
  bool Good = true;
};

} // namespace cudalint

#endif // CUDALINT_REPORT_JSONMAPPING_H
