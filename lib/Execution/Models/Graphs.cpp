//===- Graphs.cpp - Streams that are captured, and graphs -----------------===//

#include "Execution/Models/Graphs.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

/// What an event holds that was recorded outside of any capture.
constexpr Wide RecordedOutside = UINT32_MAX;

bool Graphs::mayCapture() { return !All.empty() && !current()->isConstant(0); }

void Graphs::inEachCase(Term Number, llvm::function_ref<void(Graph *)> Run) {
  if (Number->is(Op::Select))
    return I.branch(
        Number->Ops[0], [&] { inEachCase(Number->Ops[1], Run); },
        [&] { inEachCase(Number->Ops[2], Run); });
  Run(Number->isConstant() && Number->value() > 0 &&
              Number->value() <= Wide(All.size())
          ? &All[Number->value() - 1]
          : nullptr);
}

/// One term for all spellings of a stream or an event.
Term Graphs::identify(Term Stream) {
  if (!Stream || withoutCasts(Stream)->isConstant(0))
    return Terms.constant(
        I.Record.PerThreadStreams ? StreamPerThread : StreamLegacy, U64);
  const Region *R = I.Record.regionOf(Stream, I.Now.When);
  if (R && R->In == Space::Handle)
    return I.Store.addressOf(*R);
  return Stream->isConstant() ? Terms.constant(Stream->value(), U64)
                              : withoutCasts(Stream);
}

bool Graphs::isIn(Graph &G, Term Handle) {
  Handle = identify(Handle);
  Term Held = I.stateOf(Handle, field::Graph);
  while (Held->is(Op::Select) && decidedBy(I.Now.When, Held->Ops[0]))
    Held = Held->Ops[decidedBy(I.Now.When, Held->Ops[0]) == true ? 1 : 2];
  if (Held->isConstant(G.Number))
    return true;
  G.IsUnclear |=
      !Held->isConstant() || !(Handle->isConstant() || Handle->is(Op::Address));
  return false;
}

void Graphs::breach(const Graph &G, const Stmt *At, Capture::Sort Does,
                    StringRef Name) {
  I.record(At, Capture{{}, Does, Name, G.Origin, G.Began});
}

bool Graphs::clashesWithLegacy(const Graph &G, const Stmt *At, StringRef Name,
                               Term Stream) {
  const Region *Own = I.Record.regionOf(G.Origin, nullptr);
  const bool Blocks = G.Origin->isConstant(StreamPerThread) ||
                      (Own && Own->In == Space::Handle && !Own->NonBlocking);
  if (!Blocks || !identify(Stream)->isConstant(StreamLegacy))
    return false;
  breach(G, At, Capture::Sort::UsesLegacyStream, Name);
  return true;
}

void Graphs::defer(Graph &G, GraphNode Added, Term Stream) {
  constexpr size_t MaxNodes = 256;
  // One iteration of a loop does not stand for the nodes of all.
  for (Path P = I.Now.When; P != commonStart(I.Now.When, G.Made); P = P->Parent)
    G.IsKnown &= !P->Iteration;
  G.IsKnown &= G.Nodes.size() < MaxNodes && I.Log;
  const Contents Before = I.Now.Cells;
  {
    const llvm::SaveAndRestore Deferred(I.Defers, true);
    Added.Do(Stream);
  }
  I.Now.Cells.forEachDifference(Before, [&](const Cell *New, const Cell *Old) {
    Buffers.insert(
        I.Store.addressOf(I.Record.Regions[(New ? New : Old)->Region]));
  });
  I.Now.Cells = Before;
  if (G.IsKnown)
    G.Nodes.push_back(std::move(Added));
}

void Graphs::enqueue(const Stmt *At, StringRef Name, Term Stream,
                     const Job &Do) {
  if (!mayCapture())
    return Do(Stream);
  inEachCase(current(), [&](Graph *G) {
    if (G && isIn(*G, Stream))
      return defer(*G, {Do, I.Now.When, I.Within, identify(Stream)}, Stream);
    if (G)
      clashesWithLegacy(*G, At, Name, Stream);
    Do(Stream);
  });
}

