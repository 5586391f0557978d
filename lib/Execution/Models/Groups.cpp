//===- Groups.cpp - Cooperative groups ------------------------------------===//

#include "Cuda/Architectures.h"
#include "Execution/Models/Models.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint {

namespace {

/// A group is known by its type, so its object needs no contents.
class Group {
public:
  Group(Interpreter &I, QualType T) : I(I), Terms(I.Terms) {
    const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
    const StringRef Name = nameOf(Class);
    Among = llvm::StringSwitch<Scope>(Name)
                .Case("thread_block", Scope::Block)
                .Case("grid_group", Scope::Grid)
                .Default(Scope::Unknown);
    const auto *Tile = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
    if (Name == "thread_block_tile" && Tile &&
        Tile->getTemplateArgs()[0].getKind() == TemplateArgument::Integral) {
      Width = Tile->getTemplateArgs()[0].getAsIntegral().getExtValue();
      Among = Width <= WarpSize ? Scope::Warp : Scope::Unknown;
    }
  }

  void synchronize(const Call &C) {
    I.record(C.At, Barrier{{}, Among, nullptr, C.name(), Width});
  }

  /// The answer to a question about ranks or sizes; null if it is not known.
  Term ask(StringRef Question) {
    const bool AsksSize = Question == "size" || Question == "num_threads" ||
                          Question == "group_size";
    Term Tile = Terms.constant(Width, U32);
    if (Width && AsksSize)
      return Tile;
    if (Width && (Question == "thread_rank" || Question == "meta_group_rank"))
      return Terms.binary(Question == "thread_rank" ? Op::Rem : Op::Div,
                          rank("threadIdx", "blockDim", U32), Tile);
    if (Width && Question == "meta_group_size")
      return Terms.binary(Op::Div,
                          Terms.plus(count("blockDim", U32), Width - 1), Tile);
    if (Among == Scope::Block)
      return AsksSize                    ? count("blockDim", U32)
             : Question == "thread_rank" ? rank("threadIdx", "blockDim", U32)
                                         : nullptr;
    if (Among != Scope::Grid)
      return nullptr;
    if (AsksSize)
      return Terms.mul(count("gridDim", U64), count("blockDim", U64));
    if (Question == "thread_rank")
      return Terms.add(
          Terms.mul(rank("blockIdx", "gridDim", U64), count("blockDim", U64)),
          rank("threadIdx", "blockDim", U64));
    return Question == "num_blocks"   ? count("gridDim", U64)
           : Question == "block_rank" ? rank("blockIdx", "gridDim", U64)
                                      : nullptr;
  }

  /// The built-in variable that a question stands for; empty if there is none.
  StringRef variableFor(StringRef Question) const {
    if (Among == Scope::Block)
      return llvm::StringSwitch<StringRef>(Question)
          .Case("thread_index", "threadIdx")
          .Case("group_index", "blockIdx")
          .Cases({"group_dim", "dim_threads"}, "blockDim")
          .Default("");
    if (Among == Scope::Grid)
      return llvm::StringSwitch<StringRef>(Question)
          .Case("block_index", "blockIdx")
          .Cases({"group_dim", "dim_blocks"}, "gridDim")
          .Default("");
    return "";
  }

private:
  Term axis(StringRef Name, unsigned Axis, ScalarType Ty) {
    return Terms.cast(builtinVariable(I, Name, Axis), Ty);
  }
  Term count(StringRef Size, ScalarType Ty) {
    return Terms.mul(Terms.mul(axis(Size, 0, Ty), axis(Size, 1, Ty)),
                     axis(Size, 2, Ty));
  }
  Term rank(StringRef Index, StringRef Size, ScalarType Ty) {
    // A rank serves a launch of any number of axes, so it asks for no more.
    const uint32_t Read = I.Kernel->AxesRead | axis(Index, 0, Ty)->Marks;
    Term Rank = Terms.constant(0, Ty);
    for (int Axis = 2; Axis >= 0; --Axis)
      if (Axis == 0 || !axis(Size, Axis, Ty)->isConstant(1))
        Rank = Terms.add(Terms.mul(Rank, axis(Size, Axis, Ty)),
                         axis(Index, Axis, Ty));
    I.Kernel->AxesRead = Read;
    return Rank;
  }

  Interpreter &I;
  TermPool &Terms;
  Scope Among;
  int64_t Width = 0;
};

} // namespace

Term modelGroups(Interpreter &I, const Call &C) {
  if (!I.onDevice() || libraryOf(C.Callee) != "cooperative_groups")
    return nullptr;
  const StringRef Name = C.name();
  QualType T = C.ObjectType;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
      Method && T.isNull())
    T = I.AST.getCanonicalTagType(Method->getParent());
  else if (!Method && C.size() > 0)
    T = C.Arguments[0].Type;
  Group G(I, T);
  if (Term Answer = G.ask(Name))
    return resultOf(I, C, Answer);
  if (const StringRef Variable = G.variableFor(Name);
      !Variable.empty() && C.Result) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      I.store(I.offset(C.Result, int64_t(4) * Axis),
              builtinVariable(I, Variable, Axis));
    return C.Result;
  }
  const bool OnlyDescribes = Name.empty() || Name.starts_with("this_") ||
                             Name.ends_with("_partition") ||
                             Name.ends_with("rank") || Name.ends_with("size") ||
                             Name.ends_with("threads");
  if (OnlyDescribes)
    return I.unknownResult(C, Fill::Opaque);
  if (Name.contains("async") || Name.starts_with("wait"))
    I.record(C.At, Barrier{{}, Scope::Unknown, nullptr, Name});
  else
    G.synchronize(C);
  I.escape(C, Fill::Opaque);
  return C.Result
             ? I.unknownResult(C, Fill::Opaque)
             : I.Terms.lost(C.returnsReference() ? U64 : I.slotOf(C.type()).Ty,
                            nullptr, nullptr, mark::Exchanged);
}

} // namespace cudalint
