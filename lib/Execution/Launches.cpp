//===- Launches.cpp - Steps from the host into a kernel -------------------===//

#include "Cuda/Architectures.h"
#include "Execution/Interpreter.h"
#include "Execution/Models/Graphs.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

Extents Interpreter::loadExtents(Term Dim3) {
  const Region *Holder = Record.regionOf(Dim3, Now.When);
  Extents E;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    auto Name = [&] {
      return (Holder ? Holder->Name.str() : "") + "." + "xyz"[Axis];
    };
    E[Axis] = load(offset(Dim3, int64_t(4) * Axis), {U32, false, Name});
  }
  return E;
}

void Interpreter::evalLaunch(const CUDAKernelCallExpr *E) {
  const ArrayRef<const Expr *> Given = configurationOf(E);
  if (onDevice())
    record(E, Barrier{{}, Scope::Unknown, nullptr, "launch"});
  constexpr unsigned MaxGenerations = 2;
  if (Given.empty() || (onDevice() && Generation == MaxGenerations))
    return unmodelled(E, "a launch from the device");
  Launch L;
  L.Size.Grid = loadExtents(eval(Given[0]));
  L.Size.Block = loadExtents(eval(Given[1]));
  L.Size.SharedBytes = eval(Given[2]);
  L.Stream = eval(Given[3]);
  Term KernelPointer = eval(E->getCallee());
  Call C{E};
  addArguments(C, ArrayRef(E->getArgs(), E->getNumArgs()));
  if (onDevice()) {
    if (Log && Now.Live)
      Children.push_back(
          {E, KernelPointer, std::move(L), C.Arguments, Now.When});
    return;
  }
  queueLaunch(E, KernelPointer, std::move(L), [&](unsigned I, QualType T) {
    return I < C.size() ? C.Arguments[I]
                        : Call::Argument{Terms.lost(U64), T, true, nullptr};
  });
}

std::function<void(Term)> Interpreter::prepareLaunch(const Stmt *At,
                                                     Term KernelPointer,
                                                     const Launch &L,
                                                     ArgumentSource Argument) {
  const auto *Named =
      dyn_cast_or_null<FunctionDecl>(declarationAt(KernelPointer));
  SmallVector<Call::Argument, 0> Kept;
  for (auto [I, Parameter] : llvm::enumerate(
           Named ? Named->parameters() : ArrayRef<ParmVarDecl *>())) {
    Call::Argument &Given =
        Kept.emplace_back(Argument(I, Parameter->getType()));
    if (isAggregate(Parameter->getType())) {
      Term Copy =
          Store.addressOf(Store.newRegion(Space::HostHeap, Fill::Opaque));
      copyObject(Copy, std::exchange(Given.Value, Copy), Given.Type);
    } else if (!Parameter->getType()->isReferenceType()) {
      Given.Value = valueOf(Given);
      Given.IsAddress = false;
    }
  }
  return [this, At, KernelPointer, L, Kept](Term Stream) {
    Launch Again = L;
    Again.Stream = Stream;
    launch(At, KernelPointer, std::move(Again), [&](unsigned I, QualType T) {
      return I < Kept.size()
                 ? Kept[I]
                 : Call::Argument{Terms.lost(U64), T, true, nullptr};
    });
  };
}

void Interpreter::queueLaunch(const Stmt *At, Term KernelPointer, Launch L,
                              ArgumentSource Argument) {
  if (StreamGraphs->mayCapture() && KernelPointer->is(Op::Select) &&
      !isOverBudget())
    branch(
        KernelPointer->Ops[0],
        [&] { queueLaunch(At, KernelPointer->Ops[1], L, Argument); },
        [&] { queueLaunch(At, KernelPointer->Ops[2], L, Argument); });
  else if (StreamGraphs->mayCapture())
    StreamGraphs->enqueue(At, "", L.Stream,
                          prepareLaunch(At, KernelPointer, L, Argument));
  else
    launch(At, KernelPointer, std::move(L), Argument);
}

