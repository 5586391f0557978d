//===- LaunchCalls.cpp - Calls that launch, or build a graph --------------===//

#include "Execution/Models/RuntimeCall.h"

using namespace clang;

namespace cudalint {

namespace {

class LaunchCall : RuntimeCall {
public:
  LaunchCall(Interpreter &I, const Call &C, const RuntimeFunction &Row)
      : RuntimeCall(I, C, Row) {}

  void run(Term Status) {
    switch (Row.Does) {
    case Effect::FindKernel:
      return findKernel();
    case Effect::CreateGraph:
    case Effect::CloneGraph:
      return setResult(graphs().create(
          C.At, Row.has(Role::Original) ? value(Role::Original) : nullptr));
    case Effect::LaunchGraph:
      return graphs().launch(C.At, value(Role::Graph), stream());
    case Effect::AddKernelNode:
      return addNode(kernelNode());
    case Effect::AddCopyNode:
    case Effect::AddFillNode:
      return addNode(prepareCopy(I, C, Row));
    case Effect::AddGraphNode:
      return addNode(
          [&I = I, At = C.At,
           Child = graphs().create(C.At, value(Role::Original))](Term Stream) {
            if (!I.Defers)
              I.StreamGraphs->launch(At, Child, Stream);
          });
    case Effect::AddEmptyNode:
      return addNode([](Term) {});
    case Effect::AddEdges:
      return addEdges();
    default:
      return launch(Status);
    }
  }

private:
  void findKernel() {
    const Region *Text = I.Record.regionOf(value(Role::KernelName), I.Now.When);
    const auto *Name =
        dyn_cast_or_null<StringLiteral>(Text ? Text->Origin : nullptr);
    const FunctionDecl *Kernel = Name && Name->isOrdinary()
                                     ? I.Code.kernelNamed(Name->getString())
                                     : nullptr;
    I.Record.LookedUp.insert(Kernel);
    setResult(Kernel ? I.handleOf(Kernel) : Terms.lost(U64));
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

  /// The argument that an array of pointers holds at Index.
  Call::Argument listed(Term Array, unsigned Index, QualType T) {
    return {I.load(I.offset(Array, int64_t(8) * Index), {U64, true}), T, true,
            nullptr};
  }

  Extents extents(Role R) {
    if (Row.Does != Effect::LaunchByDriver)
      return I.loadExtents(value(R));
    Extents Each{};
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Each[Axis] = Terms.cast(I.valueOf(argument(R)[Axis]), U32);
    return Each;
  }

  void launch(Term Status) {
    if (Row.Does == Effect::LaunchByDriver && C.size() < Row.Roles.size())
      return;
    Launch L;
    L.Status = Status;
    if (Row.Does == Effect::LaunchWithConfig) {
      readConfiguration(L);
    } else {
      L.Size = {extents(Role::Grid), extents(Role::Block),
                Terms.cast(value(Role::SharedBytes), U64)};
      L.Stream = stream();
    }
    // A kernel that is not known may be given anything, also packed as bytes.
    if (!kernel() ||
        (Row.has(Role::Arguments) && value(Role::Arguments)->isConstant(0)))
      I.letKeep(C, /*Handles=*/false);
    I.queueLaunch(C.At, value(Role::Kernel), std::move(L),
                  [&](unsigned Index, QualType T) {
                    if (Row.has(Role::Arguments))
                      return listed(value(Role::Arguments), Index, T);
                    const size_t Position = Row.Roles.size() + Index;
                    return Position < C.size()
                               ? C.Arguments[Position]
                               : Call::Argument{Terms.lost(U64), T, true,
                                                nullptr};
                  });
  }

  Graphs::Job kernelNode() {
    Term Parameters = value(Role::Parameters);
    const QualType T = pointeeOf(Role::Parameters);
    Launch L;
    L.IsNode = true;
    L.Size = {I.loadExtents(I.member(Parameters, T, "gridDim").first),
              I.loadExtents(I.member(Parameters, T, "blockDim").first),
              Terms.cast(field(Parameters, T, "sharedMemBytes"), U64)};
    Term Kernel = field(Parameters, T, "func"),
         Array = field(Parameters, T, "kernelParams");
    if (!I.declarationAt(Kernel))
      I.letKeep(C, /*Handles=*/false);
    return I.prepareLaunch(C.At, Kernel, L, [&](unsigned Index, QualType Type) {
      return listed(Array, Index, Type);
    });
  }

  /// Nothing if it is not known how many there are.
  std::optional<SmallVector<Term>> nodes(Role R, Term Count) {
    constexpr Wide MaxNodes = 64;
    if (!Count->isConstant() || Count->value() > MaxNodes)
      return std::nullopt;
    SmallVector<Term> Handles;
    for (int64_t Index = 0; Index < Count->value(); ++Index)
      Handles.push_back(I.load(I.offset(value(R), 8 * Index), {U64, true}));
    return Handles;
  }

  void addNode(const Graphs::Job &Do) {
    setResult(graphs().addNode(C.At, value(Role::Graph),
                               nodes(Role::Nodes, value(Role::NodeCount)), Do));
  }

  void addEdges() {
    // Since CUDA 13, data for the edges comes before their number.
    Term Count = I.valueOf(C.Arguments.back());
    const auto From = nodes(Role::Nodes, Count),
               To = nodes(Role::LaterNodes, Count);
    if (!From || !To)
      return graphs().giveUp();
    for (const auto [Earlier, Later] : llvm::zip(*From, *To))
      graphs().addEdge(value(Role::Graph), Earlier, Later);
  }
};

} // namespace

void runLaunchCall(Interpreter &I, const Call &C, const RuntimeFunction &Row,
                   Term Status) {
  LaunchCall(I, C, Row).run(Status);
}

} // namespace cudalint
