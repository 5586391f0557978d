//===- Cublas.cpp - cuBLAS ------------------------------------------------===//

#include "Cuda/BlasApi.h"
#include "Execution/Models/Libraries/DeviceWork.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;

namespace cudalint {

/// A handle's sort is its pointer mode, plus one.
constexpr Wide HostMode = 1, DeviceMode = 2;

namespace {

class BlasCall {
public:
  BlasCall(Interpreter &I, const Call &C, const BlasRoutine &Row)
      : I(I), Terms(I.Terms), Row(Row), Work(I, C),
        Handle(I.valueOf(C.Arguments[0])),
        Mode(stateOfHandle(I, Handle, field::Sort)) {
    const Call::Argument *Next = C.Arguments.begin();
    for (const StringRef Name : llvm::split(Row.Parameters, ' '))
      Given[Name] = ++Next;
  }

  Term run() {
    Work.useHandle(Handle);
    for (const StringRef Operand : llvm::split(Row.Operands, ' '))
      addOperand(Operand);
    for (const StringRef Name : {"alpha", "beta", "result"})
      if (const Call::Argument *Scalar = Given.lookup(Name))
        addScalar(*Scalar, Name == "result");
    return Work.queue();
  }

private:
  Term number(const Twine &Name) {
    const Call::Argument *A = Given.lookup(Name.str());
    return A ? numberIn(I, *A) : nullptr;
  }

  Term length(StringRef Text) {
    if (const auto [Flag, Arms] = Text.split('?'); !Arms.empty())
      return Terms.select(Terms.isNonZero(number(Flag)),
                          length(Arms.split('|').first),
                          length(Arms.split('|').second));
    Term Sum = Terms.constant(0);
    for (const StringRef Part : llvm::split(Text, '+'))
      Sum = Terms.add(Sum, Part == "1" ? Terms.constant(1) : number(Part));
    return Sum;
  }

  /// Whether a factor is known not to be zero.
  bool counts(StringRef Name) {
    const Call::Argument &Factor = *Given.lookup(Name);
    const QualType T =
        Factor.Written
            ? pointeeOfWrapper(I.AST,
                               Factor.Written->IgnoreParenCasts()->getType())
            : QualType();
    if (T.isNull() || !T->isArithmeticType())
      return false;
    return Terms.isNonZero(I.load(I.valueOf(Factor), I.slotOf(T)))->isTrue();
  }

  Term elementBytes(StringRef Name, const Call::Argument &Pointer) {
    Term Type = number(Name + "Type");
    const int64_t Bytes = Type && Type->isConstant()
                              ? bytesOfDataType(int64_t(Type->value()))
                              : 0;
    return Bytes ? Terms.constant(Bytes) : elementBytesOf(I, Pointer);
  }

  void addOperand(StringRef Text) {
    SmallVector<StringRef, 4> Parts;
    Text.split(Parts, ':');
    const StringRef Name = Parts[0];
    Call::Argument Pointer = *Given.lookup(Name);
    std::string Use = Parts[1].lower();
    if (Use == "b")
      Use = counts("beta") ? "rw" : "w";
    else if (Use == "a" || Use == "c")
      Use = counts(Use == "a" ? "alpha" : "beta") ? "r" : "";

    Term Count = length(Parts[2]), Lines = nullptr,
         Step = number((Parts.size() > 3 ? "ld" : "inc") + Name.lower());
    if (Parts.size() > 3) {
      Lines = length(Parts[3]);
      Work.Made.Rules.push_back(
          {Terms.atMost(Count, Step),
           "'ld" + Name.lower() + "' is {0}, but a column of " + Name.str() +
               " has {1} elements",
           {Step, Count},
           "cuBLAS stores a matrix column by column; give the distance from "
           "one column to the next"});
    } else if (!Step) {
      Count = Terms.binary(Op::Div, Terms.mul(Count, Terms.plus(Count, 1)),
                           Terms.constant(2));
    } else if (!Step->isConstant(1)) {
      Lines = std::exchange(Count, Terms.constant(1));
      Step = Terms.binary(Op::Max, Step, Terms.times(Step, -1));
    }
    if (Use.empty())
      return;
    auto Add = [&] {
      Term Element = elementBytes(Name, Pointer);
      LibraryCall::Operand &Added =
          Work.add(Pointer, Use, Terms.mul(Count, Element));
      Added.IsSparse = llvm::isUpper(Parts[1].front());
      if (Lines && Step == Count)
        Added.Bytes = Terms.mul(Added.Bytes, Lines);
      else if (Lines)
        std::tie(Added.Rows, Added.Pitch) =
            std::pair(Lines, Terms.mul(Step, Element));
      if (Term Stride = number("stride" + Name))
        repeat(Added, number("batch"), Terms.mul(Stride, Element));
    };
    Term Batch = number("stride" + Name) ? nullptr : number("batch");
    if (!Batch)
      return Add();
    // The matrices of a batch come in an array of pointers.
    const Call::Argument Array = Pointer;
    Work.add(Array, "r", Terms.times(Batch, 8));
    Pointer.Type = Array.Type->getPointeeType();
    for (Term Index : {Terms.constant(0), Terms.plus(Batch, -1)}) {
      Pointer.Value =
          I.load(Terms.add(Array.Value, Terms.times(Index, 8)), {U64});
      Add();
    }
    for (const Target &To : I.Record.targets(Array.Value, I.Now.When))
      I.Store.escapeFrom(I.Now.Cells, *To.Memory);
  }

