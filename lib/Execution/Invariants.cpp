//===- Invariants.cpp - The state of a function without a caller ----------===//
//
// A method starts from an object that a constructor has built and that the
// methods which allocate have set up, so that `data` has `rows * pitch` bytes.
// What the other methods change is an input. The functions of a file without a
// `main` are treated alike, with its globals as the object.
//
//===----------------------------------------------------------------------===//

#include "Cuda/Indexing.h"
#include "Cuda/Linker.h"
#include "Execution/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

using namespace clang;

namespace cudalint {

class Interpreter::Establisher {
public:
  Establisher(Interpreter &I, Invariant &Found)
      : I(I), Terms(I.Terms), Found(Found),
        FirstRegion(I.Record.Regions.size()) {}

  /// Returns false if nothing can be said of the class.
  bool ofClass(const CXXRecordDecl *Class) {
    SmallVector<const FunctionDecl *> Constructors, Methods;
    for (const CXXMethodDecl *Each : mutatorsOf(Class)) {
      const FunctionDecl *Definition = I.Code.definitionOf(Each);
      if (!Definition || !I.canFollow(Definition))
        return false;
      // What a private method does, those that call it do.
      if (isa<CXXConstructorDecl>(Each))
        Constructors.push_back(Definition);
      else if (Each->getAccess() != AS_private || Each->isVirtual())
        Methods.push_back(Definition);
    }
    const QualType T = Class->getASTContext().getCanonicalTagType(Class);
    Found.This =
        I.Store.addressOf(I.Store.newRegion(Space::Unknown, Fill::Input));
    Terms.setNullWhen(Found.This->Payload, Terms.boolean(false));
    construct(Constructors);
    openToOthers(Class, Found.This, I.sizeOf(T));
    return establish(Methods);
  }

  /// Runs those of Functions that allocate, and forgets what the others change.
  bool establish(ArrayRef<const FunctionDecl *> Functions) {
    constexpr size_t MaxFunctions = 48;
    if (Functions.size() > MaxFunctions)
      return false;
    for (const FunctionDecl *F : Functions)
      applyIfItAllocates(F);
    for (const FunctionDecl *F : Functions)
      noteChanges(F);
    if (!I.Now.Live || I.isOverBudget())
      return false;
    Found.Holds = I.Now;
    const bool HasBuffer = settle(Found.Holds);
    for (State &Earlier : llvm::make_second_range(Found.Before))
      settle(Earlier);
    // Any of the functions may have run, and have written to the buffers.
    for (Region &R : llvm::drop_begin(I.Record.Regions, FirstRegion))
      R.HasEscaped |= R.In != Space::ReadOnly && !R.Declaration;
    return HasBuffer;
  }

  /// Merges another state that the object may be in.
  void mayAlsoBe(const State &Other) {
    Term Which = Terms.symbol(mark::Choice, Bool);
    const Path Start = commonStart(I.Now.When, Other.When);
    Term Mine = Terms.all(conditionsOf(I.Now.When, Start)),
         Theirs = Terms.all(conditionsOf(Other.When, Start));
    I.Now.Cells = I.Store.merge(Which, Other.Cells, I.Now.Cells);
    I.Now.When = Start;
    I.assume(Terms.select(Which, Theirs, Mine));
  }

private:
  using Place = std::pair<uint32_t, int32_t>;
  struct Change {
    Place Where;
    Term Old, New;
  };

  void call(const FunctionDecl *F) {
    const Lifetime Arguments(I);
    Call C{F->getBody(), F, Found.This};
    for (const ParmVarDecl *Parameter : F->parameters()) {
      C.Arguments.push_back(I.inputFor(Parameter));
      if (Term Value = C.Arguments.back().Value; Value->is(Op::Symbol))
        Value->Info->IsParameter = false;
    }
    I.inlineCall(C, F);
  }

  /// The scalars that F changes among those that were there, or are globals.
  SmallVector<Change> run(const FunctionDecl *F) {
    const State Start = I.Now;
    const size_t OldRegions = I.Record.Regions.size();
    call(F);
    SmallVector<Change> Changes;
    if (I.Now.Live)
      I.Now.Cells.forEachDifference(
          Start.Cells, [&](const Cell *New, const Cell *Old) {
            const Cell &Any = New ? *New : *Old;
            const Region &R = I.Record.Regions[Any.Region];
            if (R.Id >= FirstRegion && (R.Id < OldRegions || R.Declaration) &&
                (Old || Any.Offset != Cell::FillOffset))
              Changes.push_back({Any.place(), Old ? Old->Value : nullptr,
                                 New ? New->Value : nullptr});
          });
    return Changes;
  }

