//===- Runtime.cpp - The CUDA runtime, on the host ------------------------===//

#include "Execution/Models/RuntimeCall.h"

using namespace clang;

namespace cudalint {

namespace {

class WorkCall : RuntimeCall {
public:
  WorkCall(Interpreter &I, const Call &C, const RuntimeFunction &Row,
           Term Status)
      : RuntimeCall(I, C, Row), Status(Status) {}

  void run() {
    switch (Row.Does) {
    case Effect::Allocate:
      return allocate();
    case Effect::Allocate3D:
      return allocate3D();
    case Effect::Release:
      if (graphs().manageMemory(C.At, Row.Name, stream()))
        return;
      return I.record(
          C.At,
          Release{
              {}, value(Role::Destination), Row.Memory, Row.Name, stream()});
    case Effect::Register:
      graphs().manageMemory(C.At, Row.Name, nullptr);
      for (const Target &T :
           I.Record.targets(value(Role::Destination), I.Now.When))
        I.Record.Regions[T.Memory->Id].Registered = isPageable(T.Memory->In);
      [[fallthrough]];
    case Effect::Unregister:
      return I.record(C.At, Registration{{},
                                         value(Role::Destination),
                                         Row.Does == Effect::Unregister});
    case Effect::DevicePointer:
      return setResult(value(Role::Source));
    case Effect::Copy:
    case Effect::Fill:
    case Effect::Copy3D:
      return graphs().enqueue(C.At, Row.Name, stream(), prepareCopy(I, C, Row));
    case Effect::SymbolAddress:
      return setResult(symbol(Role::SourceSymbol));
    case Effect::SymbolSize: {
      const Region *R =
          I.Record.regionOf(symbol(Role::SourceSymbol), I.Now.When);
      return setResult(R && R->Size ? Terms.cast(R->Size, U64)
                                    : Terms.lost(U64));
    }
    case Effect::Launch:
    case Effect::LaunchWithConfig:
    case Effect::LaunchByDriver:
    case Effect::FindKernel:
    case Effect::CreateGraph:
    case Effect::CloneGraph:
    case Effect::LaunchGraph:
    case Effect::AddKernelNode:
    case Effect::AddCopyNode:
    case Effect::AddFillNode:
    case Effect::AddGraphNode:
    case Effect::AddEmptyNode:
    case Effect::AddEdges:
      return runLaunchCall(I, C, Row, Status);
    case Effect::BeginCapture:
      return graphs().beginCapture(C.At, stream(), value(Role::Flags));
    case Effect::EndCapture:
      return setResult(graphs().endCapture(C.At));
    case Effect::CreateStream:
    case Effect::CreateEvent:
      return createHandle();
    case Effect::Reorder:
      // A host function may do anything with what it is given.
      I.Store.escape(I.Now.Cells, value(Role::Value));
      return graphs().enqueue(C.At, Row.Name, stream(),
                              [&I = I, At = C.At](Term) {
                                I.record(At, Ordering{{}, Effect::Reorder});
                              });
    case Effect::Synchronize:
    case Effect::RecordEvent:
    case Effect::WaitForEvent:
      return graphs().order(
          C.At, Row.Name,
          {{},
           Row.Does,
           stream(),
           Row.has(Role::Event) ? value(Role::Event) : nullptr},
          !value(Role::Flags)->isConstant(0));
    default:
      return runDeviceQuery(I, C, Row);
    case Effect::GetLastError:
    case Effect::PeekLastError:
      return;
    }
  }

private:
  Term aligned(Term Width) {
    return Terms.times(Terms.binary(Op::Div,
                                    Terms.plus(Width, PitchAlignment - 1),
                                    Terms.constant(PitchAlignment, U64)),
                       PitchAlignment);
  }

  Term newBuffer(Term Bytes, Term Pitch) {
    Space In = Row.Memory == Allocator::Device    ? Space::DeviceHeap
               : Row.Memory == Allocator::Managed ? Space::Managed
                                                  : Space::Pinned;
    if (Row.has(Role::Pool)) {
      const Region *Pool = I.Record.regionOf(value(Role::Pool), I.Now.When);
      In = Pool ? Pool->PoolIn : Space::Unknown;
    }
    Region &R = I.allocate(In, Row.Memory, Bytes, cast<Expr>(C.At));
    R.Name = resultName();
    R.Pitch = Pitch;
    R.StreamOrdered = Row.has(Role::Stream);
    R.HasEscaped = graphs().manageMemory(C.At, Row.Name, stream());
    return I.Store.addressOf(R);
  }

