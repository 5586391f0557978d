//===- ErrorRecovery.cpp - Gets past errors that nvcc would not give ------===//

#include "Frontend/Dialect/ErrorRecovery.h"
#include "Frontend/Dialect/DialectPlugin.h"
#include "Frontend/Dialect/Insertions.h"
#include "Frontend/Dialect/RawTokens.h"
#include "Frontend/Dialect/RemovedDeclarations.h"
#include "Frontend/Dialect/SharedObjects.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

namespace {

/// The tokens of a source on both sides of an error.
struct Site {
  std::string &Source;
  /// Up to the start of the statement, and up to its end.
  ArrayRef<StringRef> Before, After;

  size_t offsetOf(StringRef Token) const {
    return Token.begin() - Source.data();
  }
  void blank(StringRef Token) const {
    for (size_t At = offsetOf(Token); At < offsetOf(Token) + Token.size(); ++At)
      Source[At] = isSpace(Source[At]) ? Source[At] : ' ';
  }
};

} // namespace

static bool disguiseSharedObject(const Site &At) {
  const StringRef *Shared = find(At.Before, "__shared__");
  if (Shared == At.Before.end())
    return false;
  copy(SharedObjectMacro, &At.Source[At.offsetOf(*Shared)]);
  for (const StringRef Token : At.Before)
    if (Token == "static")
      At.blank(Token);
  return true;
}

static bool dropInitialiser(const Site &At) {
  int Depth = 0;
  const StringRef *First = nullptr;
  for (const StringRef &Token : At.After) {
    if (!First && Depth <= 0 && (Token == "=" || Token == "{")) {
      First = &Token;
      Depth = 0;
    }
    Depth += (Token == "{" || Token == "[") - (Token == "}" || Token == "]");
    if (First && Token == "}" && Depth == 0) {
      for (const StringRef Each : ArrayRef(First, &Token + 1))
        At.blank(Each);
      return true;
    }
  }
  return false;
}

static bool separateOperands(const Site &At) {
  if (At.Before.empty() || At.After.empty() || At.Before.back() != ")" ||
      !At.After.front().starts_with("\"") ||
      none_of(At.Before,
              [](StringRef Word) { return Word.trim('_') == "asm"; }))
    return false;
  const size_t Next = At.offsetOf(At.After.front());
  if (At.Source[Next - 1] != ' ' && At.Source[Next - 1] != '\t')
    return false;
  At.Source[Next - 1] = ',';
  return true;
}

static bool dropRestrict(const Site &At) {
  if (At.After.empty() || !At.After.front().contains_insensitive("restrict"))
    return false;
  At.blank(At.After.front());
  return true;
}

/// `Pointer > 0` means the pointer itself, as a truth value.
static bool dropComparison(const Site &At) {
  if (At.After.size() < 2 || At.After[0] != ">" ||
      !is_contained<StringRef>({"0", "NULL"}, At.After[1]))
    return false;
  At.blank(At.After[0]);
  At.blank(At.After[1]);
  return true;
}

/// nvcc ignores a `#pragma unroll` that is misplaced or has a bad count.
static bool dropUnrollPragma(const Site &At) {
  const StringRef *Last = At.After.take_front(3).end();
  for (const StringRef *Token = At.Before.begin(); Token + 1 < Last; ++Token)
    if (Token[0] == "pragma" && Token[1] == "unroll") {
      At.blank(Token[1]);
      return true;
    }
  return false;
}

static constexpr std::pair<StringLiteral, bool (*)(const Site &)> Edits[] = {
    {"initialization is not supported for __shared__ variables",
     disguiseSharedObject},
    {"variable-sized object may not be initialized", dropInitialiser},
    {"restrict requires a pointer", dropRestrict},
    {"ordered comparison between pointer and zero", dropComparison},
    {"expected statement", dropUnrollPragma},
    {"expected unqualified-id", dropUnrollPragma},
    {"invalid value '", dropUnrollPragma},
    {"expected ')'", separateOperands}};

