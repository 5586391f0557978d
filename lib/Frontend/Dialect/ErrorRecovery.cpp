//===- ErrorRecovery.cpp - Gets past errors that nvcc would not give ------===//

#include "Frontend/Dialect/ErrorRecovery.h"
#include "Frontend/Dialect/RawTokens.h"
#include "Frontend/Dialect/RemovedDeclarations.h"
#include "Frontend/Dialect/SharedObjects.h"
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

static constexpr std::pair<StringLiteral, bool (*)(const Site &)> Edits[] = {
    {"initialization is not supported for __shared__ variables",
     disguiseSharedObject},
    {"variable-sized object may not be initialized", dropInitialiser},
    {"restrict requires a pointer", dropRestrict},
    {"expected ')'", separateOperands}};

bool repairSource(std::string &Source, size_t Offset, StringRef Message) {
  for (auto [Start, Edit] : Edits) {
    if (!Message.starts_with(Start))
      continue;
    const std::vector<StringRef> Tokens = rawTokens(Source);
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
    return Edit({Source, ArrayRef(Tokens).slice(First, Index - First),
                 ArrayRef(Tokens).drop_front(Index).take_until(
                     [](StringRef Token) { return Token == ";"; })});
  }
  return false;
}

/// The flag of compat/removed.h that might cure an error; empty if none would.
static StringRef flagFor(const Finding &Error) {
  if (Error.Message.Text ==
      "no matching function for call to 'cudaDeviceSynchronize'")
    return "-D__CUDA_LINT_DEVICE_SYNCHRONIZE";
  return "";
}

bool recoverFromErrors(ArrayRef<Finding> Findings, Unit &Work,
                       RewritingFileSystem &Files) {
  bool Changed = leaveOutClashes(Findings, Work.Flags.Arguments);
  for (const Finding &Error : Findings) {
    if (Error.Check != "clang-diagnostic-error")
      continue;
    if (const StringRef Flag = flagFor(Error);
        !Flag.empty() && !is_contained(Work.Flags.Arguments, Flag)) {
      Work.Flags.Arguments.push_back(Flag.str());
      Changed = true;
    }
    // Only a build for a GPU with clusters can have compiled this.
    if (Work.Flags.Targets.empty() &&
        Error.Message.Text ==
            "'cluster_dims' is not supported for this GPU architecture") {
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