/// Each is recorded as if the host made it in a loop over the parent's threads.
void Interpreter::launchChildren(const Launch &Parent,
                                 ArrayRef<ChildLaunch> Made) {
  const llvm::SaveAndRestore Deeper(Generation, Generation + 1);
  for (const ChildLaunch &Child : Made) {
    const llvm::SaveAndRestore Saved(Now.When);
    TermPool::Replacements Threads;
    for (Term Index : llvm::concat<const Term>(Parent.Run->ThreadIndex,
                                               Parent.Run->BlockIndex)) {
      Term Each = Terms.symbol(mark::Iteration, U32, 0, Index->Info->Max);
      Threads[Index] = Index->Info->Max ? Each : Terms.constant(0, U32);
      Now.When = Record.extend(Now.When,
                               Terms.less(Threads[Index], Index->Info->Bound));
    }
    auto OfThread = [&](Term T) {
      return Terms.substitute(T, Threads, mark::Coordinate);
    };
    for (Term Condition : conditionsOf(Child.When))
      Now.When = Record.extend(Now.When, OfThread(Condition));
    Launch L = Child.Made;
    for (Term &Extent : llvm::concat<Term>(L.Size.Grid, L.Size.Block))
      Extent = OfThread(Extent);
    L.Size.SharedBytes = OfThread(L.Size.SharedBytes);
    // The parent does not end before its children.
    L.Stream = Parent.Stream;
    L.Parent = Parent.Run;
    launch(Child.At, Child.Kernel, std::move(L), [&](unsigned I, QualType T) {
      // An object lay among the thread's locals, which are gone.
      if (I >= Child.Arguments.size() || Child.Arguments[I].IsAddress)
        return Call::Argument{Terms.lost(U64), T, true, nullptr};
      Call::Argument Given = Child.Arguments[I];
      Given.Value = OfThread(Given.Value);
      return Given;
    });
  }
}

/// A buffer of unknown size for a pointer that the host has lost, so that the
/// kernel's indices into it can still be judged.
static Term standIn(Machine &M, const ParmVarDecl &Parameter) {
  Region &R = M.Store.newRegion(Space::Unknown, Fill::Opaque);
  R.Name = nameOf(&Parameter);
  M.Terms.setNullWhen(R.Id, M.Terms.lost(Bool));
  return M.Store.addressOf(R);
}

/// The kernel may be in another unit, which has types of its own.
static bool isSameClass(QualType A, QualType B) {
  const RecordDecl *First = A->getAsRecordDecl(),
                   *Second = B->getAsRecordDecl();
  if (!First || !Second || &First->getASTContext() == &Second->getASTContext())
    return ASTContext::hasSameUnqualifiedType(A, B);
  return nameOf(First) == nameOf(Second);
}

/// Takes over what the kernel's attributes say of its launches.
static void applyFixedShape(TermPool &Terms, Launch &L) {
  auto AsExtents = [&](const std::array<int64_t, 3> &Fixed) {
    return Extents{Terms.constant(Fixed[0], U32), Terms.constant(Fixed[1], U32),
                   Terms.constant(Fixed[2], U32)};
  };
  const auto Cluster = clusterOf(L.Kernel), Block = blockSizeOf(L.Kernel);
  if (Cluster && !L.Size.Cluster)
    L.Size.Cluster = AsExtents(*Cluster);
  if (!Block)
    return;
  if (!L.Assumed)
    L.NamedBlock = L.Size.Block;
  L.Size.Block = AsExtents(*Block);
  // With `__block_size__`, the grid counts clusters.
  for (unsigned Axis = 0; Cluster && Axis < 3; ++Axis)
    L.Size.Grid[Axis] = Terms.mul(L.Size.Grid[Axis], AsExtents(*Cluster)[Axis]);
}

