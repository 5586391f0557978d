//===- DeviceWork.cpp - What the libraries' models share ------------------===//

#include "Execution/Models/Libraries/DeviceWork.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;

namespace cudalint {

Term numberIn(Interpreter &I, const Call::Argument &A) {
  return A.Type->isIntegralOrEnumerationType() ? I.Terms.cast(I.valueOf(A), I64)
                                               : I.Terms.lost(I64);
}

Term elementBytesOf(Interpreter &I, const Call::Argument &A) {
  const QualType T = pointeeOfWrapper(I.AST, A.Type);
  const int64_t Bytes = T.isNull() ? 0 : I.sizeOf(T);
  return Bytes ? I.Terms.constant(Bytes) : I.Terms.lost(I64);
}

Term success(Interpreter &I, const Call &C) {
  return C.type()->isEnumeralType() ? I.Terms.constant(0, I.slotOf(C.type()).Ty)
                                    : I.unknownResult(C, Fill::Opaque);
}

Term createHandle(Interpreter &I, const Call &C, const Call::Argument &Result,
                  Term Sort) {
  const Slot What = I.slotOf(Result.Type->getPointeeType());
  Term Handle =
      What.IsPointer
          ? I.Store.addressOf(I.allocate(Space::Handle, Allocator::None,
                                         nullptr, cast<Expr>(C.At)))
          : I.Terms.lost(What.Ty);
  I.store(Result.Value, Handle);
  I.setState(Handle, field::Sort, Sort);
  I.HandleOrigins[Handle] = C.At;
  return Handle;
}

Term stateOfHandle(Interpreter &I, Term Handle, unsigned Field) {
  const Region *R = I.Record.regionOf(Handle, I.Now.When);
  Handle = R && R->In == Space::Handle ? I.Store.addressOf(*R) : Handle;
  Term Held = I.stateOf(Handle, Field);
  const bool IsMadeHere = !I.stateOf(Handle, field::Sort)->isConstant(0);
  return (R && R->In == Space::Handle && R->HasEscaped) ||
                 (!IsMadeHere && Held->isConstant(0))
             ? I.Terms.lost(U64)
             : Held;
}

Term setStreamOfHandle(Interpreter &I, const Call &C) {
  I.setState(I.valueOf(C.Arguments[0]), field::Stream,
             I.valueOf(C.Arguments[1]));
  return success(I, C);
}

DeviceWork::DeviceWork(Interpreter &I, const Call &C) : I(I), C(C) {
  Made.Name = C.name();
  for (const StringRef Suffix : {"_64", "_v2"})
    Made.Name.consume_back(Suffix);
  if (const StringRef Library = libraryOf(C.Callee); !Library.empty())
    Made.Name = llvm::StringSaver(I.Record.Arena)
                    .save(Library + "::" + C.className() +
                          (C.className().empty() ? "" : "::") + C.name());
  Made.Stream = I.Terms.constant(0, U64);
}

LibraryCall::Operand &DeviceWork::add(const Call::Argument &Given,
                                      StringRef Use, Term Bytes) {
  LibraryCall::Operand &Added = Made.Operands.emplace_back(
      LibraryCall::Operand{pointerIn(I, Given), I.Terms.cast(Bytes, I64)});
  Added.Reads = Use.contains('r');
  Added.Writes = Use.contains('w');
  Added.Argument = Given.Written;
  return Added;
}

void DeviceWork::useHandle(Term Handle) {
  Made.Stream = stateOfHandle(I, Handle, field::Stream);
  Made.Planned = I.HandleOrigins.lookup(Handle);
}

Term DeviceWork::queue() {
  I.StreamGraphs->enqueue(
      C.At, Made.Name, Made.Stream,
      [&I = I, At = C.At, Planned = Made](Term Stream) {
        LibraryCall E = Planned;
        E.Stream = Stream;
        for (LibraryCall::Operand &Each : E.Operands)
          if (const Region *R = I.Record.regionOf(Each.Pointer, I.Now.When);
              R && Each.Reads && !I.Defers)
            Each.Contents = I.Store.versionOf(I.Now.Cells, *R);
        Version Write{Version::Sort::Fill};
        Write.Order = I.Log ? I.Log->Events.size() : 0;
        Write.FromDevice = true;
        I.record(At, E);
        for (const LibraryCall::Operand &Each : E.Operands)
          if (Each.Writes) {
            std::tie(Write.Bytes, Write.Rows, Write.Pitch) =
                std::tuple(Each.Bytes, Each.Rows, Each.Pitch);
            I.writeRange(Each.Pointer, Write);
          }
      });
  return success(I, C);
}

} // namespace cudalint
