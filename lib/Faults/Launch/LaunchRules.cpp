//===- LaunchRules.cpp - What the runtime demands of one launch -----------===//

#include "Faults/Launch/LaunchRules.h"
#include "Cuda/Program.h"
#include "Symbolic/Valuation.h"

using namespace clang;

namespace cudalint {

using Kind = LaunchRule::Kind;

std::string nameOf(const LaunchRule &Rule) {
  const char Axis = "xyz"[Rule.Axis];
  switch (Rule.About) {
  case Kind::Grid:
  case Kind::EmptyGrid:
  case Kind::ClusterMultiple:
    return std::string("grid ") + Axis;
  case Kind::Block:
  case Kind::EmptyBlock:
    return std::string("block ") + Axis;
  case Kind::Threads:
  case Kind::LaunchBounds:
  case Kind::FixedBlock:
    return "block size";
  case Kind::OptInMaximum:
  case Kind::SharedMaximum:
  case Kind::SharedDefault:
  case Kind::SharedRequested:
    return "shared memory";
  case Kind::ClusterMaximum:
  case Kind::FixedCluster:
  case Kind::ClusterSize:
    return "cluster size";
  }
  llvm_unreachable("every rule has a name");
}

int64_t staticSharedBytes(const Launch &L) {
  llvm::DenseSet<const Decl *> Counted;
  int64_t Bytes = 0;
  if (L.Run)
    for (const Access *A : L.Run->all<Access>())
      if (const Region &R = *A->Memory;
          R.In == Space::Shared && !R.DynamicShared && R.Size &&
          R.Size->isConstant() && Counted.insert(R.Declaration).second)
        Bytes += int64_t(R.Size->value());
  return Bytes;
}

static bool maySet(const KernelAttribute &A, int Attribute, const Launch &L) {
  return (!A.Attribute->isConstant() || A.Attribute->isConstant(Attribute)) &&
         (!A.Kernel || !L.Kernel || declaresSameEntity(A.Kernel, L.Kernel)) &&
         isSameDevice(A.ForDevice, L.Device) != false;
}

LaunchRules::LaunchRules(Trace &Record)
    : Record(Record), Terms(Record.Terms), NoOptIn(Terms.lost(Bool)) {
  llvm::DenseSet<const Stmt *> Scanned;
  for (const EntryPoint &Entry : Record.Entries) {
    for (const KernelAttribute *A : Entry.all<KernelAttribute>())
      Attributes.emplace_back(&Entry, A);
    for (const UnseenCall *Call : Entry.all<UnseenCall>())
      if (Scanned.insert(Call->At).second)
        forEachStatement(Call->At, [&](const Stmt *S) {
          if (const auto *Name = dyn_cast<DeclRefExpr>(S);
              Name && isKernel(Name->getDecl()->getAsFunction()))
            HandedOut.insert(
                Name->getDecl()->getAsFunction()->getCanonicalDecl());
          return true;
        });
  }
}

LaunchRule
LaunchRules::atMost(Kind About, unsigned Axis, Term Value,
                    llvm::function_ref<int64_t(const Limits &)> Limit) const {
  // With no target, only what every current GPU refuses counts.
  const bool IsNamed = llvm::any_of(
      Record.Targets, [](const Limits &T) { return !T.Name.empty(); });
  Term Widest = Terms.constant(Limit(limitsOfAnyGpu()), Value->Ty),
       Most = IsNamed ? Record.deviceFact(Limit, Value->Ty) : Widest;
  return {About, Axis, Value, Most, Terms.less(Most, Value), Most != Widest};
}

void LaunchRules::addOptInRules(const EntryPoint &Entry, const Launch &L,
                                RuleList &Rules) const {
  for (const auto &[Owner, A] : Attributes) {
    if (Owner != &Entry || A->Order > L.Order || !L.Kernel ||
        !declaresSameEntity(A->Kernel, L.Kernel) ||
        !A->Attribute->isConstant(AttributeMaxDynamicSharedMemorySize))
      continue;
    LaunchRule Rule =
        atMost(Kind::OptInMaximum, 0,
               Terms.plus(Terms.cast(A->Value, I64), staticSharedBytes(L)),
               [](const Limits &T) { return T.SharedBytesOptIn; });
    Rule.Fails = Terms.both(
        Rule.Fails,
        Terms.all(conditionsOf(A->When, commonStart(A->When, L.When))));
    Rule.OptIn = A;
    Rules.push_back(Rule);
  }
}

void LaunchRules::addSharedRules(const EntryPoint &Entry, const Launch &L,
                                 RuleList &Rules) const {
  // The compiler itself rejects too much static shared memory.
  if (L.Size.SharedBytes->isConstant(0))
    return;
  Term Dynamic = Terms.cast(L.Size.SharedBytes, U64),
       Total = Terms.plus(Dynamic, staticSharedBytes(L));
  LaunchRule Maximum =
      atMost(Kind::SharedMaximum, 0, Total,
             [](const Limits &T) { return T.SharedBytesOptIn; });
  LaunchRule Default = atMost(Kind::SharedDefault, 0, Total,
                              [](const Limits &T) { return T.SharedBytes; });
  LaunchRule Requested{Kind::SharedRequested, 0, Dynamic, Dynamic, nullptr};
  Rules.push_back(Maximum);
  addOptInRules(Entry, L, Rules);
  // An opt-in that may have run rules a finding out, but proves nothing.
  auto AddUnsure = [&, Fails = Default.Fails] {
    Term Enough = Terms.boolean(false);
    for (const auto &[Owner, A] : Attributes)
      if (Owner == &Entry && A->Order < L.Order && A->Kernel &&
          maySet(*A, AttributeMaxDynamicSharedMemorySize, L))
        Enough = Terms.select(
            Terms.all(conditionsOf(A->When, commonStart(A->When, L.When))),
            Terms.atMost(Dynamic, Terms.cast(A->Value, U64)), Enough);
    Default.Fails = Terms.all({Fails, Terms.negate(Enough), NoOptIn});
    Rules.push_back(Default);
  };
  if (L.Kernel && HandedOut.contains(L.Kernel->getCanonicalDecl()))
    return AddUnsure();
  for (const auto &[Owner, A] : Attributes) {
    if (!maySet(*A, AttributeMaxDynamicSharedMemorySize, L)) {
      if (A->Attribute->isConstant(AttributeMaxDynamicSharedMemorySize) &&
          nameOf(A->Kernel) == nameOf(L.Kernel))
        Default.OptIn = A;
      continue;
    }
    // Only in main is it known what has run before the launch.
    if (!Entry.IsMain || Owner != &Entry || !A->Kernel || !L.Kernel ||
        !A->Attribute->isConstant())
      return AddUnsure();
    if (A->Order > L.Order)
      continue;
    // An opt-in behind an opaque test, or in a loop, is taken to run.
    SmallVector<Term> Conditions =
        conjunctsOf(Terms, conditionsOf(A->When, commonStart(A->When, L.When)));
    llvm::erase_if(Conditions, [](Term T) {
      return T->has(mark::Choice | mark::Iteration);
    });
    Term Runs = Terms.all(Conditions);
    Default.Fails = Terms.both(Default.Fails, Terms.negate(Runs));
    Requested.Limit =
        Terms.select(Runs, Terms.cast(A->Value, U64), Requested.Limit);
    Requested.OptIn = A;
  }
  Requested.Fails = Terms.less(Requested.Limit, Dynamic);
  Rules.append({Default, Requested});
}

void LaunchRules::addClusterRules(const Launch &L, RuleList &Rules) const {
  if (!L.Size.Cluster)
    return;
  Term Blocks = Terms.constant(1);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Term Grid = Terms.cast(L.Size.Grid[Axis], I64),
         Extent = Terms.cast((*L.Size.Cluster)[Axis], I64);
    Blocks = Terms.mul(Blocks, Extent);
    Rules.push_back({Kind::ClusterMultiple, Axis, Grid, Extent,
                     Terms.isNonZero(Terms.binary(Op::Rem, Grid, Extent))});
  }
  if (const auto Fixed = clusterOf(L.Kernel))
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Rules.push_back(mustBe(Kind::FixedCluster, Axis, (*L.Size.Cluster)[Axis],
                             Terms.constant((*Fixed)[Axis])));
  // A program asks the device before it uses clusters, so old targets do not
  // count.
  const bool OptsIn = llvm::any_of(Attributes, [&](const auto &A) {
    return maySet(*A.second, AttributeNonPortableClusterSizeAllowed, L) &&
           !A.second->Value->isConstant(0);
  });
  Rules.push_back(atMost(Kind::ClusterMaximum, 0, Blocks,
                         [](const Limits &) { return MostBlocksPerCluster; }));
  if (!OptsIn)
    Rules.push_back(atMost(Kind::ClusterSize, 0, Blocks, [](const Limits &) {
      return limitsOfAnyGpu().ClusterBlocks;
    }));
}

