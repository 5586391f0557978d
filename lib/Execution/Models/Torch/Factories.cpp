//===- Factories.cpp - Calls that allocate a tensor -----------------------===//

#include "Execution/Models/Torch/TorchCall.h"

using namespace clang;

namespace cudalint {

using Sort = Version::Sort;

void TorchCall::takeLayout(TensorRecord &New, TensorRecord &Model,
                           Term Format) {
  const bool Preserves = !Format || Format->isConstant(FormatPreserve);
  All.setContiguous(New, Terms.boolean(true));
  if (!Preserves && !Format->isConstant(FormatContiguous)) {
    New.IsContiguous = Terms.lost(Bool);
    New.HasFormat = Terms.boolean(true);
  } else if (Preserves &&
             All.fixedRank(*Model.Shape, I.Now.When).value_or(2) > 1) {
    // A view with gaps gives a dense tensor, whose order is not followed.
    const bool HasGaps =
        Model.IsContiguous->isFalse() && Model.IsDense->isFalse();
    New.IsContiguous = HasGaps ? Terms.lost(Bool) : Model.IsContiguous;
    New.HasFormat = Model.HasFormat;
    New.OrderedLike = Model.OrderedLike;
  }
  New.IsDense = Terms.boolean(true);
}

static void apply(TermPool &Terms, const TensorSettings &Given,
                  TensorRecord &T) {
  if (Given.Type)
    T.Type = Terms.cast(Given.Type, T.Type->Ty);
  if (Given.DeviceType) {
    T.DeviceType = Terms.cast(Given.DeviceType, T.DeviceType->Ty);
    T.Device = Given.Device ? Terms.cast(Given.Device, T.Device->Ty)
                            : Terms.lost(T.Device->Ty);
  }
  T.IsPinned = Given.IsPinned && !Given.IsPinned->isConstant(0);
}

Term TorchCall::runFactory(TensorRecord *Self) {
  StringRef What = Name;
  const bool IsLike = What.consume_back("_like"),
             IsNew = What.consume_front("new_");
  const bool Resizes = Self && (Name == "resize_" || Name == "resize_as_");
  if (Self && Name == "zero_") {
    All.clear(*Self);
    return C.Result ? give(*Self) : Subject;
  }
  if (!Resizes &&
      (!isAmong(What, "empty zeros ones full rand randn") || !C.Result ||
       !isTensor(C.type()) || (IsLike || IsNew) != (Self != nullptr)))
    return nullptr;
  if (!IsLike && Arguments.empty())
    return nullptr;
  TensorRecord &New = Self ? All.derived(*Self, C.At) : All.unknown(C.At);
  if (!Self) {
    New.IsDefined = Terms.boolean(true);
    New.DeviceType = Terms.constant(DeviceTypeCpu, New.DeviceType->Ty);
    if (What != "full")
      New.Type =
          Terms.constant(elementTypeNamed("Float")->Number, New.Type->Ty);
  }
  const TensorSettings Given = settings();
  apply(Terms, Given, New);
  New.Shape = IsLike                           ? Self->Shape
              : holdsTensor(Arguments[0].Type) ? tensorIn(Arguments[0]).Shape
                                               : shapeIn(Arguments[0]);
  takeLayout(New, IsLike ? *Self : New,
             IsLike || Given.Format ? Given.Format
                                    : Terms.constant(FormatContiguous));
  if (Resizes) {
    All.escape(*Self);
    New.Name = Self->Name;
    replace(*Self, New);
    return Subject;
  }
  All.allocate(New, What == "empty"   ? Sort::Unset
                    : What == "zeros" ? Sort::Fill
                                      : Sort::Unknown);
  return give(New);
}

/// Calls that give the tensor itself if it is already as they would make it.
Term TorchCall::runConversion(TensorRecord &Self) {
  if (!C.Result ||
      !isAmong(Name, "contiguous expect_contiguous clone detach alias to "
                     "toType type_as cuda cpu pin_memory"))
    return nullptr;
  TensorSettings Given = settings();
  if (!Arguments.empty() && holdsTensor(Arguments[0].Type)) {
    const TensorRecord &Model = tensorIn(Arguments[0]);
    Given = {Model.DeviceType, Model.Device, Model.Type};
  }
  if (Name == "cuda" || Name == "cpu" || Name == "pin_memory")
    Given = {Terms.constant(Name == "cuda" ? DeviceTypeCuda : DeviceTypeCpu),
             nullptr, nullptr, Terms.boolean(Name == "pin_memory")};
  if (Name.ends_with("contiguous") && !Given.Format)
    Given.Format = Terms.constant(FormatContiguous);
  auto Stays = [&](Term Old, Term Wanted) {
    return !Wanted ||
           Terms.equal(All.known(Old), Terms.cast(All.known(Wanted), Old->Ty))
               ->isTrue();
  };
  const bool Arranges =
      Given.Format && !Given.Format->isConstant(FormatPreserve);
  if (!isAmong(Name, "clone pin_memory") && Stays(Self.Type, Given.Type) &&
      Stays(Self.DeviceType, Given.DeviceType) &&
      Stays(Self.Device, Given.Device) &&
      (!Arranges ||
       All.known(Given.Format->isConstant(FormatContiguous) ? Self.IsContiguous
                                                            : Self.HasFormat)
           ->isTrue()))
    return give(Self);

  TensorRecord &New = All.derived(Self, C.At);
  apply(Terms, Given, New);
  New.Shape = Self.Shape;
  takeLayout(New, Self, Given.Format);
  if (Name != "clone") {
    All.escape(Self);
    if (!Arranges)
      std::tie(New.IsContiguous, New.IsDense) =
          std::pair(Self.IsContiguous, Self.IsDense);
  }
  if (Name.ends_with("contiguous"))
    New.Name = Self.Name;
  if (New.DeviceType->isConstant(DeviceTypeCpu))
    I.record(C.At, Ordering{{}, Effect::Reorder});
  All.allocate(New, Sort::Unknown);
  return give(New);
}

} // namespace cudalint
