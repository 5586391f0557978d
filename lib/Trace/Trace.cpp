//===- Trace.cpp - The record of one translation unit's symbolic run ------===//

#include "Trace/Trace.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudalint {

Trace::Trace() {
  for (Space S : {Space::Null, Space::Unset, Space::Opaque}) {
    Region &R = Regions.emplace_back();
    R.Id = Regions.size() - 1;
    R.In = S;
  }
  Terms.setNullWhen(nowhere(Space::Null).Id, Terms.boolean(true));
}

Term Trace::architecture() {
  if (Architecture)
    return Architecture;
  Devices = devicesFor(Targets);
  if (Devices.size() == 1)
    return Architecture = Terms.constant(0, I32);
  Architecture = Terms.symbol(mark::Device, I32, 0, Devices.size() - 1);
  llvm::append_range(Architecture->Info->Likely,
                     llvm::seq<int64_t>(Devices.size()));
  return Architecture;
}

Term Trace::deviceFact(llvm::function_ref<int64_t(const Limits &)> Of,
                       ScalarType Ty) {
  Term Which = architecture(), Value = Terms.constant(Of(Devices.back()), Ty);
  for (size_t I = Devices.size() - 1; I-- > 0;)
    Value = Terms.select(Terms.is(Which, I), Terms.constant(Of(Devices[I]), Ty),
                         Value);
  return Value;
}

Term Trace::multiprocessors() {
  if (Multiprocessors)
    return Multiprocessors;
  architecture();
  const auto Counts = llvm::map_to_vector(Devices, mostMultiprocessors);
  const int64_t Most = *llvm::max_element(Counts);
  Multiprocessors = Terms.symbol(mark::Device, I32, 1, Most);
  Multiprocessors->Info->Name = "multiProcessorCount";
  Multiprocessors->Info->Likely = {Counts.front(), Most};
  return Multiprocessors;
}

llvm::SmallVector<Target, 1> Trace::targets(Term Pointer, Path When) {
  constexpr unsigned MaxVisits = 32, NullPageBytes = 4096;
  llvm::SmallVector<Target, 1> Found;
  llvm::SmallVector<std::pair<Term, Term>, 2> Work{
      {Pointer, Terms.boolean(true)}};
  for (unsigned Visits = 0; !Work.empty(); ++Visits) {
    auto [P, Condition] = Work.pop_back_val();
    P = withoutCasts(P);
    if (P->is(Op::Address)) {
      Found.push_back({&Regions[P->Payload], P->Ops[0], Condition});
    } else if (P->is(Op::Select) && Visits < MaxVisits) {
      if (const std::optional<bool> Taken = decidedBy(When, P->Ops[0])) {
        Work.push_back({P->Ops[*Taken ? 1 : 2], Condition});
        continue;
      }
      Work.push_back(
          {P->Ops[2], Terms.both(Condition, Terms.negate(P->Ops[0]))});
      Work.push_back({P->Ops[1], Terms.both(Condition, P->Ops[0])});
    } else if (P->isConstant() && P->Payload < NullPageBytes) {
      Found.push_back({&nowhere(Space::Null), Terms.constant(0), Condition});
    } else {
      Found.push_back({&nowhere(Space::Opaque), Terms.lost(I64, P), Condition});
    }
  }
  return Found;
}

const Region *Trace::regionOf(Term Pointer, Path When) {
  const llvm::SmallVector<Target, 1> Found = targets(Pointer, When);
  return Found.size() == 1 ? Found.front().Memory : nullptr;
}

Path Trace::extend(Path P, Term Condition, Term Iteration) {
  return new (Arena) PathStep(stepAfter(P, Condition, Iteration));
}

} // namespace cudalint