  void allocate() {
    if (!Row.has(Role::PitchResult)) {
      Term Buffer = newBuffer(value(Role::Bytes), nullptr);
      if (Row.has(Role::Stream) && !graphs().mayCapture())
        I.record(C.At, Ordering{{}, Effect::Allocate, stream(), Buffer});
      return setResult(Buffer);
    }
    Term Pitch = aligned(value(Role::Bytes));
    setResult(Pitch, Role::PitchResult);
    setResult(newBuffer(Terms.mul(Pitch, value(Role::Rows)), Pitch));
  }

  void allocate3D() {
    auto Extent = [&](StringRef Name) {
      return field(value(Role::Parameters), pointeeOf(Role::Parameters), Name);
    };
    Term Pitch = aligned(Extent("width"));
    Term Buffer = newBuffer(
        Terms.mul(Terms.mul(Pitch, Extent("height")), Extent("depth")), Pitch);
    for (auto [Name, Value] : {std::pair("ptr", Buffer),
                               {"pitch", Pitch},
                               {"xsize", Extent("width")},
                               {"ysize", Extent("height")}})
      setField(value(Role::Result), pointeeOf(Role::Result), Name, Value);
  }

  void createHandle() {
    Region &R =
        I.allocate(Space::Handle, Allocator::None, nullptr, cast<Expr>(C.At));
    Term Flags = value(Role::Flags);
    R.NonBlocking = Flags->isConstant() && (Flags->value() & StreamNonBlocking);
    R.Name = resultName();
    setResult(I.Store.addressOf(R));
  }

  Term Status;
};

} // namespace

Term modelRuntime(Interpreter &I, const Call &C) {

  const RuntimeFunction *Row = runtimeFunction(C.Callee);
  if ((!Row && !returnsStatus(C.Callee)) || !isa<Expr>(C.At))
    return nullptr;
  // The C++ overload with a pool is the other function under this name.
  if (Row && Row->Name == "cudaMallocAsync" && C.size() == 4)
    Row = findRuntimeFunction("cudaMallocFromPoolAsync");
  const ScalarType Ty = I.slotOf(C.type()).Ty;
  if (I.onDevice()) {
    if (!neverWaits(C.name()) && !(Row && Row->Roles.empty()))
      I.unmodelled(C.At, "a call of '" + C.name() + "'");
    I.escape(C, Fill::Opaque);
    I.record(C.At, Barrier{{}, Scope::Unknown, nullptr, C.name()});
    return I.Terms.constant(0, Ty);
  }
  I.Record.PerThreadStreams |=
      C.name().ends_with("_ptds") || C.name().ends_with("_ptsz");
  Term Symbol = I.Terms.symbol(mark::Status, Ty, 0, 0);
  if (Row) {
    WorkCall(I, C, *Row, Symbol).run();
  } else {
    // Handles are pointers too, but nothing behind them is the program's.
    Call Outputs = C;
    for (Call::Argument &A : Outputs.Arguments)
      if (const Region *R = A.Type->isPointerType()
                                ? I.Record.regionOf(A.Value, I.Now.When)
                                : nullptr;
          R && R->In == Space::Unknown)
        A.Value = I.Terms.lost(U64);
    const StringRef Name = C.name();
    if ((Name.starts_with("cudaGraph") || Name.contains("Capture")) &&
        !Name.starts_with("cudaGraphics") && !Name.ends_with("Destroy") &&
        !Name.contains("Upload") && !Name.contains("DotPrint") &&
        !Name.ends_with("GetNodes") && !Name.contains("IsCapturing"))
      I.StreamGraphs->giveUp();
    if (!neverWaits(Name) && !Name.starts_with("cudaMemcpy"))
      I.letKeep(Outputs, /*Handles=*/false);
    I.escape(Outputs, Fill::Opaque);
  }

  I.record(C.At, Status{{}, Symbol, Row, plainRuntimeName(C.name())});
  return Symbol;
}

} // namespace cudalint
