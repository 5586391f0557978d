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
      return I.record(
          C.At,
          Release{
              {}, value(Role::Destination), Row.Memory, Row.Name, stream()});
    case Effect::Register:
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
      return copy();
    case Effect::Copy3D:
      return copy3D();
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
      return launch();
    case Effect::CreateStream:
    case Effect::CreateEvent:
      return createHandle();
    case Effect::Reorder:
      setResult(Terms.lost(U64));
      [[fallthrough]];
    case Effect::Synchronize:
    case Effect::RecordEvent:
    case Effect::WaitForEvent:
      return I.record(
          C.At, Ordering{{},
                         Row.Does,
                         stream(),
                         Row.has(Role::Event) ? value(Role::Event) : nullptr});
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
    return I.Store.addressOf(R);
  }

  void allocate() {
    if (!Row.has(Role::PitchResult)) {
      Term Buffer = newBuffer(value(Role::Bytes), nullptr);
      if (Row.has(Role::Stream))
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

  /// The device's address of the variable that a symbol argument names.
  Term symbol(Role R) {
    Term Address = Terms.lost(U64);
    const auto Targets = I.Record.targets(
        argument(R) ? argument(R)->Value : Address, I.Now.When);
    for (const Target &T : Targets) {
      const Region &Given = *T.Memory;
      Term Own = Terms.lost(U64);
      if (Given.OnDevice || (Given.In == Space::Managed && Given.Declaration))
        Own = Terms.address((Given.OnDevice ? *Given.OnDevice : Given).Id,
                            T.Offset);
      else if (Targets.size() == 1 && Given.In != Space::Unknown &&
               Given.In != Space::Opaque)
        I.record(C.At, BadSymbol{{}, &Given});
      Address =
          &T == Targets.begin() ? Own : Terms.select(T.When, Own, Address);
    }
    return Address;
  }

  Copy::Side side(Role Plain, Role Symbol, Role Pitch) {
    const Call::Argument *A = argument(Row.has(Plain) ? Plain : Symbol);
    if (!A)
      return {};
    Copy::Side S;
    S.Pointer = Row.has(Plain)
                    ? value(Plain)
                    : Terms.add(symbol(Symbol), value(Role::SymbolOffset));
    S.Pitch = Row.has(Pitch) ? value(Pitch) : nullptr;
    S.Argument = A->Written;
    return S;
  }

  void copy() {
    Copy E{{},
           &Row,
           side(Role::Destination, Role::DestinationSymbol,
                Role::DestinationPitch),
           side(Role::Source, Role::SourceSymbol, Role::SourcePitch),
           value(Role::Bytes),
           Row.has(Role::Rows) ? value(Role::Rows) : Terms.constant(1, U64),
           argument(Role::Direction) ? value(Role::Direction) : nullptr,
           stream()};
    if (!E.To.Pointer)
      return;
    I.record(C.At, E);
    if (E.From.Pointer && !Row.has(Role::Rows))
      I.copyBytes(E.To.Pointer, E.From.Pointer, E.Bytes);
    else
      I.forgetBytes(E.To.Pointer, Row.has(Role::Rows) ? nullptr : E.Bytes);
  }

  /// A 3-D copy is logged as the rows of all its slices.
  void copy3D() {
    Term Parameters = value(Role::Parameters);
    auto Part = [&](StringRef Outer, StringRef Name) {
      const auto [Object, T] =
          I.member(Parameters, pointeeOf(Role::Parameters), Outer);
      return field(Object, T, Name);
    };
    auto Side = [&](const Twine &Prefix) {
      const std::string Pointer = (Prefix + "Ptr").str(),
                        Position = (Prefix + "Pos").str();
      Term Pitch = Part(Pointer, "pitch");
      Term Rows =
          Terms.add(Terms.mul(Part(Position, "z"), Part(Pointer, "ysize")),
                    Part(Position, "y"));
      return Copy::Side{
          Terms.add(Part(Pointer, "ptr"),
                    Terms.add(Terms.mul(Rows, Pitch), Part(Position, "x"))),
          Pitch};
    };
    Copy E{{},
           &Row,
           Side("dst"),
           Side("src"),
           Part("extent", "width"),
           Terms.mul(Part("extent", "height"), Part("extent", "depth")),
           field(Parameters, pointeeOf(Role::Parameters), "kind"),
           stream()};
    // With a CUDA array on one side, the width counts elements and not bytes.
    for (auto [Name, S] : {std::pair("dstArray", &E.To), {"srcArray", &E.From}})
      if (!field(Parameters, pointeeOf(Role::Parameters), Name)->isConstant(0))
        S->Pointer = E.Bytes = Terms.lost(U64);
    I.record(C.At, E);
    I.forgetBytes(E.To.Pointer, nullptr);
  }

  void readConfiguration(Launch &L) {
    Term Config = value(Role::Parameters);
    const QualType T = pointeeOf(Role::Parameters);
    L.Size = {I.loadExtents(I.member(Config, T, "gridDim").first),
              I.loadExtents(I.member(Config, T, "blockDim").first),
              field(Config, T, "dynamicSmemBytes")};
    L.Stream = field(Config, T, "stream");
    const QualType Attribute =
        I.member(Config, T, "attrs").second->getPointeeType();
    Term Count = field(Config, T, "numAttrs");
    constexpr int64_t MaxAttributes = 16;
    for (int64_t Index = 0;
         !Attribute.isNull() && Count->isConstant() &&
         Index < std::min<Wide>(Count->value(), MaxAttributes);
         ++Index) {
      Term Own =
          I.offset(field(Config, T, "attrs"), Index * I.sizeOf(Attribute));
      if (field(Own, Attribute, "id")
              ->isConstant(LaunchAttributeClusterDimension))
        L.Size.Cluster = I.loadExtents(I.member(Own, Attribute, "val").first);
    }
  }

  void launch() {
    Launch L;
    L.Status = Status;
    if (Row.Does == Effect::LaunchWithConfig) {
      readConfiguration(L);
    } else {
      L.Size = {I.loadExtents(value(Role::Grid)),
                I.loadExtents(value(Role::Block)), value(Role::SharedBytes)};
      L.Stream = stream();
    }
    I.launch(C.At, value(Role::Kernel), std::move(L),
             [&](unsigned Index, QualType T) {
               if (Row.has(Role::Arguments))
                 return Call::Argument{I.load(I.offset(value(Role::Arguments),
                                                       int64_t(8) * Index),
                                              {U64, true}),
                                       T, true, nullptr};
               const size_t Position = Row.Roles.size() + Index;
               return Position < C.size()
                          ? C.Arguments[Position]
                          : Call::Argument{Terms.lost(U64), T, true, nullptr};
             });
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

/// CUB's device-wide algorithms return the last error after their own launches.
static Term modelCub(Interpreter &I, const Call &C) {
  if (I.onDevice() || !C.className().starts_with("Device") ||
      nameOf(C.type()->getAsEnumDecl()) != "cudaError")
    return nullptr;
  I.escape(C, Fill::Opaque);
  Term Symbol = I.Terms.symbol(mark::Status, I.slotOf(C.type()).Ty, 0, 0);
  I.record(
      C.At,
      Status{{}, Symbol, findRuntimeFunction("cudaPeekAtLastError"), C.name()});
  return Symbol;
}

Term modelRuntime(Interpreter &I, const Call &C) {
  if (libraryOf(C.Callee) == "cub")
    return modelCub(I, C);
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
    I.escape(Outputs, Fill::Opaque);
  }

  I.record(C.At, Status{{}, Symbol, Row, plainRuntimeName(C.name())});
  return Symbol;
}

} // namespace cudalint
