//===- Cufft.cpp - cuFFT's plans ------------------------------------------===//

#include "Execution/Models/Libraries/DeviceWork.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudalint {

namespace {

/// The values of cufftType, which are the sorts of a plan.
constexpr struct Transform {
  llvm::StringLiteral Name;
  Wide Type;
} Transforms[] = {{"R2C", 0x2a}, {"C2R", 0x2c}, {"C2C", 0x29},
                  {"D2Z", 0x6a}, {"Z2D", 0x6c}, {"Z2Z", 0x69}};
/// The sort of a handle that has no plan yet.
constexpr Wide Unplanned = 1;

/// How one side of a batch lies in memory, as `cufftPlanMany` takes it.
struct Layout {
  /// Empty for the basic layout, which has no gaps.
  SmallVector<Term, 3> Embedding = {};
  Term Stride = nullptr, Distance = nullptr;
};

} // namespace

static const Transform *transformOf(Term Type) {
  const auto *Row = llvm::find_if(
      Transforms, [&](const Transform &T) { return Type->isConstant(T.Type); });
  return Row == std::end(Transforms) ? nullptr : Row;
}

/// The elements from the first to the last of a batch.
static Term spanOf(TermPool &Terms, SmallVector<Term, 3> Sizes, bool IsHalved,
                   Term Batch, const Layout &In) {
  if (IsHalved)
    Sizes.back() =
        Terms.plus(Terms.binary(Op::Div, Sizes.back(), Terms.constant(2)), 1);
  Term Last = Terms.constant(0);
  if (In.Embedding.empty()) {
    for (Term Size : Sizes)
      Batch = Terms.mul(Batch, Size);
    return Batch;
  }
  for (const auto [Size, Extent] : llvm::zip(Sizes, In.Embedding))
    Last = Terms.add(Terms.mul(Last, Extent), Terms.plus(Size, -1));
  return Terms.plus(Terms.add(Terms.mul(Terms.plus(Batch, -1), In.Distance),
                              Terms.mul(Last, In.Stride)),
                    1);
}

/// Form is "1d", "2d", "3d" or "Many", and Rest what follows the handle.
static void plan(Interpreter &I, Term Handle, StringRef Form,
                 ArrayRef<Call::Argument> Rest) {
  TermPool &Terms = I.Terms;
  const bool IsMany = Form.starts_with("Many");
  Term Rank =
      IsMany ? numberIn(I, Rest[0]) : Terms.constant(Form.front() - '0');
  const size_t Axes =
      Rank->isConstant() && Rank->value() >= 1 && Rank->value() <= 3
          ? size_t(Rank->value())
          : 0;
  if (!Axes || Rest.size() < (IsMany ? 10 : Axes + 1 + (Axes == 1)))
    return;
  auto List = [&](const Call::Argument &Array) {
    SmallVector<Term, 3> Values;
    const QualType T = Array.Type->getPointeeType();
    for (size_t Axis = 0; Axis < Axes && !Array.Value->isConstant(0); ++Axis)
      Values.push_back(Terms.cast(
          I.load(I.offset(Array.Value, Axis * I.sizeOf(T)), I.slotOf(T)), I64));
    return Values;
  };
  SmallVector<Term, 3> Sizes =
      IsMany ? List(Rest[1])
             : llvm::map_to_vector<3>(
                   Rest.take_front(Axes),
                   [&](const Call::Argument &A) { return numberIn(I, A); });
  Term Type = numberIn(I, Rest[IsMany ? 8 : Axes]),
       Batch = IsMany || Axes == 1 ? numberIn(I, Rest[IsMany ? 9 : 2])
                                   : Terms.constant(1);
  std::array<Layout, 2> Sides;
  if (IsMany && !Rest[2].Value->isConstant(0) && !Rest[5].Value->isConstant(0))
    for (const size_t Side : {0, 1})
      Sides[Side] = {List(Rest[2 + 3 * Side]), numberIn(I, Rest[3 + 3 * Side]),
                     numberIn(I, Rest[4 + 3 * Side])};
  const Transform *Row = transformOf(Type);
  if (!Row || Sizes.empty())
    return;
  // The complex side of a real transform holds only half of the spectrum.
  auto IsReal = [&](size_t Letter) {
    return Row->Name[Letter] == 'R' || Row->Name[Letter] == 'D';
  };
  I.setState(Handle, field::Stream, stateOfHandle(I, Handle, field::Stream));
  I.setState(Handle, field::Sort, Type);
  I.setState(Handle, field::Input,
             spanOf(Terms, Sizes, IsReal(2), Batch, Sides[0]));
  I.setState(Handle, field::Output,
             spanOf(Terms, Sizes, IsReal(0), Batch, Sides[1]));
  I.setState(Handle, field::IsDense,
             Terms.constant(Sides[0].Embedding.empty()));
}

static Term execute(Interpreter &I, const Call &C, StringRef Form) {
  TermPool &Terms = I.Terms;
  Term Handle = I.valueOf(C.Arguments[0]);
  DeviceWork Work(I, C);
  Work.useHandle(Handle);
  const Transform *Planned = transformOf(stateOfHandle(I, Handle, field::Sort));
  if (Planned && Planned->Name != Form)
    Work.Made.Rules.push_back(
        {Terms.boolean(false),
         "its plan is for a transform of the type CUFFT_" + Planned->Name.str(),
         {},
         "plan and execute the same type of transform"});
  for (const bool IsOutput : {false, true}) {
    const Call::Argument &Data = C.Arguments[1 + IsOutput];
    Term Count =
        Planned && Planned->Name == Form
            ? I.stateOf(Handle, IsOutput ? field::Output : field::Input)
            : Terms.lost(I64);
    Work.add(Data, IsOutput ? "w" : "r",
             Terms.mul(Terms.cast(Count, I64), elementBytesOf(I, Data)))
        .IsSparse = !I.stateOf(Handle, field::IsDense)->isConstant(1) ||
                    (C.Arguments[1].Value == C.Arguments[2].Value &&
                     Form.front() != Form.back());
  }
  return Work.queue();
}

Term modelCufft(Interpreter &I, const Call &C) {
  StringRef Name = C.name();
  if (!Name.consume_front("cufft") || !isOfDeviceLibrary(C.Callee) ||
      C.size() == 0)
    return nullptr;
  if (Name == "SetStream" && C.size() == 2)
    return setStreamOfHandle(I, C);
  if (Name.consume_front("Exec") && C.size() >= 3)
    return execute(I, C, Name);
  const bool IsMade = Name.consume_front("Make");
  if (Name != "Create" && (!Name.consume_front("Plan") || C.size() < 4))
    return nullptr;
  Term Handle =
      IsMade ? I.valueOf(C.Arguments[0])
             : createHandle(I, C, C.Arguments[0], I.Terms.constant(Unplanned));
  I.HandleOrigins[Handle] = C.At;
  if (Name != "Create")
    plan(I, Handle, Name, ArrayRef(C.Arguments).drop_front());
  if (IsMade)
    I.forgetBytes(C.Arguments.back().Value, nullptr);
  return success(I, C);
}

} // namespace cudalint
