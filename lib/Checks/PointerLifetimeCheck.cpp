//===- PointerLifetimeCheck.cpp - Wrong releases, and uses after one ------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Wording/MemoryWording.h"
#include "Faults/Memory/Lifetimes.h"

using namespace clang;

namespace cudalint {

/// The class whose destructor makes the release, or null.
static const CXXRecordDecl *ownerOf(const Release &R) {
  for (const CallSite *Site = R.Within; Site; Site = Site->Parent)
    if (const auto *Destructor =
            dyn_cast_or_null<CXXDestructorDecl>(Site->Callee))
      return Destructor->getParent();
  return nullptr;
}

/// The function that takes Memory back; empty if none may be called.
static StringRef releaserOf(const Region &Memory) {
  switch (Memory.From) {
  case Allocator::Malloc:
    return "free";
  case Allocator::New: {
    const auto *New = dyn_cast_or_null<CXXNewExpr>(Memory.Origin);
    return New && New->isArray() ? "delete[]" : "delete";
  }
  case Allocator::Device:
  case Allocator::Managed:
    return "cudaFree";
  case Allocator::Pinned:
    return "cudaFreeHost";
  default:
    return "";
  }
}

namespace {

class PointerLifetimeCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const LifetimeFault &Fault : findLifetimeFaults(Unit.queries())) {
      if (!wants(Fault.Level) ||
          !isFirstAt(Fault.Use ? Fault.Use->By->At : Fault.Wrong->At))
        continue;
      if (Fault.Earlier)
        reportTooLate(Fault);
      else
        reportRelease(Fault);
    }
  }

  void reportTooLate(const LifetimeFault &Fault) {
    const MemoryUse *Use = Fault.Use;
    const Release &Earlier = *Fault.Earlier;
    if (Use)
      report(Use->By->At, "%0 %1 %2 after it was freed")
          << describeUser(*Use) << Use->verb() << quoted(*Fault.Memory);
    else
      report(Fault.Wrong->At, "%0 is freed a second time")
          << quoted(*Fault.Memory);
    noteCalls(Use ? *Use->By : *Fault.Wrong);
    if (Use && Use->Site)
      note(Use->Touch->At, "the kernel %0 it here") << Use->verb();
    note(Earlier.At, "%select{first |}0freed here") << (Use != nullptr);
    noteCalls(Earlier);
    noteAllocation(*Fault.Memory, {});
    noteExcuse(Fault.Level);
    const CXXRecordDecl *Owner = ownerOf(Earlier);
    if (Owner && Owner->hasSimpleCopyConstructor())
      note(Owner->getLocation(),
           "each copy of a %0 frees the same memory; pass a view or a "
           "reference, and delete the copy operations")
          << Owner;
    else
      note(Earlier.At, "%select{remove one release, or set the pointer to null "
                       "after this one|free it only after its last use}0")
          << (Use != nullptr);
  }

  void reportRelease(const LifetimeFault &Fault) {
    const Release &R = *Fault.Wrong;
    const Region &Memory = *Fault.Memory;
    const bool IsInner = Fault.Kind == LifetimeFault::Sort::InnerPointer;
    if (IsInner)
      report(R.At, "'%0' is given a pointer that is not the start of %1")
          << R.Name << quoted(Memory);
    else
      report(R.At,
             "'%0' cannot release %1, which is %2%select{| of a container}3")
          << R.Name << quoted(Memory) << describeSpace(Memory)
          << (Memory.From == Allocator::Container);
    noteCalls(R);
    noteAllocation(Memory, {});
    noteExcuse(Fault.Level);
    if (IsInner)
      note(R.At, "pass the pointer that the allocation returned");
    else if (releaserOf(Memory).empty())
      note(R.At, "remove the call, or pass it the pointer that was allocated");
    else
      note(R.At, "release it with '%0'") << releaserOf(Memory);
  }
};

} // namespace

CUDA_LINT_CHECK(PointerLifetimeCheck)

} // namespace cudalint