void Graphs::order(const Stmt *At, StringRef Name, const Ordering &O,
                   bool IsExternal) {
  const Job Do = [this, At, O](Term Stream) {
    Ordering Again = O;
    Again.Stream = Stream;
    I.record(At, Again);
  };
  inEachCase(current(), [&](Graph *G) {
    if (O.Does == Effect::RecordEvent)
      I.setState(identify(O.Marker), field::Graph,
                 Terms.constant(G && isIn(*G, O.Stream) ? G->Number
                                                        : RecordedOutside));
    if (!G)
      return Do(O.Stream);
    if (O.Does == Effect::Synchronize) {
      if ((!O.Stream && !O.Marker) || isIn(*G, O.Stream ? O.Stream : O.Marker))
        breach(*G, At, Capture::Sort::Waits, Name);
      else if (!(O.Stream && clashesWithLegacy(*G, At, Name, O.Stream)) &&
               !G->IsRelaxed)
        breach(*G, At, Capture::Sort::Unsafe, Name);
      return Do(O.Stream);
    }
    if (O.Does == Effect::WaitForEvent && isIn(*G, O.Marker) &&
        !identify(O.Stream)->isConstant(StreamLegacy))
      I.setState(identify(O.Stream), field::Graph, Terms.constant(G->Number));
    else if (O.Does == Effect::WaitForEvent && !IsExternal &&
             isIn(*G, O.Stream) && !G->IsUnclear &&
             I.stateOf(identify(O.Marker), field::Graph)
                 ->isConstant(RecordedOutside))
      breach(*G, At, Capture::Sort::CrossesCapture, Name);
    enqueue(At, Name, O.Stream, Do);
  });
}

bool Graphs::manageMemory(const Stmt *At, StringRef Name, Term Stream) {
  bool IsNode = false;
  inEachCase(current(), [&](Graph *G) {
    if (G && Stream && (isIn(*G, Stream) || G->IsUnclear))
      IsNode = true;
    else if (G && !G->IsRelaxed)
      breach(*G, At, Capture::Sort::Unsafe, Name);
  });
  return IsNode;
}

void Graphs::beginCapture(const Stmt *At, Term Stream, Term Mode) {
  // Two captures at once are not told apart.
  if (mayCapture()) {
    giveUp();
    return I.setState(nullptr, field::Graph, Terms.constant(0));
  }
  Graph &G = All.emplace_back(Graph{unsigned(All.size() + 1), I.Now.When});
  G.Origin = identify(Stream);
  G.Began = I.Log ? I.Log->Events.size() : 0;
  G.IsRelaxed = !Mode->isConstant() || Mode->isConstant(CaptureModeRelaxed);
  if (G.Origin->isConstant(StreamLegacy))
    return breach(G, At, Capture::Sort::OfLegacyStream,
                  "cudaStreamBeginCapture");
  breach(G, At, Capture::Sort::Begin, "cudaStreamBeginCapture");
  for (Term Handle : {Term(nullptr), G.Origin})
    I.setState(Handle, field::Graph, Terms.constant(G.Number));
}

Term Graphs::endCapture(const Stmt *At) {
  Term Handle = nullptr;
  inEachCase(current(), [&](Graph *G) {
    if (!G)
      return;
    G->IsKnown &= !G->IsUnclear && !Handle;
    if (!G->IsUnclear)
      breach(*G, At, Capture::Sort::End, "cudaStreamEndCapture");
    Handle = handleOf(At, *G);
  });
  I.setState(nullptr, field::Graph, Terms.constant(0));
  return Handle ? Handle : Terms.lost(U64);
}

Term Graphs::newHandle(const Stmt *At) {
  Region &R =
      I.allocate(Space::Handle, Allocator::None, nullptr, cast<Expr>(At));
  R.NonBlocking = true;
  return I.Store.addressOf(R);
}

Term Graphs::handleOf(const Stmt *At, Graph &G) {
  Term Handle = newHandle(At);
  ByHandle[&I.Record.Regions[Handle->Payload]] = &G;
  return Handle;
}

Graphs::Graph *Graphs::find(Term Handle) {
  const Region *R = I.Record.regionOf(Handle, I.Now.When);
  return R && !R->HasEscaped ? ByHandle.lookup(R) : nullptr;
}