void Interpreter::launch(const Stmt *At, Term KernelPointer, Launch L,
                         ArgumentSource Argument) {
  if (!Now.Live)
    return;
  if (KernelPointer->is(Op::Select) && !isOverBudget())
    return branch(
        KernelPointer->Ops[0],
        [&] { launch(At, KernelPointer->Ops[1], L, Argument); },
        [&] { launch(At, KernelPointer->Ops[2], L, Argument); });
  if (KernelPointer->isConstant())
    return;
  L.Kernel = dyn_cast_or_null<FunctionDecl>(declarationAt(KernelPointer));
  const FunctionDecl *Definition = Code.definitionOf(L.Kernel);
  if (Definition)
    L.Kernel = Definition;

  applyFixedShape(Terms, L);

  // The kernel gets copies, made here, where inputs can still be read.
  Call Copies{nullptr, L.Kernel};
  SmallVector<const Region *> Storage;
  llvm::SmallDenseMap<Term, Term> StandIns;
  std::vector<const void *> Key{L.Kernel, L.Size.SharedBytes};
  llvm::append_range(Key, llvm::concat<Term>(L.Size.Grid, L.Size.Block));
  if (L.Size.Cluster)
    llvm::append_range(Key, *L.Size.Cluster);
  for (auto [I, Parameter] : llvm::enumerate(
           L.Kernel ? L.Kernel->parameters() : ArrayRef<ParmVarDecl *>())) {
    const QualType T = Parameter->getType();
    const Call::Argument Given = Argument(I, T);
    Launch::Argument &Passed = L.Arguments.emplace_back(
        Launch::Argument{Parameter, Given.Written, {}});
    if (isAggregate(T)) {
      const Region &Copy = *Storage.emplace_back(
          &describe(Store.newRegion(Space::Local, Fill::Opaque), Parameter));
      if (isSameClass(Given.Type, T))
        copyObject(Store.addressOf(Copy), Given.Value, T);
      for (const Cell &C : Now.Cells.of(Copy.Id))
        if (C.Offset != Cell::FillOffset) {
          Passed.Values.push_back(C.Value);
          Passed.Offsets.push_back(C.Offset);
        }
      Copies.Arguments.push_back({Store.addressOf(Copy), T, true, nullptr});
    } else {
      Term Value = T->isReferenceType() ? Given.Value
                   : Given.Type->isRecordType()
                       ? lost(T)
                       : Terms.cast(valueOf(Given), slotOf(T).Ty);
      nameInputs(Value, [&, Name = nameOf(Parameter)] { return Name.str(); });
      Passed.Values.push_back(Value);
      if (T->isPointerType() && !T->isFunctionPointerType() &&
          Value->has(mark::Opaque) && !isPointer(Value)) {
        Store.escape(Now.Cells, Value);
        Term &Buffer = StandIns[Value];
        Value = Buffer = Buffer ? Buffer : standIn(*this, *Parameter);
      }
      Copies.Arguments.push_back(
          {Value, T.getNonReferenceType(), T->isReferenceType(), nullptr});
    }
    llvm::append_range(Key, Passed.Values);
  }
  if (Definition && isKernel(Definition) && Log)
    L.Run = runKernel(Definition, L.Size, Copies, std::move(Key));
  for (const Region *Copy : Storage)
    Now.Cells.erase(Copy->Id);

  finishLaunch(At, L);
  if (!L.Assumed && L.Run)
    launchChildren(L, std::exchange(Children, {}));
  Children.clear();
}

static bool deviceCanSee(const Region &R) {
  return isGlobal(R.In) || R.In == Space::Constant || R.In == Space::Local;
}

/// Logs the launch, with what its buffers hold, and makes its writes.
void Interpreter::finishLaunch(const Stmt *At, Launch &L) {
  llvm::SmallMapVector<const Region *, const Version *, 8> Used;
  llvm::SmallSetVector<const Region *, 8> Written;
  bool IsFollowed = L.Run && !L.Run->Truncated &&
                    llvm::all_of(L.Run->all<Unmodelled>(),
                                 std::mem_fn(&Unmodelled::IsWrapAround));
  if (L.Run) {
    Steps += L.Run->Events.size() / 16;
    for (const Access *A : L.Run->all<Access>()) {
      const Region &R = *A->Memory;
      if ((deviceCanSee(R) || R.In == Space::ReadOnly) &&
          R.In != Space::Local && !Used.contains(&R))
        Used[&R] = Store.versionOf(Now.Cells, R);
      if (A->writes() && isGlobal(R.In))
        Written.insert(&R);
      IsFollowed &= !A->writes() || R.In != Space::Opaque;
      if (A->Value && isPointer(A->Value))
        Store.escape(Now.Cells, A->Value);
    }
    for (const Region *R : L.Run->ChangedUnseen)
      if (isGlobal(R->In)) {
        Written.insert(R);
        Used[R] = nullptr;
      }
  }
  if (!IsFollowed) {
    // It may reach buffers through the pointers in device variables too.
    for (const Region *R : llvm::make_second_range(Globals))
      if (R->OnDevice)
        Store.escapeFrom(Now.Cells, *R->OnDevice);
    for (Term Value : L.values())
      Store.escape(Now.Cells, Value);
  }
  for (const auto &[R, Held] : Used)
    if (Held && !R->HasEscaped && !Defers)
      L.Contents.emplace_back(R, Held);
  record(At, L);
  for (const Region *R : Written) {
    Store.refill(Now.Cells, *R, Fill::Opaque);
    Version Made{Version::Sort::Kernel, L.contentsOf(*R)};
    Made.Site = Log->at<Launch>(Log->Events.size() - 1);
    Made.Memory = R;
    Made.FromDevice = true;
    if (IsFollowed && !L.Run->ChangedUnseen.contains(R))
      Store.setVersion(Now.Cells, *R, Store.newVersion(Made));
  }
  if (!L.Run || L.Run->Truncated)
    for (const Launch::Argument &Passed : L.Arguments)
      for (Term Value : Passed.Values)
        if (isPointer(Value))
          forgetBytes(Value, nullptr);
}