  bool leadsToBuffer(Term Value, size_t From, unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 3;
    return Value && isPointer(Value) &&
           llvm::any_of(
               I.Record.targets(Value, nullptr), [&](const Target &To) {
                 const Region &R = *To.Memory;
                 return R.Id >= From &&
                        ((R.Size && isGlobal(R.In)) ||
                         (Depth < MaxDepth &&
                          llvm::any_of(
                              I.Now.Cells.of(R.Id),
                              [&](const Cell &C) {
                                return leadsToBuffer(C.Value, From, Depth + 1);
                              })));
               });
  }

  /// One that allocates nothing leaves the object to be set up later.
  void construct(ArrayRef<const FunctionDecl *> Constructors) {
    const State Start = I.Now;
    SmallVector<State, 2> All, Allocating;
    for (const FunctionDecl *F : Constructors) {
      I.Now = Start;
      call(F);
      if (I.Now.Live)
        (leadsToBuffer(Found.This, FirstRegion) ? Allocating : All)
            .push_back(I.Now);
    }
    I.Now = Start;
    for (const auto [Index, Built] :
         llvm::enumerate(Allocating.empty() ? All : Allocating))
      Index ? mayAlsoBe(Built) : void(I.Now = Built);
  }

  /// A constant in a field that anybody may set is only its default.
  void openToOthers(const CXXRecordDecl *Class, Term Object, int64_t Bytes) {
    for (const Cell &C : I.Now.Cells.of(Object->Payload))
      if (C.Offset != Cell::FillOffset && C.Offset < Bytes &&
          C.Value->isConstant() && !isClosed(Class, C.Offset))
        Defaults.emplace(C.place(), C.Value);
  }

  static bool isClosed(const CXXRecordDecl *Class, int64_t Offset) {
    const ASTContext &AST = Class->getASTContext();
    return llvm::any_of(Class->fields(), [&](const FieldDecl *Field) {
      const int64_t Start = AST.getFieldOffset(Field) / AST.getCharWidth();
      return (Field->getAccess() == AS_private ||
              Field->getType().isConstQualified()) &&
             Start <= Offset &&
             Offset < Start + cudalint::sizeOf(Field->getType(), AST);
    });
  }

  void applyIfItAllocates(const FunctionDecl *F) {
    const State Start = I.Now;
    const size_t OldRegions = I.Record.Regions.size();
    const SmallVector<Change> Changes = run(F);
    const auto *Buffer = llvm::find_if(Changes, [&](const Change &C) {
      return leadsToBuffer(C.New, OldRegions);
    });
    if (Buffer == Changes.end()) {
      I.Now = Start;
      return;
    }
    Found.Before[F] = Start;
    // A buffer that it replaces may also be the one in use.
    if (const llvm::SaveAndRestore After(I.Now, Start);
        !leadsToBuffer(Buffer->Old, FirstRegion))
      return;
    mayAlsoBe(Start);
  }

  void noteChanges(const FunctionDecl *F) {
    const llvm::SaveAndRestore Saved(I.Now);
    const size_t OldRegions = I.Record.Regions.size();
    const SmallVector<Change> Changes = run(F);
    auto Releases = [&](const Change &C) {
      return C.Old && C.New && isPointer(C.Old) && !isPointer(C.New) &&
             !C.New->has(mark::Opaque);
    };
    auto Counts = [](const Change &C) {
      return C.Old && C.New && C.Where.second != Cell::FillOffset &&
             (C.New->isConstant() ||
              (C.New->is(Op::Add) && C.New->Ops[1]->isConstant() &&
               contains(C.New, C.Old->is(Op::Add) ? C.Old->Ops[0] : C.Old)));
    };
    // Nobody uses an object after its release. To allocate again is to set it
    // up anew, unless something grows with each call.
    const bool Allocates = Found.Before.count(F);
    if (Allocates ? llvm::none_of(Changes, Counts)
                  : llvm::any_of(Changes, Releases))
      return;
    for (const Change &C : Changes)
      if (C.New && C.Old && isPointer(C.New) &&
          leadsToBuffer(C.New, FirstRegion) &&
          !leadsToBuffer(C.New, OldRegions))
        Swapped.emplace(C.Where, C.New);
      else
        Changed.insert(C.Where);
  }

