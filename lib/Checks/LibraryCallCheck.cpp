//===- LibraryCallCheck.cpp - cuda-library-call ---------------------------===//

#include "Checks/Base/BoolOption.h"
#include "Checks/Base/TraceCheck.h"
#include "Checks/Wording/MemoryWording.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Memory/LibraryFaults.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint {

namespace {

class LibraryCallCheck : public TraceCheck {
public:
  LibraryCallCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : TraceCheck(Name, Context),
        PageableAccess(readBoolOption(
            "PageableAccess",
            OptionsView("cuda-host-pointer-on-device",
                        Context->getOptions().CheckOptions, Context)
                .getLocalOrGlobal("PageableAccess"),
            *Context)) {}

private:
  void checkUnit(Analysis &Unit) override {
    for (const LibraryFault &F : findLibraryFaults(Unit.queries())) {
      const bool IsAbsorbed =
          F.Past ? F.Past->FromOverflow && isEnabled("cuda-index-overflow")
                 : PageableAccess && F.Memory && isPageable(F.Memory->In);
      if (!wants(F.Level) || IsAbsorbed || !isFirstAt(F.Call->At))
        continue;
      if (F.Broken)
        reportBreach(F);
      else if (F.Past)
        reportOverrun(F, *F.Past);
      else
        reportSide(F);
    }
  }

  void explain(const LibraryFault &F) {
    noteCalls(*F.Call);
    if (F.Call->Planned && (!F.Past || F.Call->Name.starts_with("cufft")))
      note(F.Call->Planned, "its %select{handle|plan}0 is made here")
          << F.Call->Name.starts_with("cufft");
    if (F.Memory)
      noteAllocation(*F.Memory, F.Witness);
    noteExcuse(F.Level);
  }

  void reportBreach(const LibraryFault &F) {
    auto Value = [&](unsigned Index) {
      return F.Broken->Values[Index]
                 ? toString(F.Witness.range(F.Broken->Values[Index]).Lo)
                 : "";
    };
    report(F.Call->At, "'%0' fails, since %1%2")
        << F.Call->Name
        << llvm::formatv(false, F.Broken->Breach.c_str(), Value(0), Value(1))
               .str()
        << when(F.Inputs, F.Witness);
    if (F.Broken->Earlier)
      note(F.Broken->Earlier, "the query is here");
    explain(F);
    note(F.Call->At, "%0") << F.Broken->Advice;
  }

  void reportOverrun(const LibraryFault &F, const Overrun &Past) {
    report(F.Call->At,
           "'%0' %select{reads|writes}1 bytes %2 to %3 of %4, which has %5%6")
        << F.Call->Name << F.Operand->Writes << toString(Past.Start)
        << toString(Past.End - 1) << quoted(*F.Memory)
        << counted(Past.Limit, "byte") << when(F.Inputs, F.Witness);
    explain(F);
    note(F.Call->At, "give the sizes and strides that %0 has, or allocate more")
        << quoted(*F.Memory);
  }

  void reportSide(const LibraryFault &F) {
    const bool WantsDevice = F.Operand->On == LibraryCall::Side::Device;
    report(F.Call->At,
           "'%0' uses %1 on the %select{host|device}2, but that is %3%4")
        << F.Call->Name << quoted(*F.Memory) << WantsDevice
        << describeSpace(*F.Memory)
        << (F.Operand->Because.empty() ? "" : "; " + F.Operand->Because.str());
    explain(F);
    note(F.Call->At, "pass a pointer to %select{host|device}0 memory")
        << WantsDevice;
  }

  const bool PageableAccess;
};

} // namespace

CUDA_LINT_CHECK(LibraryCallCheck)

} // namespace cudalint
