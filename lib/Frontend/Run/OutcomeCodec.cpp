//===- OutcomeCodec.cpp - A unit's outcome as bytes, and back -------------===//
//
// A number is written as "12,"; a string or a list as its length, then its
// parts.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Run/OutcomeCodec.h"
#include <type_traits>

using namespace llvm;

namespace cudalint {

/// Hands the fields of a record to an archive, for both directions. The
/// bindings stop compiling when a record gains a field.
template <typename Archive, typename T>
static void transferFields(Archive &IO, T &Record) {
  if constexpr (is_one_of<T, UnitOutcome>::value) {
    auto &[A, B] = Record;
    IO(A, B);
  } else if constexpr (is_one_of<T, FilePlace, Remark,
                                 LaunchRow::Limit>::value) {
    auto &[A, B, C] = Record;
    IO(A, B, C);
  } else if constexpr (is_one_of<T, UnitResult, UnitSummary>::value) {
    auto &[A, B, C, D] = Record;
    IO(A, B, C, D);
  } else if constexpr (is_one_of<T, Finding>::value) {
    // The last two are set later, by the merge.
    auto &[A, B, C, D, E, Drawing, SourceLine] = Record;
    IO(A, B, C, D, E);
  } else if constexpr (is_one_of<T, Edit, Statistics>::value) {
    auto &[A, B, C, D, E] = Record;
    IO(A, B, C, D, E);
  } else if constexpr (is_one_of<T, Proviso>::value) {
    auto &[A, B, C, D, E, F] = Record;
    IO(A, B, C, D, E, F);
  } else if constexpr (is_one_of<T, LaunchRow>::value) {
    auto &[A, B, C, D, E, F, G, H, I] = Record;
    IO(A, B, C, D, E, F, G, H, I);
  } else {
    static_assert(is_one_of<T, Picture>::value);
    auto &[A, B, C, D, E, F, G, H, I, J, K, L, M] = Record;
    IO(A, B, C, D, E, F, G, H, I, J, K, L, M);
  }
}

namespace {

using Counts = std::map<std::string, unsigned>;

class Writer {
public:
  template <typename... T> void operator()(T &...Values) {
    (write(Values), ...);
  }

  std::string Bytes;

private:
  void number(int64_t Value) { Bytes += std::to_string(Value) + ','; }

  void write(std::string &Text) {
    number(Text.size());
    Bytes += Text;
  }

  void write(Counts &Map) {
    number(Map.size());
    for (std::pair<std::string, unsigned> Entry : Map) // NOLINT(performance-*)
      (*this)(Entry.first, Entry.second);
  }

  template <typename T> void write(std::vector<T> &List) {
    number(List.size());
    for (T &Item : List)
      write(Item);
  }

  template <typename T> void write(T &Value) {
    if constexpr (std::is_class_v<T>)
      transferFields(*this, Value);
    else
      number(static_cast<int64_t>(Value));
  }
};

class Reader {
public:
  explicit Reader(StringRef Bytes) : Rest(Bytes) {}

  template <typename... T> void operator()(T &...Values) {
    (read(Values), ...);
  }

  bool succeeded() const { return !Failed && Rest.empty(); }

private:
  int64_t number() {
    int64_t Value = 0;
    Failed =
        Failed || Rest.consumeInteger(10, Value) || !Rest.consume_front(",");
    return Failed ? 0 : Value;
  }

  size_t length() {
    size_t Length = number();
    Failed = Failed || Length > Rest.size();
    return Failed ? 0 : Length;
  }

  void read(std::string &Text) {
    size_t Length = length();
    Text = Rest.take_front(Length).str();
    Rest = Rest.drop_front(Length);
  }

  void read(Counts &Map) {
    for (size_t Left = length(); Left && !Failed; --Left) {
      std::string Key;
      read(Key);
      read(Map[Key]);
    }
  }

  template <typename T> void read(std::vector<T> &List) {
    for (size_t Left = length(); Left && !Failed; --Left)
      read(List.emplace_back());
  }

  template <typename T> void read(T &Value) {
    if constexpr (std::is_class_v<T>)
      transferFields(*this, Value);
    else
      Value = static_cast<T>(number());
  }

  StringRef Rest;
  bool Failed = false;
};

} // namespace

std::string encodeOutcome(UnitOutcome Outcome) {
  Writer Out;
  Out(Outcome);
  return std::move(Out.Bytes);
}

std::optional<UnitOutcome> decodeOutcome(StringRef Bytes) {
  UnitOutcome Outcome;
  Reader In(Bytes);
  In(Outcome);
  if (!In.succeeded())
    return std::nullopt;
  return Outcome;
}

} // namespace cudalint
