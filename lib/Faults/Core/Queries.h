//===- Queries.h - What all questions about one trace share ---------------===//

#ifndef CUDALINT_FAULTS_CORE_QUERIES_H
#define CUDALINT_FAULTS_CORE_QUERIES_H

#include "Faults/Core/Scenario.h"
#include "Faults/Judge/Decision.h"

namespace cudalint {

/// A launch whose kernel was followed.
struct Followed {
  const EntryPoint *Entry;
  const Launch *Site;
};

class Queries {
public:
  explicit Queries(Trace &Record);

  Trace &Record;
  TermPool &Terms;
  Search Solver;

  /// The launches with a run; of those that share one, the first few.
  llvm::ArrayRef<Followed> launches() const { return Launches; }

  const ScenarioMaker &makerFor(const Launch &L);
  llvm::ArrayRef<Scenario> scenarios(const Launch &L);

  /// Looks for a thread of the launch for which Conditions hold. The witness
  /// extends the scenario, and satisfies the host's whole path.
  Answer findThread(const Launch &L, const Scenario &S,
                    llvm::ArrayRef<Term> Conditions);

  /// Looks for ordinary inputs that take the host along all of Paths and make
  /// Conditions true.
  Answer findOnHost(llvm::ArrayRef<Path> Paths,
                    llvm::ArrayRef<Term> Conditions = {},
                    const Preference &Prefer = {});

  /// The conditions that keep the coordinates of a run within its shape.
  llvm::SmallVector<Term> withinShape(const KernelRun &Run);

  /// A result that several checks need, made by `T(Queries &)` on first use.
  template <typename T> T &shared() {
    static const char Key = 0;
    std::shared_ptr<void> &Slot = Shared[&Key];
    if (!Slot)
      Slot = std::make_shared<T>(*this);
    return *static_cast<T *>(Slot.get());
  }

private:
  struct LaunchFacts {
    std::optional<ScenarioMaker> Maker;
    std::optional<std::vector<Scenario>> Usual;
    std::optional<bool> Reached;
  };
  /// The usual scenarios serve every check, so none pays for them.
  Search::Allowance ForScenarios{12'000'000};
  std::vector<Followed> Launches;
  std::map<const Launch *, LaunchFacts> Facts;
  std::map<const void *, std::shared_ptr<void>> Shared;
};

/// Bounds the search's steps for one kind of question, in each launch and in
/// the unit. Running out shows in the statistics under Name. A budget that is
/// made while another is in use takes nothing from that one.
class Budget {
public:
  Budget(Queries &Ask, llvm::StringRef Name, uint64_t PerLaunch = 1'500'000,
         uint64_t PerUnit = 5'000'000);
  ~Budget();
  Budget(const Budget &) = delete;
  Budget &operator=(const Budget &) = delete;

  void startLaunch();
  bool isSpent();

private:
  Queries &Ask;
  llvm::StringRef Name;
  const uint64_t PerLaunch, PerUnit;
  const Search::Allowance Outer;
  uint64_t Limit = 0;
  bool Counted = false;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_QUERIES_H
