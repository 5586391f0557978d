//===- TorchFixes.cpp - Edits in PyTorch's idiom --------------------------===//

#include "Checks/FixIts/TorchFixes.h"
#include "Checks/FixIts/Usage.h"
#include "Cuda/Recognizers.h"
#include "Faults/Streams/HappensBefore.h"
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace cudalint {

bool hasAten(const ASTContext &AST) {
  const auto Declares = [&](const DeclContext *Within, StringRef Name) {
    return Within->lookup(&AST.Idents.get(Name));
  };
  const auto *Library =
      Declares(AST.getTranslationUnitDecl(), "at").find_first<NamespaceDecl>();
  return Library && !Declares(Library, "Tensor").empty();
}

bool includeHeader(Fix &Hints, StringRef Header, ArrayRef<StringRef> Known,
                   SourceLocation Where, Analysis &Unit) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  const RawSource &Text = Usage::of(Unit).Text;
  if (Text.includesBefore(Header, Where) ||
      llvm::any_of(Known, [&](StringRef Other) {
        return Text.includesBefore(Other, Where);
      }))
    return true;
  const SourceLocation Top = Text.topOf(Sources.getFileID(Where));
  if (Top.isValid() && llvm::none_of(Hints, [&](const FixItHint &Hint) {
        return Hint.RemoveRange.getBegin() == Top;
      }))
    Hints.push_back(FixItHint::CreateInsertion(
        Top, ("#include <" + Header + ">" + lineEndAt(Where, Sources)).str()));
  return Top.isValid();
}

/// Nothing if the launch's configuration is not written out in a file.
static std::optional<FixItHint> streamEditOf(const Stmt *At,
                                             const ASTContext &AST) {
  const std::string Current = "c10::cuda::getCurrentCUDAStream()";
  const auto *Written = dyn_cast<CUDAKernelCallExpr>(At);
  if (!Written)
    return std::nullopt;

  // In a lambda, Clang puts what is left out at the place of `<<<`.
  const auto Given = configurationOf(Written).take_while([&](const Expr *E) {
    return !isa<CXXDefaultArgExpr>(E) &&
           E->getBeginLoc() != Written->getConfig()->getBeginLoc();
  });
  const CharSourceRange Last =
      fileRangeIn(Written->getConfig(), Given.back(), AST);
  if (Last.isInvalid() ||
      (Given.size() == 4 &&
       !Given.back()->isNullPointerConstant(const_cast<ASTContext &>(AST),
                                            Expr::NPC_NeverValueDependent)))
    return std::nullopt;
  return Given.size() == 4
             ? FixItHint::CreateReplacement(Last, Current)
             : FixItHint::CreateInsertion(Last.getEnd(),
                                          (Given.size() == 2 ? ", 0, " : ", ") +
                                              Current);
}

Fix currentStreamFix(const TensorFault &F, Analysis &Unit) {
  if (!Unit.offersFixes() || !hasAten(Unit.AST))
    return {};
  // Work that stays behind would no longer be ordered with what moves.
  for (const StreamStep &S : stepsOf(Unit.trace(), *F.Entry))
    if (S.Kind != StreamStep::Sort::Touch &&
        S.Kind < StreamStep::Sort::AwaitEvent &&
        !S.Stream.is(StreamId::Sort::Unknown) &&
        !llvm::is_contained(F.Work, S.By))
      return {};
  Fix Hints;
  llvm::DenseSet<SourceLocation> Edited;
  for (const Event *Each : F.Work) {
    const std::optional<FixItHint> Edit = streamEditOf(Each->At, Unit.AST);
    if (!Edit)
      return {};
    const SourceLocation Where = Edit->RemoveRange.getBegin();
    if (Edited.insert(Where).second)
      Hints.push_back(*Edit);
    if (!includeHeader(Hints, "c10/cuda/CUDAStream.h",
                       {"CUDAContext.h", "CUDAGuard.h"}, Where, Unit))
      return {};
  }
  return Hints;
}

static Fix insertAtStart(const FunctionDecl *F, ArrayRef<std::string> Lines,
                         Analysis &Unit) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  const auto *Body = dyn_cast<CompoundStmt>(F->getBody());
  if (!Unit.offersFixes() || !hasAten(Unit.AST) || !Body ||
      Body->body_empty() || Body->getLBracLoc().isMacroID())
    return {};
  const SourceLocation First = Sources.getExpansionLoc(
                           Body->body_front()->getBeginLoc()),
                       Inside = Body->getLBracLoc().getLocWithOffset(1);
  return insertAfter({First, Inside, Inside, false}, Lines, Sources);
}

Fix deviceGuardFix(const TensorFault &F, Analysis &Unit) {
  const ParmVarDecl *Tensor = F.OnDevice->Parameter;
  if (!Tensor ||
      !Usage::of(Unit).Text.mentionsOf("tensor_device_guard").empty())
    return {};
  // This guard also takes a tensor that is on the CPU.
  Fix Hints = insertAtStart(
      F.Entry->Function,
      "const c10::OptionalDeviceGuard tensor_device_guard(at::device_of(" +
          nameOf(Tensor).str() + "));",
      Unit);
  return !Hints.empty() &&
                 includeHeader(Hints, "ATen/DeviceGuard.h",
                               {"ATen.h", "extension.h", "torch.h"},
                               Hints.front().RemoveRange.getBegin(), Unit)
             ? Hints
             : Fix();
}

Fix contiguityFix(const TensorFault &F, Analysis &Unit) {
  SmallVector<std::string> Lines;
  for (const auto &[Pointer, Given] : F.Pointers) {
    // A check would refuse the inputs that the function means to accept.
    if (!Given || !Given->Parameter ||
        (Pointer->Made && F.Pointers.size() == 1))
      return {};
    const std::string Line = "TORCH_CHECK(" + Given->Name +
                             ".is_contiguous(), \"" + Given->Name +
                             " must be contiguous\");";
    if (!llvm::is_contained(Lines, Line))
      Lines.push_back(Line);
  }
  return Lines.empty() ? Fix() : insertAtStart(F.Entry->Function, Lines, Unit);
}

} // namespace cudalint
