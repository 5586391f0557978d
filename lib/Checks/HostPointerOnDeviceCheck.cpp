//===- HostPointerOnDeviceCheck.cpp - Host memory in a kernel -------------===//

#include "Checks/Base/BoolOption.h"
#include "Checks/Base/TraceCheck.h"
#include "Checks/Wording/MemoryWording.h"
#include "Faults/Memory/WrongSide.h"

using namespace clang;

namespace cudalint {

namespace {

class HostPointerOnDeviceCheck : public TraceCheck {
public:
  HostPointerOnDeviceCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : TraceCheck(Name, Context),
        PageableAccess(readBoolOption(
            "PageableAccess", Options.getLocalOrGlobal("PageableAccess"),
            *Context)) {}

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    TraceCheck::storeOptions(Stored);
    Options.store(Stored, "PageableAccess", PageableAccess ? "true" : "false");
  }

private:
  void checkUnit(Analysis &Unit) override {
    Queries &Ask = Unit.queries();
    for (const SpaceFault &Fault : findHostMemoryInKernels(Ask)) {
      const MemoryUse &Use = *Fault.Use;
      if (!wants(Fault.Level) || (isPageable(Use.Memory->In) && PageableAccess))
        continue;
      const Launch::Argument *Argument =
          Ask.shared<MemoryUses>().argumentInto(*Use.Site, *Use.Memory);
      // Several arguments may be null, and only one of them at fault.
      const bool IsExact =
          Argument && Argument->Written && isPageable(Use.Memory->In);
      const Stmt *Place = IsExact ? Argument->Written : Use.Site->At;
      if (isFirstAt(Place))
        reportUse(Place, Fault, Argument);
    }
  }

  void reportUse(const Stmt *Place, const SpaceFault &Fault,
                 const Launch::Argument *Argument) {
    const MemoryUse &Use = *Fault.Use;
    const Region &Memory = *Use.Memory;
    if (isPageable(Memory.In))
      report(Place, "%0 %1 %2, which is %3")
          << describeUser(Use) << Use.verb() << quoted(Memory)
          << describeSpace(Memory);
    else
      report(Place,
             "%0 %1 through a pointer that %select{is null|was never set}2")
          << describeUser(Use) << Use.verb() << (Memory.In == Space::Unset);
    noteCalls(*Use.Site);
    dependOn(*Use.Site);
    note(Use.Touch->At, "the kernel %0 it here") << Use.verb();
    noteCalls(*Use.Touch);
    noteAllocation(Memory, {});
    noteExcuse(Fault.Level);
    if (!isPageable(Memory.In))
      note(Place, "allocate the buffer with 'cudaMalloc' before the launch; a "
                  "function that allocates must take the pointer by reference");
    else if (Memory.Registered)
      note(Place, "launch the kernel only between 'cudaHostRegister' and "
                  "'cudaHostUnregister'");
    else if (!Argument)
      note(Place, "the pointer is stored in memory that the kernel reads; copy "
                  "what it points to as well, and store the device's pointer");
    else if (Argument->Parameter->getType()->isReferenceType())
      note(Argument->Parameter->getLocation(), "take %0 by value")
          << Argument->Parameter;
    else if (const CXXRecordDecl *Class =
                 Argument->Parameter->getType()->getAsCXXRecordDecl();
             Class && Class->isLambda())
      note(Class->getLocation(),
           "capture device pointers by value, and '*this' rather than 'this'");
    else
      note(Place, "pass a copy in memory from 'cudaMalloc', or use "
                  "'cudaMallocManaged'");
  }

  const bool PageableAccess;
};

} // namespace

CUDA_LINT_CHECK(HostPointerOnDeviceCheck)

} // namespace cudalint