Term Graphs::create(const Stmt *At, Term Original) {
  const Graph *Source = Original ? find(Original) : nullptr;
  Graph &G = All.emplace_back(Source ? *Source : Graph{0, I.Now.When});
  G.Number = All.size();
  G.IsKnown &= Source || !Original;
  return handleOf(At, G);
}

Term Graphs::addNode(const Stmt *At, Term Into,
                     const std::optional<SmallVector<Term>> &After,
                     const Job &Do) {
  Graph Unknown{0, nullptr};
  Graph &G = find(Into) ? *find(Into) : Unknown;
  Term Handle = newHandle(At);
  G.IsKnown &= After && !G.Origin;
  defer(G, {Do, I.Now.When, I.Within, nullptr, Handle}, Handle);
  for (Term Earlier : After.value_or(SmallVector<Term>()))
    addEdge(Into, Earlier, Handle);
  return Handle;
}

void Graphs::addEdge(Term In, Term From, Term To) {
  Graph *G = find(In);
  if (!G)
    return giveUp();
  auto NodeOf = [&](Term Handle) {
    return llvm::find_if(
        G->Nodes, [&](const GraphNode &N) { return N.Handle == Handle; });
  };
  if (NodeOf(From) == G->Nodes.end() || NodeOf(To) == G->Nodes.end())
    G->IsKnown = false;
  else
    NodeOf(To)->After.push_back(From);
}

void Graphs::replay(const Stmt *At, const Graph &G, Term Stream) {
  const llvm::SaveAndRestore Replaying(I.ReplayedAt, At);
  auto Order = [&](Effect Does, Term In, Term Marker) {
    I.record(At, Ordering{{}, Does, In, Marker});
  };
  auto Run = [&](const GraphNode &N, Term In) {
    const llvm::SaveAndRestore Caller(I.Within, N.Within);
    I.branch(
        Terms.all(conditionsOf(N.When, commonStart(N.When, G.Made))),
        [&] { N.Do(In); }, [] {});
  };
  if (G.Origin) {
    for (const GraphNode &N : G.Nodes)
      Run(N, N.Stream == G.Origin ? Stream : N.Stream);
    return;
  }
  // A node's handle serves as its stream, and as the event at its end.
  Term Start = newHandle(At);
  Order(Effect::RecordEvent, Stream, Start);
  llvm::SmallPtrSet<Term, 8> Done;
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Done.size()) != Done.size();)
    for (const GraphNode &N : G.Nodes) {
      if (Done.contains(N.Handle) || !llvm::all_of(N.After, [&](Term Earlier) {
            return Done.contains(Earlier);
          }))
        continue;
      for (Term Earlier : N.After.empty() ? ArrayRef(Start) : ArrayRef(N.After))
        Order(Effect::WaitForEvent, N.Handle, Earlier);
      Run(N, N.Handle);
      Order(Effect::RecordEvent, N.Handle, N.Handle);
      Done.insert(N.Handle);
    }
  for (const GraphNode &N : G.Nodes)
    Order(Effect::WaitForEvent, Stream, N.Handle);
}

void Graphs::launch(const Stmt *At, Term Handle, Term Stream) {
  if (Handle->is(Op::Select))
    return I.branch(
        Handle->Ops[0], [&] { launch(At, Handle->Ops[1], Stream); },
        [&] { launch(At, Handle->Ops[2], Stream); });
  if (const Graph *G = find(Handle);
      G && G->IsKnown && !I.Defers && !mayCapture())
    return replay(At, *G, Stream);
  releaseBuffers();
  I.record(At, Ordering{{}, Effect::Reorder});
}

void Graphs::releaseBuffers() {
  for (Term Buffer : Buffers) {
    I.Store.escape(I.Now.Cells, Buffer);
    I.forgetBytes(Buffer, nullptr);
  }
}

void Graphs::giveUp() {
  for (Graph &G : All) {
    G.IsKnown = false;
    G.IsRelaxed = G.IsUnclear = true;
  }
}

void Graphs::passUnseenCode() {
  releaseBuffers();
  inEachCase(current(), [](Graph *G) {
    if (G)
      G->IsUnclear = true;
  });
}

} // namespace cudalint