static Site siteAt(std::string &Source, ArrayRef<StringRef> Tokens,
                   size_t Offset) {
  const size_t Index =
      partition_point(Tokens,
                      [&](StringRef Token) {
                        return size_t(Token.begin() - Source.data()) < Offset;
                      }) -
      Tokens.begin();
  size_t First = Index;
  while (First > 0 &&
         !is_contained<StringRef>({";", "{", "}"}, Tokens[First - 1]))
    --First;
  return {Source, Tokens.slice(First, Index - First),
          Tokens.drop_front(Index).take_until(
              [](StringRef Token) { return Token == ";"; })};
}

bool repairSource(std::string &Source, size_t Offset, StringRef Message) {
  for (auto [Start, Edit] : Edits)
    if (Message.starts_with(Start))
      return Edit(siteAt(Source, rawTokens(Source), Offset));
  return false;
}

/// The flag of compat/removed.h that might cure an error; empty if none would.
static StringRef flagFor(const Finding &Error) {
  const StringRef Message = Error.Message.Text;
  if (Message == "no matching function for call to 'cudaDeviceSynchronize'" ||
      Message.starts_with(
          "reference to __host__ function 'cudaDeviceSynchronize'"))
    return "-D__CUDA_LINT_DEVICE_SYNCHRONIZE";
  return "";
}

/// Where the token of an error is spelt, which may be in a macro.
static const Remark &spellingOf(const Finding &Error) {
  const Remark *Place = &Error.Message;
  for (const Remark &Note : Error.Notes)
    if (StringRef(Note.Text).starts_with("expanded from macro"))
      Place = &Note;
    else
      break;
  return *Place;
}

/// A word, and the token that it must follow.
using Missing = std::optional<std::pair<StringRef, StringRef>>;

/// `Scale<T>::by<4>(Value)`. The error is at the name or at its qualifier.
static Missing templateKeyword(const Site &At, StringRef Message) {
  const StringRef Name = Message.rtrim('\'').rsplit('\'').second;
  for (const StringRef *Token = At.Before.take_back().begin();
       Token + 2 < At.After.end(); ++Token)
    if (is_contained<StringRef>({"::", ".", "->"}, Token[0]) &&
        Token[1] == Name && Token[2] == "<")
      return {{"template", Token[0]}};
  return std::nullopt;
}

/// `Tile.load<4>(At)`, where Clang has taken the `<` for a comparison. The
/// error is at the object or at the name.
static Missing keywordBeforeMethod(const Site &At, StringRef) {
  for (const StringRef *Token = At.Before.take_back().begin();
       Token + 2 < At.After.end(); ++Token)
    if ((Token[0] == "." || Token[0] == "->") && Token[2] == "<")
      return {{"template", Token[0]}};
  return std::nullopt;
}

/// See compat/void_arithmetic.h.
static Missing byteCount(const Site &At, StringRef) {
  if (At.After.empty() ||
      !is_contained<StringRef>({"+", "-", "+=", "-="}, At.After.front()))
    return std::nullopt;
  return {{At.After.front() == "-" ? "__CUDA_LINT_BYTES_MINUS"
                                   : "__CUDA_LINT_BYTES_PLUS",
           At.After.front()}};
}

/// `kernel<<<{Columns, Rows}, {16, 16}>>>()`
static Missing extentType(const Site &At, StringRef) {
  const bool IsInLaunch = any_of(At.After, [](StringRef Token) {
    return Token == ">>" && *Token.end() == '>';
  });
  if (!IsInLaunch || At.Before.empty() || At.After.front() != "{")
    return std::nullopt;
  // A raw "<<<" is two tokens.
  StringRef Previous = At.Before.back();
  if (Previous == "<" && At.Before.size() > 1)
    Previous = At.Before.drop_back().back();
  return {{"dim3", Previous}};
}

static constexpr std::pair<StringLiteral, Missing (*)(const Site &, StringRef)>
    Omissions[] = {
        {"missing 'template' keyword", templateKeyword},
        {"reference to overloaded function could not", keywordBeforeMethod},
        {"reference to non-static member function must", keywordBeforeMethod},
        {"arithmetic on a pointer to void", byteCount},
        {"arithmetic on pointers to void", byteCount},
        {"expected expression", extentType}};