  void repeat(LibraryCall::Operand &One, Term Times, Term Stride) {
    One.IsSparse |= One.Pitch != nullptr;
    if (One.Pitch)
      One.Bytes =
          Terms.add(Terms.mul(Terms.plus(One.Rows, -1), One.Pitch), One.Bytes);
    One.Rows = Times;
    One.Pitch = Stride;
  }

  void addScalar(const Call::Argument &Scalar, bool IsResult) {
    using Side = LibraryCall::Side;
    Term Bytes = elementBytesOf(I, Scalar);
    // The host reads a factor at once, and waits for a result.
    Work.Made.Waits |= IsResult && !Mode->isConstant(DeviceMode);
    LibraryCall::Operand &Added = Work.add(Scalar,
                                           IsResult                       ? "w"
                                           : Mode->isConstant(DeviceMode) ? "r"
                                                                          : "",
                                           Bytes);
    Added.On = Mode->isConstant(DeviceMode)              ? Side::Device
               : Mode->isConstant(HostMode) && !IsResult ? Side::Host
                                                         : Side::Either;
    Added.Because = Mode->isConstant(DeviceMode)
                        ? "the handle is in device pointer mode"
                        : "the handle is in host pointer mode";
  }

  Interpreter &I;
  TermPool &Terms;
  const BlasRoutine &Row;
  DeviceWork Work;
  Term Handle, Mode;
  llvm::StringMap<const Call::Argument *> Given;
};

} // namespace

/// `cublasSetVector(n, size, from, inc, to, inc)`, the same for a matrix with
/// rows and columns, and their forms that get, or take a stream.
static Term transfer(Interpreter &I, const Call &C, bool IsMatrix) {
  TermPool &Terms = I.Terms;
  const ArrayRef<Call::Argument> Rest =
      ArrayRef(C.Arguments).drop_front(IsMatrix ? 2 : 1);
  Term Element = numberIn(I, Rest[0]),
       Count = IsMatrix ? numberIn(I, C.Arguments[0]) : Terms.constant(1),
       Lines = numberIn(I, C.Arguments[IsMatrix]);
  DeviceWork Work(I, C);
  Work.Made.Waits = Rest.size() == 5 || C.name().contains("Get");
  if (Rest.size() > 5)
    Work.Made.Stream = I.valueOf(Rest[5]);
  for (const bool IsTarget : {false, true}) {
    Term Step = numberIn(I, Rest[IsTarget ? 4 : 2]),
         Bytes = Terms.mul(Count, Element);
    LibraryCall::Operand &Added =
        Work.add(Rest[IsTarget ? 3 : 1], IsTarget ? "w" : "r",
                 Step == Count ? Terms.mul(Bytes, Lines) : Bytes);
    Added.On = IsTarget == C.name().contains("Set") ? LibraryCall::Side::Device
                                                    : LibraryCall::Side::Either;
    // To copy what was never written is not yet to use it.
    Added.IsSparse = true;
    if (Step != Count)
      std::tie(Added.Rows, Added.Pitch) =
          std::pair(Lines, Terms.mul(Step, Element));
    if (IsMatrix)
      Work.Made.Rules.push_back(
          {Terms.atMost(Count, Step),
           "a leading dimension is {0}, but a column has {1} elements",
           {Step, Count},
           "give the distance from one column to the next"});
  }
  return Work.queue();
}

Term modelCublas(Interpreter &I, const Call &C) {
  StringRef Name = C.name();
  if (!Name.consume_front("cublas") || !isOfDeviceLibrary(C.Callee) ||
      C.size() == 0)
    return nullptr;
  if (Name == "Create_v2") {
    createHandle(I, C, C.Arguments[0], I.Terms.constant(HostMode));
    return success(I, C);
  }
  if (Name == "SetStream_v2" && C.size() == 2)
    return setStreamOfHandle(I, C);
  if (Name == "SetPointerMode_v2" && C.size() == 2) {
    Term Handle = I.valueOf(C.Arguments[0]);
    // The stream of a handle from elsewhere stays unknown.
    I.setState(Handle, field::Stream, stateOfHandle(I, Handle, field::Stream));
    I.setState(Handle, field::Sort,
               I.Terms.plus(numberIn(I, C.Arguments[1]), 1));
    return success(I, C);
  }
  if (Name == "SetMathMode" || Name == "SetAtomicsMode")
    return success(I, C);
  if (const bool IsMatrix = Name.substr(1).starts_with("etMatrix");
      (IsMatrix || Name.substr(1).starts_with("etVector")) &&
      C.size() >= 6U + IsMatrix)
    return transfer(I, C, IsMatrix);
  const BlasRoutine *Row = findBlasRoutine(C.name());
  if (!Row || C.size() <= Row->Parameters.count(' ') + 1 ||
      !C.Arguments[0].Type->isPointerType())
    return nullptr;
  return BlasCall(I, C, *Row).run();
}

} // namespace cudalint
