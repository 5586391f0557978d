//===- Decision.h - How far a fault is believed ---------------------------===//

#ifndef CUDALINT_FAULTS_JUDGE_DECISION_H
#define CUDALINT_FAULTS_JUDGE_DECISION_H

#include "Symbolic/Term.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// A certain fault is reported by default, a possible one in strict mode, and a
/// remote one never.
enum class Tier : uint8_t { Certain, Possible, Remote };

/// Only `decide` makes one that has an excuse.
class Decision {
public:
  Decision() = default;

  bool isCertain() const { return Level == Tier::Certain; }
  bool isRemote() const { return Level == Tier::Remote; }
  /// Completes "it is safe if"; empty for a certain fault.
  llvm::StringRef excuse() const { return Excuse; }
  /// If the excuse is made for the witness's threads alone, what sets them
  /// apart; else null. The finder should then look for others.
  Term onlyIf() const { return OnlyIf; }
  /// Whether this is the graver.
  bool operator<(const Decision &Other) const { return Level < Other.Level; }

private:
  Decision(Tier Level, llvm::StringRef Excuse, Term OnlyIf)
      : Level(Level), Excuse(Excuse), OnlyIf(OnlyIf) {}
  friend Decision decide(class Queries &, const struct Counterexample &);

  Tier Level = Tier::Certain;
  llvm::StringRef Excuse;
  Term OnlyIf = nullptr;
};

/// How far a search goes: to the program's defaults and ordinary inputs, or on
/// to huge and odd ones, which only strict mode has a use for.
enum class SearchRange : uint8_t { Ordinary, Any };

} // namespace cudalint

#endif // CUDALINT_FAULTS_JUDGE_DECISION_H