/// The flag that adds the token for whose lack there is an error, or nothing.
static std::string insertionFor(const Finding &Error,
                                RewritingFileSystem &Files) {
  const StringRef Message = Error.Message.Text;
  const auto *Row = find_if(Omissions, [&](const auto &Each) {
    return Message.starts_with(Each.first);
  });
  const Remark &Place = spellingOf(Error);
  if (Row == std::end(Omissions) || Place.Where.File.empty())
    return "";
  const auto File = Files.getBufferForFile(Place.Where.File);
  std::string Source = File ? (*File)->getBuffer().str() : "";
  const std::vector<StringRef> Tokens = rawTokens(Source);
  const Site At = siteAt(Source, Tokens, Place.Offset);
  const Missing Found = Row->second(At, Message);
  if (!Found)
    return "";
  return ("-fplugin-arg-" + DialectPluginName + "-" +
          insertionOf(Found->first, Place.Where.File,
                      At.offsetOf(Found->second)))
      .str();
}

/// What stands in a message's first quotes.
static StringRef firstNameIn(StringRef Message) {
  return Message.split('\'').second.split('\'').first;
}

/// The flag that renames a program's own `__rdtsc`, or another function that is
/// built into Clang and not into GCC; or nothing.
static std::string renamingFor(const Finding &Error) {
  const StringRef Message = Error.Message.Text;
  const StringRef Name = firstNameIn(Message);
  const bool IsTaken = Message.starts_with("definition of builtin function") ||
                       (Message.starts_with("static declaration of '_") &&
                        any_of(Error.Notes, [&](const Remark &Note) {
                          return Note.Offset == Error.Message.Offset;
                        }));
  return IsTaken ? ("-D" + Name + "=" + Name + "_of_program").str() : "";
}

/// The flag that includes the standard header of a missing name, which another
/// library's headers used to bring along; or nothing.
static std::string headerFor(const Finding &Error) {
  const StringRef Message = Error.Message.Text;
  const auto Known =
      Message.starts_with("no ") && Message.contains("' in namespace 'std'")
          ? clang::tooling::stdlib::Symbol::named("std::", firstNameIn(Message))
          : std::nullopt;
  const auto Header = Known ? Known->header() : std::nullopt;
  return Header ? ("--include=" + Header->name().trim("<>")).str() : "";
}

/// Whether libcu++ lacks a name, as it does those for newer GPUs than that of
/// the parse.
static bool mayNeedNewerGpu(StringRef Message) {
  return Message.starts_with("no ") && Message.contains("in namespace 'cuda::");
}

/// Whether a program's own `byte` or the like clashes with a name that C++17
/// added to `std`. Its build then asks for an older standard.
static bool predatesCxx17(const Finding &Error) {
  const StringRef Message = Error.Message.Text, Name = firstNameIn(Message);
  return Message.starts_with("reference to '") &&
         Message.ends_with("is ambiguous") &&
         is_contained<StringRef>({"byte", "size", "data", "empty", "any",
                                  "optional", "variant", "clamp", "gcd", "lcm",
                                  "sample", "apply", "invoke", "reduce",
                                  "string_view"},
                                 Name) &&
         any_of(Error.Notes, [&](const Remark &Note) {
           return StringRef(Note.Text).ends_with(("'std::" + Name + "'").str());
         });
}

bool recoverFromErrors(ArrayRef<Finding> Findings, Unit &Work,
                       RewritingFileSystem &Files) {
  bool Changed = leaveOutClashes(Findings, Work.Flags.Arguments);
  for (const Finding &Error : Findings) {
    if (!Error.isCompileError())
      continue;
    for (const std::string &Flag :
         {flagFor(Error).str(), insertionFor(Error, Files), renamingFor(Error),
          headerFor(Error)})
      if (!Flag.empty() && !is_contained(Work.Flags.Arguments, Flag)) {
        Work.Flags.Arguments.push_back(Flag);
        Changed = true;
      }
    if (predatesCxx17(Error) &&
        none_of(Work.Flags.Arguments,
                [](StringRef Flag) { return Flag.starts_with("-std="); })) {
      Work.Flags.Arguments.emplace_back("-std=gnu++14");
      Changed = true;
    }
    if (Work.Flags.Targets.empty() && mayNeedNewerGpu(Error.Message.Text)) {
      Work.Flags.Targets = {"sm_90"};
      Changed = true;
    }
    Changed |= Files.edit(Error.Message.Where.File, [&](std::string &Source) {
      return repairSource(Source, Error.Message.Offset, Error.Message.Text);
    });
  }
  return Changed;
}

} // namespace cudalint
