//===- DevicePointerOnHostCheck.cpp - Device memory on the host -----------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Wording/MemoryWording.h"
#include "Faults/Memory/WrongSide.h"

using namespace clang;

namespace cudalint {

namespace {

/// Whether a pragma may move the code around A to the device.
bool isOffloaded(const Access &A, const clang::ASTContext &AST) {
  const std::string Body =
      A.Within ? sourceText(A.Within->Callee->getBody(), AST) : "";
  return llvm::StringRef(Body).contains("pragma acc") ||
         llvm::StringRef(Body).contains("pragma omp target");
}

class DevicePointerOnHostCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const SpaceFault &Fault : findDeviceMemoryOnHost(Unit.queries())) {
      const MemoryUse &Use = *Fault.Use;
      const Access &A = *Use.Touch;
      if (!wants(Fault.Level) || isOffloaded(A, Unit.AST) || !isFirstAt(A.At))
        continue;
      report(A.At, "%0 %1 %2%select{| on the host}3, which is %4")
          << describeUser(Use) << Use.verb() << quoted(*A.Memory)
          << (A.Through != nullptr) << describeSpace(*A.Memory);
      noteCalls(A);
      noteAllocation(*A.Memory, {});
      noteExcuse(Fault.Level);
      if (A.Through && libraryOf(A.Through) == "thrust")
        note(A.At, "pass 'thrust::device' as the first argument, or wrap the "
                   "pointers in 'thrust::device_ptr'");
      else
        note(A.At, "%select{read a host copy made with|write a host buffer and "
                   "upload it with}0 'cudaMemcpy', or use 'cudaMallocManaged'")
            << A.writes();
    }
  }
};

} // namespace

CUDA_LINT_CHECK(DevicePointerOnHostCheck)

} // namespace cudalint
