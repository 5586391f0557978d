//===- Search.h - Looks for values that make conditions true --------------===//
//
// Cheapest first: evaluation, ranges, likely corners, then Z3 with the inputs
// pinned. Every witness is evaluated exactly before it is returned.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_SEARCH_H
#define CUDALINT_SYMBOLIC_SEARCH_H

#include "Symbolic/Prover.h"
#include "Symbolic/Smt.h"
#include "Symbolic/TermPool.h"
#include <functional>

namespace cudalint {

/// Which values to try first.
struct Preference {
  /// The value wanted for an input, which moves to the nearest that is allowed.
  std::function<Wide(Term)> Input = [](Term) { return Wide(1); };
  bool LastIteration = false;
  bool LastThread = true;
};

struct Answer {
  Verdict Result = Verdict::Unknown;
  Valuation Witness;

  explicit operator bool() const { return Result == Verdict::Witness; }
};

class Search {
public:
  explicit Search(TermPool &Terms) : Terms(Terms) {}

  /// Values, extending FixedInputs, for which Conditions hold whatever is lost.
  Answer find(llvm::ArrayRef<Term> Conditions,
              const Valuation &FixedInputs = {}, const Preference &Prefer = {});

  /// Whether Conditions hold for no symbols and no lost values.
  bool refute(llvm::ArrayRef<Term> Conditions,
              const Valuation &FixedInputs = {});

  /// The same where unknowns are multiplied and divided by each other.
  bool refuteInGeneral(llvm::ArrayRef<Term> Conditions,
                       llvm::ArrayRef<SizeBound> Bounds = {});

  /// A range that holds T wherever Conditions do; empty if they cannot.
  Interval bounds(Term T, llvm::ArrayRef<Term> Conditions,
                  const Valuation &FixedInputs = {}) {
    return boundsOfEach(T, Conditions, FixedInputs).front();
  }
  llvm::SmallVector<Interval, 1>
  boundsOfEach(llvm::ArrayRef<Term> Values, llvm::ArrayRef<Term> Conditions,
               const Valuation &FixedInputs = {});

  /// A count of work that is the same on every machine. A step takes about a
  /// twentieth of a microsecond.
  struct Allowance {
    /// Past this many steps, only small questions are still answered.
    uint64_t Most = 8'000'000;
    uint64_t Steps = 0;
  };
  Allowance Work;

  /// How many questions came too late to be answered.
  unsigned Declined = 0;
  /// How often Z3 reached its limit, which costs as much as a hundred answers.
  unsigned TooHard = 0;
  /// Off while candidates are sifted: products are then not given to Z3.
  bool ProvesThoroughly = true;
  /// Off for questions like one that was too hard.
  bool AsksZ3 = true;

private:
  bool declines(llvm::ArrayRef<Term> Conditions);
  class Descent;
  Term surely(Term Condition, bool Holds);
  Verdict askZ3(const IntervalPropagator &Net,
                const IntervalPropagator::Ranges &R, Valuation &Model);

  TermPool &Terms;
  Smt Z3;
  /// How many more questions that Z3 seldom answers may go to it in vain.
  unsigned LongShotsLeft = 24;
  llvm::DenseMap<std::pair<Term, unsigned>, Term> Surely;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_SEARCH_H