  /// Leaves what no function changes, and returns whether a buffer is among it.
  bool settle(State &S) {
    Contents Kept;
    bool HasBuffer = false;
    Term IsSwapped = Terms.symbol(mark::Choice, Bool);
    S.Cells.forEach([&](Cell C) {
      const Region &R = I.Record.Regions[C.Region];
      const auto Default = Defaults.find(C.place());
      const auto *Global = dyn_cast_or_null<VarDecl>(R.Declaration);
      const bool IsOpen =
          (Default != Defaults.end() && Default->second == C.Value) ||
          C.Value == Terms.constant(0, U64) ||
          (Global && Global->isExternallyVisible() && C.Value->isConstant());
      if (C.Offset != Cell::FillOffset && R.Id >= FirstRegion &&
          (Changed.count(C.place()) || IsOpen || isDeviceOnly(R.In) ||
           R.In == Space::Managed)) {
        // The fill gives a new input with the name that the reader has for it.
        if (R.In == Space::Unknown || Global)
          return;
        C.Value = isDeviceOnly(R.In) || C.Value->Ty == U64
                      ? Terms.lost(C.Value->Ty)
                      : I.Store.newInput({C.Value->Ty});
      } else if (const auto Other = Swapped.find(C.place());
                 Other != Swapped.end()) {
        C.Value = Terms.select(IsSwapped, Other->second, C.Value);
      }
      HasBuffer |=
          C.Offset != Cell::FillOffset && leadsToBuffer(C.Value, FirstRegion);
      Kept.set(C);
    });
    S.Cells = std::move(Kept);
    return HasBuffer;
  }

  Interpreter &I;
  TermPool &Terms;
  Invariant &Found;
  const size_t FirstRegion;
  std::set<Place> Changed;
  std::map<Place, Term> Defaults, Swapped;
};

/// The functions of F's file that others call, if it keeps pointers of its own.
static SmallVector<const FunctionDecl *> interfaceAround(const FunctionDecl *F,
                                                         const Program &Unit) {
  SmallVector<const FunctionDecl *> Functions;
  const bool KeepsPointers =
      llvm::any_of(Unit.otherDeclarations(), [](const Decl *D) {
        const auto *V = dyn_cast<VarDecl>(D);
        return V && !isDeviceVariable(V) && !V->getType().isConstQualified() &&
               definitionOf(V) &&
               (V->getType()->getBaseElementTypeUnsafe()->isPointerType() ||
                V->getType()->isRecordType());
      });
  if (KeepsPointers &&
      llvm::none_of(Unit.functions(), std::mem_fn(&FunctionDecl::isMain)))
    for (const FunctionDecl *Other : Unit.functions())
      if (!isa<CXXMethodDecl>(Other) && !runsOnlyOnDevice(Other) &&
          Other->isExternallyVisible() && !Other->isInlined() &&
          (Other == F || !Other->isTemplateInstantiation()))
        Functions.push_back(Other);
  return Functions;
}

Term Interpreter::startFromInvariant(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (F->isMain() || isKernel(F) || (Method && !startsFromItsClass(Method)))
    return nullptr;
  const Program &Unit = Code.Links ? *Code.Links->unitOf(F) : Code;
  const auto [Known, IsNew] = Invariants.try_emplace(
      Method ? static_cast<const void *>(Method->getParent()) : &Unit);
  Invariant &Found = Known->second;
  if (IsNew) {
    constexpr uint64_t MaxSteps = 200'000;
    const llvm::SaveAndRestore Saved(Now);
    const llvm::SaveAndRestore<Timeline *> Silent(Log, nullptr);
    const llvm::SaveAndRestore Limit(StepLimit, Steps + MaxSteps);
    const llvm::SaveAndRestore NoEnds(Ended);
    const llvm::SaveAndRestore NoCallees(SkippedCallees);
    Establisher Setup(*this, Found);
    if (!(Method ? Setup.ofClass(Method->getParent())
                 : Setup.establish(interfaceAround(F, Unit))))
      Found = {};
    Found.Globals = std::exchange(Globals, {});
    SawUnseenCall = false;
  }
  if (!Found.Holds.Live)
    return nullptr;
  Now = Found.Holds;
  Globals = Found.Globals;
  if (const auto First = Found.Before.find(F); First != Found.Before.end())
    Establisher(*this, Found).mayAlsoBe(First->second);
  startOnDevice(Terms.lost(I32));
  return Found.This;
}

} // namespace cudalint