LaunchRule LaunchRules::mustBe(Kind About, unsigned Axis, Term Value,
                               Term Wanted) const {
  Value = Terms.cast(Value, I64);
  return {About, Axis, Value, Wanted, Terms.differ(Value, Wanted)};
}

SmallVector<LaunchRule> LaunchRules::of(const EntryPoint &Entry,
                                        const Launch &L) const {
  RuleList Rules, Empty;
  Term Threads = Terms.constant(1), Zero = Terms.constant(0);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Term Grid = Terms.cast(L.Size.Grid[Axis], I64),
         Block = Terms.cast(L.Size.Block[Axis], I64);
    Rules.push_back(atMost(Kind::Grid, Axis, Grid,
                           [&](const Limits &T) { return T.Grid[Axis]; }));
    Rules.push_back(atMost(Kind::Block, Axis, Block,
                           [&](const Limits &T) { return T.Block[Axis]; }));
    Empty.push_back({Kind::EmptyGrid, Axis, Grid, Zero, Terms.is(Grid, 0)});
    Empty.push_back({Kind::EmptyBlock, Axis, Block, Zero, Terms.is(Block, 0)});
    Threads = Terms.mul(Threads, Block);
  }
  Rules.push_back(atMost(Kind::Threads, 0, Threads,
                         [](const Limits &T) { return T.Threads; }));
  if (const std::optional<int64_t> Bound = launchBound(L.Kernel)) {
    Term Most = Terms.constant(*Bound);
    Rules.push_back(
        {Kind::LaunchBounds, 0, Threads, Most, Terms.less(Most, Threads)});
  }
  // A block of one thread leaves the shape to `__block_size__`.
  for (unsigned Axis = 0; L.NamedBlock && Axis < 3; ++Axis) {
    const auto &[X, Y, Z] = *L.NamedBlock;
    Rules.push_back(mustBe(Kind::FixedBlock, Axis, (*L.NamedBlock)[Axis],
                           L.Size.Block[Axis]));
    Rules.back().Fails =
        Terms.both(Rules.back().Fails,
                   Terms.negate(Terms.all(
                       {Terms.is(X, 1), Terms.is(Y, 1), Terms.is(Z, 1)})));
  }
  addSharedRules(Entry, L, Rules);
  addClusterRules(L, Rules);
  Rules.append(Empty);
  const Valuation Anything;
  llvm::erase_if(Rules, [&](const LaunchRule &R) {
    return Anything.range(R.Fails).is(0);
  });
  return Rules;
}

} // namespace cudalint
