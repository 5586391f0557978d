//===- Omissions.cpp - What a run did not look at -------------------------===//

#include "Report/Omissions.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cudalint {

/// What each bound of the interpreter leaves unseen. Any other is the search's.
static constexpr std::pair<StringLiteral, StringLiteral> Consequences[] = {
    {"call depth", "deeply nested calls were not followed"},
    {"recursion", "recursive calls were not followed to their end"},
    {"__CUDA_ARCH__ on both sides",
     "a launch was not followed into its kernel"},
    {"files in a run", "calls into some other files were not followed"},
    {"a run across files", "following the calls across files failed"},
    {"nesting", "deeply nested code was passed over"},
    {"steps in a call",
     "calls in long or deeply nested host code were not followed"},
    {"steps in a kernel",
     "calls in a long or deeply nested kernel were not followed"},
    {"steps in a unit", "some launches or functions were not followed"}};

static StringRef consequenceOf(StringRef Bound) {
  for (auto [Name, Text] : Consequences)
    if (Name == Bound)
      return Text;
  return "the search for faults stopped early";
}

/// "deeply nested calls were not followed (bound: call depth)"
static std::string describe(const std::set<std::string> &Bounds) {
  std::map<StringRef, std::vector<StringRef>> ByConsequence;
  for (const std::string &Bound : Bounds)
    ByConsequence[consequenceOf(Bound)].push_back(Bound);
  std::vector<std::string> Parts;
  Parts.reserve(ByConsequence.size());
  for (const auto &[Text, Names] : ByConsequence)
    Parts.push_back((Text + (Names.size() == 1 ? " (bound: " : " (bounds: ") +
                     join(Names, ", ") + ")")
                        .str());
  return join(Parts, "; ");
}

StringRef Omission::id() const {
  return Is == Kind::LeftOut ? "cuda-lint-left-out" : "cuda-lint-cut-short";
}

std::vector<Omission> omissionsOf(const Report &R) {
  std::vector<Omission> All;
  All.reserve(R.LeftOut.size());
  for (const std::string &File : R.LeftOut)
    All.push_back({Omission::Kind::LeftOut, File,
                   isCudaHeader(File)
                       ? "left out: no CUDA file of the compilation database "
                         "includes it; name it to check it"
                       : "left out: the compilation database has no command "
                         "for it; name it to check it"});
  for (const auto &[File, Reason] : R.Unparsed)
    All.push_back({Omission::Kind::LeftOut, File,
                   "left out: it does not parse, so calls from and into it "
                   "were not followed (" +
                       Reason + ")"});
  std::map<std::string, std::set<std::string>> Bounds;
  for (const UnitStatus &Unit : R.Units)
    for (const std::string &Bound : Unit.CutShortBy)
      Bounds[Unit.File].insert(Bound);
  for (const auto &[File, Names] : Bounds)
    All.push_back(
        {Omission::Kind::CutShort, File, "cut short: " + describe(Names)});
  return All;
}

std::vector<Omission> firstOmissions(const Report &R) {
  // GitHub shows ten notices of a step.
  constexpr size_t MostOfAKind = 5;
  const std::vector<Omission> All = omissionsOf(R);
  std::vector<Omission> First;
  for (ArrayRef<Omission> Rest = All; !Rest.empty();) {
    const ArrayRef<Omission> Alike = Rest.take_while(
        [&](const Omission &Each) { return Each.Is == Rest.front().Is; });
    append_range(First, Alike.take_front(MostOfAKind));
    if (Alike.size() > MostOfAKind)
      First.back().Text += "; --statistics lists " +
                           utostr(Alike.size() - MostOfAKind) + " more";
    Rest = Rest.drop_front(Alike.size());
  }
  return First;
}

} // namespace cudalint