static Term newCoordinate(TermPool &Terms, uint32_t Mark, Term Extent,
                          int64_t Most) {
  Term Index = Terms.symbol(
      Mark, U32, 0,
      (Extent->isConstant() ? std::max<Wide>(Extent->value(), 1) : Most) - 1);
  Index->Info->Bound = Extent;
  return Index;
}

const KernelRun *Interpreter::runKernel(const FunctionDecl *Definition,
                                        const Shape &Size,
                                        const Call &Arguments,
                                        std::vector<const void *> Key) {
  // What memory will hold when a graph runs is not known while it is built.
  State Start{true, nullptr, Store.forKernel(Now.Cells, [&](const Region &R) {
                return Defers ? R.In == Space::Local : deviceCanSee(R);
              })};
  Steps += costOf(Now);
  Start.Cells.forEach([&](const Cell &C) {
    if (const Region &R = Record.Regions[C.Region]; R.In != Space::Local)
      Key.insert(Key.end(), {&R, Terms.constant(C.Offset), C.Value});
  });
  if (auto Known = KnownRuns.find(Key); Known != KnownRuns.end())
    return Known->second;
  const bool LowBudget = Steps + KernelSteps > bound::AmpleSteps;
  const bool RanBefore = LowBudget && RanKernels.contains(Definition);
  if (RanBefore || Steps + KernelSteps > bound::UnitSteps) {
    hitBound("steps in a unit");
    return nullptr;
  }

  KernelRun Run;
  Run.Kernel = Definition;
  const llvm::SaveAndRestore<KernelRun *> OnDevice(Kernel, &Run);
  if (!canFollow(Definition))
    return nullptr;
  Run.Size = Size;
  const Limits Any = limitsOfAnyGpu();
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Run.ThreadIndex[Axis] = newCoordinate(Terms, mark::ThreadX << Axis,
                                          Size.Block[Axis], Any.Block[Axis]);
    Run.BlockIndex[Axis] = newCoordinate(Terms, mark::BlockX << Axis,
                                         Size.Grid[Axis], Any.Grid[Axis]);
    Run.ThreadIndex[Axis]->Info->Name = std::string("threadIdx.") + "xyz"[Axis];
    Run.BlockIndex[Axis]->Info->Name = std::string("blockIdx.") + "xyz"[Axis];
  }
  const uint64_t Before = Steps;
  {
    const llvm::SaveAndRestore HostState(Now, std::move(Start));
    const llvm::SaveAndRestore<Timeline *> Logging(Log, &Run);
    const llvm::SaveAndRestore DeviceMemory(Store.OnDevice, true);
    const llvm::SaveAndRestore NoFormulas(Terms.KeepFormulas, false);
    const llvm::SaveAndRestore<const CallSite *> NoCalls(Within, nullptr);
    const llvm::SaveAndRestore Limit(
        StepLimit,
        Steps + bound::KernelSteps / (LowBudget ? bound::LowBudgetDivisor : 1));
    const llvm::SaveAndRestore Unrolled(Repeats, 1U), Calls(Depth, 0U),
        NoEnds(Ended, 0U);
    SharedVariables.clear();
    runBody(Arguments, Definition);
  }
  // The kernel had a budget of its own.
  RanKernels.insert(Definition);
  KernelSteps += Steps - Before;
  Steps = Before;
  return KnownRuns[std::move(Key)] = &Record.Runs.emplace_back(std::move(Run));
}

} // namespace cudalint
