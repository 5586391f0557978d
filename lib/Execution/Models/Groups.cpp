//===- Groups.cpp - Cooperative groups ------------------------------------===//

#include "Cuda/Architectures.h"
#include "Execution/Models/Models.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint {

namespace {

/// A question whose answer is `First * Times + Plus` on each axis.
constexpr struct Coordinate {
  Scope Of;
  llvm::StringLiteral Question, First, Times = "", Plus = "";
} Coordinates[] = {
    {Scope::Block, "thread_index", "threadIdx"},
    {Scope::Block, "group_index", "blockIdx"},
    {Scope::Block, "group_dim", "blockDim"},
    {Scope::Block, "dim_threads", "blockDim"},
    {Scope::Cluster, "block_index", "inCluster"},
    {Scope::Cluster, "thread_index", "inCluster", "blockDim", "threadIdx"},
    {Scope::Cluster, "dim_blocks", "clusterDim"},
    {Scope::Cluster, "dim_threads", "clusterDim", "blockDim"},
    {Scope::Grid, "block_index", "blockIdx"},
    {Scope::Grid, "cluster_index", "clusterIdx"},
    {Scope::Grid, "thread_index", "blockIdx", "blockDim", "threadIdx"},
    {Scope::Grid, "group_dim", "gridDim"},
    {Scope::Grid, "dim_blocks", "gridDim"},
    {Scope::Grid, "dim_threads", "gridDim", "blockDim"},
};

/// How a function makes the threads of its group meet; nothing if it does not.
std::optional<Barrier::Sort> meetingOf(StringRef Name) {
  return llvm::StringSwitch<std::optional<Barrier::Sort>>(Name)
      .Case("sync", Barrier::Sort::Whole)
      .Case("barrier_arrive", Barrier::Sort::Arrive)
      .Case("barrier_wait", Barrier::Sort::Wait)
      .Cases({"any", "all", "ballot", "reduce", "inclusive_scan",
              "exclusive_scan"},
             Barrier::Sort::Exchange)
      .StartsWith("shfl", Barrier::Sort::Exchange)
      .StartsWith("match_", Barrier::Sort::Exchange)
      .Default(std::nullopt);
}

bool onlyDescribes(StringRef Name) {
  return Name.empty() || Name == "is_valid" ||
         llvm::any_of(
             std::array{"this_", "dim_", "num_", "get_", "coalesced_"},
             [&](StringRef Start) { return Name.starts_with(Start); }) ||
         llvm::any_of(
             std::array{"_partition", "_rank", "size", "_index", "_dim"},
             [&](StringRef End) { return Name.ends_with(End); });
}

/// The same place in the shared memory of another block.
Term mapToOtherBlock(Interpreter &I, Term Pointer) {
  const SmallVector<Target, 1> Own = I.Record.targets(Pointer, I.Now.When);
  if (Own.size() != 1 || Own.front().Memory->In != Space::Shared)
    return I.Terms.lost(U64);
  Region &Other = I.Store.newRegion(Space::Shared, Fill::Opaque);
  const uint32_t Id = Other.Id;
  Other = *Own.front().Memory;
  Other.Id = Id;
  Other.OfOtherBlock = true;
  return I.Terms.address(Id, Own.front().Offset);
}

/// A group is known by its type, so its object needs no contents.
class Group {
public:
  Group(Interpreter &I, QualType T) : I(I), Terms(I.Terms) {
    const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
    const StringRef Name = nameOf(Class);
    Among = llvm::StringSwitch<Scope>(Name)
                .Case("thread_block", Scope::Block)
                .Case("cluster_group", Scope::Cluster)
                .Case("grid_group", Scope::Grid)
                .Default(Scope::Unknown);
    IsCoalesced = Name == "coalesced_group";
    const auto *Tile = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
    if (Name == "thread_block_tile" && Tile &&
        Tile->getTemplateArgs()[0].getKind() == TemplateArgument::Integral) {
      Width = Tile->getTemplateArgs()[0].getAsIntegral().getExtValue();
      Among = Width <= WarpSize ? Scope::Warp : Scope::Unknown;
    }
  }

  void meet(const Call &C, Barrier::Sort Does) {
    // Larger groups exchange values through memory and barriers of their own.
    const bool IsOpaque =
        Does == Barrier::Sort::Exchange && Among != Scope::Warp && !IsCoalesced;
    if (Does != Barrier::Sort::Exchange || !IsCoalesced)
      I.record(C.At, Barrier{{},
                             IsOpaque ? Scope::Unknown : Among,
                             nullptr,
                             C.name(),
                             Width,
                             Does});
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
    if (Among == Scope::Cluster)
      return askCluster(AsksSize ? "num_threads" : Question);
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

  /// One axis of the answer to a question about an index or extents, or null.
  Term ask(StringRef Question, unsigned Axis) {
    for (const Coordinate &Row : Coordinates) {
      if (Row.Of != Among || Row.Question != Question)
        continue;
      Term Value = axis(Row.First, Axis, U32);
      if (!Row.Times.empty())
        Value = Terms.mul(Value, axis(Row.Times, Axis, U32));
      return Row.Plus.empty() ? Value
                              : Terms.add(Value, axis(Row.Plus, Axis, U32));
    }
    return nullptr;
  }

private:
  Term askCluster(StringRef Question) {
    if (Question == "num_blocks")
      return count("clusterDim", U32);
    if (Question == "num_threads")
      return Terms.mul(count("clusterDim", U32), count("blockDim", U32));
    if (Question == "block_rank")
      return rank("inCluster", "clusterDim", U32);
    if (Question == "thread_rank")
      return Terms.add(
          Terms.mul(askCluster("block_rank"), count("blockDim", U32)),
          rank("threadIdx", "blockDim", U32));
    return nullptr;
  }

  /// A built-in variable, or "clusterDim", "clusterIdx" or "inCluster".
  Term axis(StringRef Name, unsigned Axis, ScalarType Ty) {
    if (!Name.contains_insensitive("cluster"))
      return Terms.cast(builtinVariable(I, Name, Axis), Ty);
    const std::optional<Extents> &Cluster = I.Kernel->Size.Cluster;
    Term Extent = Cluster ? Terms.cast((*Cluster)[Axis], Ty) : Terms.lost(Ty);
    return Name == "clusterDim"
               ? Extent
               : Terms.binary(Name == "inCluster" ? Op::Rem : Op::Div,
                              axis("blockIdx", Axis, Ty), Extent);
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
  bool IsCoalesced = false;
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
  if (C.Result && G.ask(Name, 0)) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      I.store(I.offset(C.Result, int64_t(4) * Axis), G.ask(Name, Axis));
    return C.Result;
  }
  if (Name == "map_shared_rank" && C.size() == 2)
    return mapToOtherBlock(I, I.valueOf(C.Arguments[0]));
  if (onlyDescribes(Name))
    return I.unknownResult(C, Fill::Opaque);
  if (const std::optional<Barrier::Sort> Does = meetingOf(Name)) {
    G.meet(C, *Does);
  } else {
    I.record(C.At, Barrier{{}, Scope::Unknown, nullptr, Name});
    if (!Name.starts_with("wait"))
      I.unmodelled(C.At, "a call of '" + Name + "'");
  }
  I.escape(C, Fill::Opaque);
  return exchanged(I, C);
}

} // namespace cudalint
