//===- ByteSizeFix.cpp - Turns a count of elements into bytes -------------===//

#include "Checks/FixIts/ByteSizeFix.h"
#include "Checks/FixIts/Usage.h"
#include "Cuda/Recognizers.h"

using namespace clang;

namespace cudalint {

static Fix multiply(const CallExpr *Call, const Expr *Size, StringRef Element,
                    const ASTContext &AST) {
  const CharSourceRange Range = fileRangeIn(Call, Size, AST);
  const StringRef Text = textOf(Range, AST);
  // A size that says it is in bytes is wrong where it is computed.
  if (Text.empty() || Text.contains("sizeof") ||
      Text.contains_insensitive("byte"))
    return {};
  const std::string Factor = (" * sizeof(" + Element + ")").str();
  if (!isa<BinaryOperator, AbstractConditionalOperator, CXXOperatorCallExpr>(
          Size->IgnoreImplicit()))
    return {FixItHint::CreateInsertion(Range.getEnd(), Factor)};
  return {FixItHint::CreateInsertion(Range.getBegin(), "("),
          FixItHint::CreateInsertion(Range.getEnd(), ")" + Factor)};
}

static Fix fixSharedMemory(const Launch &L, const Access &Faulty,
                           Analysis &Unit) {
  Usage &Uses = Usage::of(Unit);
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(L.At);
  const auto *Array = cast<VarDecl>(Faulty.Memory->Declaration);
  const ArrayType *Elements = Unit.AST.getAsArrayType(Array->getType());
  // A typedef or a template's parameter is not the same everywhere.
  const auto *Element =
      Elements ? dyn_cast<BuiltinType>(Elements->getElementType().getTypePtr())
               : nullptr;
  if (!Call || !Element ||
      sizeOf(QualType(Element, 0), Unit.AST) != Faulty.Bytes ||
      Uses.Text.varies(Array->getSourceRange()) || !Uses.isAlwaysTraced(Call))
    return {};
  for (const Launch *Other : Uses.runsOf<Launch>(Call))
    if (Other->Kernel != L.Kernel || Other->Size.Block != L.Size.Block ||
        Other->Size.SharedBytes != L.Size.SharedBytes ||
        placeKey(*Other) != placeKey(L))
      return {};
  return multiply(Call->getConfig(), configurationOf(Call)[2],
                  Element->getName(Unit.AST.getPrintingPolicy()), Unit.AST);
}

/// Whether a copy has the same mistake. With only the buffer mended, it would
/// leave most elements unset, and no check of bounds would show that:
///   cudaMalloc(&device, n);
///   cudaMemcpy(device, host, n, cudaMemcpyHostToDevice);
static bool isCopiedWithItsSize(const Region &Memory, Trace &Record) {
  for (const EntryPoint &Entry : Record.Entries)
    for (const Copy *C : Entry.all<Copy>())
      for (Term Pointer : {C->To.Pointer, C->From.Pointer})
        if (Pointer && C->Bytes &&
            Record.regionOf(Pointer, C->When) == &Memory &&
            Record.Terms.equal(Memory.Size, C->Bytes)->isTrue())
          return true;
  return false;
}

static Fix fixAllocation(const Access &Faulty, Analysis &Unit) {
  const Region &Memory = *Faulty.Memory;
  const auto *Call = dyn_cast_or_null<CallExpr>(Memory.Origin);
  const Expr *Result = argumentFor(Call, Role::Result),
             *Size = argumentFor(Call, Role::Bytes);
  const auto *Address = dyn_cast_or_null<UnaryOperator>(
      Result ? Result->IgnoreParenCasts() : nullptr);
  if (!Address || Address->getOpcode() != UO_AddrOf || !Size || Memory.Pitch ||
      sizeOf(Address->getSubExpr()->getType()->getPointeeType(), Unit.AST) !=
          Faulty.Bytes)
    return {};
  Usage &Uses = Usage::of(Unit);
  const StringRef Pointer =
      textOf(fileRangeIn(Call, Address->getSubExpr(), Unit.AST), Unit.AST);
  const std::vector<const Status *> Runs = Uses.runsOf<Status>(Call);
  // Another caller may well pass bytes.
  const bool HasOneCaller = llvm::all_of(Runs, [&](const Status *Run) {
    return Run->At == Call && placeKey(*Run) == placeKey(*Runs.front());
  });
  const bool HasOneSize =
      llvm::all_of(Unit.trace().Regions, [&](const Region &Other) {
        return Other.Origin != Call || Other.Size == Memory.Size;
      });
  if (Pointer.empty() || !HasOneCaller || !HasOneSize ||
      !Uses.isAlwaysTraced(Call) || isCopiedWithItsSize(Memory, Unit.trace()))
    return {};
  return multiply(Call, Size, ("*" + Pointer).str(), Unit.AST);
}

Fix byteSizeFix(const Launch &L, const Access &Faulty, Analysis &Unit) {
  if (!Unit.offersFixes())
    return {};
  return Faulty.Memory->DynamicShared ? fixSharedMemory(L, Faulty, Unit)
                                      : fixAllocation(Faulty, Unit);
}

} // namespace cudalint
