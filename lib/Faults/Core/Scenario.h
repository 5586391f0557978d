//===- Scenario.h - Values for the inputs of one launch -------------------===//

#ifndef CUDALINT_FAULTS_CORE_SCENARIO_H
#define CUDALINT_FAULTS_CORE_SCENARIO_H

#include "Faults/Core/Inputs.h"
#include "Symbolic/Search.h"
#include "Trace/Trace.h"

namespace cudalint {

struct Scenario {
  enum class Sort {
    /// The shape and the sizes come from the program's constants and defaults.
    Defaults,
    /// Sizes are multiples of 32, so that any vector width divides them.
    Aligned,
    /// Sizes are unequal primes.
    Odd,
    /// Made for one question, with values of its own.
    Special,
  };
  Sort Kind = Sort::Defaults;
  /// Everything in the shape, in the buffers' sizes and on the host's path to
  /// them. Inputs that only the kernel reads are left to Prefer.
  Valuation FixedInputs;
  Preference Prefer;
  std::array<int64_t, 3> Grid{}, Block{};
  InputSet GridInputs, BlockInputs;
  /// The block's shape is an input that nothing ties down. A fault is then
  /// certain only if it holds for the other usual shapes too.
  bool BlockIsFree = false;
  /// See ScenarioRequest.
  bool Divisible = true;

  int64_t threadsPerBlock() const { return Block[0] * Block[1] * Block[2]; }
};

struct ScenarioRequest {
  Scenario::Sort Kind = Scenario::Sort::Special;
  /// The values wanted for the inputs, in their order; the last one repeats.
  llvm::SmallVector<Wide> Values;
  llvm::SmallVector<Term> Conditions;
  /// The threads in a block whose shape is free.
  int64_t Threads = 128;
  /// An input that the grid divides without rounding up is a multiple.
  bool Divisible = true;
  /// Inputs stay at or below this.
  Wide Largest = OrdinarySize;
  bool LastIteration = false;
};

/// Makes the scenarios of one launch. Each is valid: the host's path holds, the
/// shape is within every GPU's limits, and no input makes a size overflow.
class ScenarioMaker {
public:
  ScenarioMaker(Trace &Record, Search &Solver, const Launch &L);

  std::optional<Scenario> make(const ScenarioRequest &Request) const;
  /// The defaults on a few branches and turns, then ordinary inputs.
  std::vector<Scenario> makeUsual() const;
  /// The requests for ordinary inputs; none if the launch has no inputs.
  std::vector<ScenarioRequest> ordinaryRequests() const;

  /// The inputs that the shape and the buffers' sizes are computed from.
  const InputSet &sizeInputs() const { return SizeInputs; }
  /// The conditions of the host's path that bear on the launch, and the rest.
  llvm::SmallVector<Term> Relevant, Unrelated;

private:
  void addBoundaries(std::vector<Scenario> &Scenarios) const;
  void addShapeConditions(const ScenarioRequest &Request,
                          llvm::SmallVectorImpl<Term> &Conditions) const;
  std::optional<Scenario> solve(const ScenarioRequest &Request,
                                llvm::ArrayRef<Term> Conditions) const;

  TermPool &Terms;
  Search &Solver;
  const Launch &L;
  /// The shape and the buffers' sizes; and those with the arguments.
  llvm::SmallVector<Term> Sizes, Values;
  InputSet SizeInputs;
  /// The range that the host's path leaves to each of them.
  llvm::SmallVector<Interval, 1> Allowed;
  bool BlockIsFree = false;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_SCENARIO_H
