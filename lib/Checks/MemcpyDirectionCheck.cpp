//===- MemcpyDirectionCheck.cpp - Copies that go the wrong way ------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/DirectionFix.h"
#include "Checks/Wording/MemoryWording.h"
#include "Faults/Memory/CopyDirections.h"

using namespace clang;

namespace cudalint {

namespace {

class MemcpyDirectionCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    Queries &Ask = Unit.queries();
    Budget Work(Ask, "copy direction questions");
    for (const EntryPoint &Entry : Ask.Record.Entries) {
      Work.startLaunch();
      for (const Copy *C : Entry.all<Copy>()) {
        if (Work.isSpent())
          break;
        std::optional<DirectionFault> Fault = findDirectionFault(Ask, *C);
        if (Fault && !wants(Fault->Level))
          Fault.reset();
        if (const std::optional<OwnAddress> Own = findOwnAddress(
                *C, Fault ? Fault->Side : nullptr, Ask.Record, Unit.AST))
          reportOwnAddress(*C, *Own, Unit);
        else if (Fault && isFirstAt(C->At))
          Fault->IsOneBuffer ? reportOneBuffer(*C, *Fault)
                             : reportKind(Unit, Entry, *C, *Fault);
      }
    }
  }

  void reportOwnAddress(const Copy &C, const OwnAddress &Own, Analysis &Unit) {
    if (!isFirstAt(Own.AddressOf))
      return;
    const std::string Pointer =
        sourceText(Own.AddressOf->getSubExpr(), Unit.AST);
    report(Own.AddressOf, "'%0' %select{reads|overwrites}1 the pointer%2 "
                          "itself, not what it points to")
        << C.Function->Name << (Own.Side == &C.To)
        << (Pointer.empty() ? "" : " '" + Pointer + "'")
        << removeAddressOf(C, Own, Unit);
    if (operandOf(C, *Own.Side).Within != C.Within)
      note(C.At, "the copy is made here");
    note(Own.AddressOf, "remove the '&'");
  }

  void reportOneBuffer(const Copy &C, const DirectionFault &Fault) {
    report(C.At,
           "the kind is %0, but the source and the destination are both in %1")
        << nameOf(*Fault.Given) << quoted(*Fault.Memory);
    noteCalls(C);
    note(C.At, "pass the other buffer, or use cudaMemcpyDefault");
  }

  void reportKind(Analysis &Unit, const EntryPoint &Entry, const Copy &C,
                  const DirectionFault &Fault) {
    const StringRef Operand = Fault.Side == &C.To ? "destination" : "source";
    const std::optional<CopyDirection> Meant =
        Fault.isReversed() && !hasSymbol(C)
            ? intendedDirection(Unit.queries(), Entry, C)
            : Fault.Fitting;
    if (Fault.Given)
      report(C.At, "the kind is %0, but the %1, %2, is %3")
          << nameOf(*Fault.Given) << Operand << quoted(*Fault.Memory)
          << describeSpace(*Fault.Memory) << fixOf(Unit, C, Fault, Meant);
    else
      report(C.At, "'%0' needs device memory, but its %1, %2, is %3")
          << C.Function->Name << Operand << quoted(*Fault.Memory)
          << describeSpace(*Fault.Memory);
    noteCalls(C);
    noteAllocation(*Fault.Memory, {});
    noteExcuse(Fault.Level);
    if (!Fault.Given)
      note(C.At, "pass a device pointer, or use '%select{memset|cudaMemcpy}0'")
          << (C.From.Pointer != nullptr);
    else if (Meant == Fault.Given)
      note(C.At, "exchange the pointers: the destination comes first");
    else
      note(C.At, "use %0%select{|, or exchange the pointers}1")
          << (Fault.Fitting ? nameOf(*Fault.Fitting) : "cudaMemcpyDefault")
          << (!Meant && Fault.isReversed());
  }

  static bool hasSymbol(const Copy &C) {
    return C.Function->has(Role::DestinationSymbol) ||
           C.Function->has(Role::SourceSymbol);
  }

  /// An edit must suit every run of the call, so that of a helper may get none.
  static Fix fixOf(Analysis &Unit, const Copy &C, const DirectionFault &Fault,
                   std::optional<CopyDirection> Meant) {
    if (!Meant || !Fault.Level.isCertain())
      return {};
    auto Agrees = [&](const EntryPoint &Entry, const Copy &Other) {
      const std::optional<DirectionFault> Its =
          findDirectionFault(Unit.queries(), Other);
      return Its && Its->Given == Fault.Given &&
             Its->Fitting == Fault.Fitting &&
             (!Fault.isReversed() || hasSymbol(C) ||
              intendedDirection(Unit.queries(), Entry, Other) == Meant);
    };
    return directionFix(C, *Fault.Given, *Meant, Unit, Agrees);
  }
};

} // namespace

CUDA_LINT_CHECK(MemcpyDirectionCheck)

} // namespace cudalint
