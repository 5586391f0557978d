//===- Isolation.cpp - Runs a launch apart from the host's code -----------===//
//
// Where the host's run has lost a size or a pointer, a kernel can still be
// proved for any value of it. The launch is made again, with an input named
// after the argument in its place, so that the proof yields what the host must
// provide.
//
//===----------------------------------------------------------------------===//

#include "Execution/Interpreter.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

static bool isFollowed(Term Value) {
  return !Value->has(mark::PartlyOpaque | mark::Choice);
}

class Interpreter::Isolator {
public:
  Isolator(Interpreter &I, const Launch &Original)
      : I(I), Terms(I.Terms), Original(Original) {}

  Call::Argument argumentFor(const Launch::Argument &Passed) {
    const QualType T = Passed.Parameter->getType();
    const std::string Name = nameFor(Passed);
    if (!isAggregate(T))
      return {replace(Passed.Values.front(), T, Name), T, false,
              Passed.Written};
    Term Copy =
        I.Store.addressOf(I.Store.newRegion(Space::HostStack, Fill::Opaque));
    I.forEachScalar(T, [&](int64_t At, QualType Type, const Twine &Part) {
      if (const int32_t *Known = llvm::find(Passed.Offsets, At);
          Known != Passed.Offsets.end())
        I.store(I.offset(Copy, At),
                replace(Passed.Values[Known - Passed.Offsets.begin()], Type,
                        Name + Part.str()));
    });
    return {Copy, T, true, Passed.Written};
  }

  /// The shape keeps its formulas, as far as they are made of the arguments.
  Shape shape() {
    Shape Size = Original.Size;
    auto Restate = [&](Term &Extent, const Twine &Name) {
      Extent =
          Terms.substitute(Extent, Replaced, mark::PartlyOpaque | mark::Choice);
      if (!isFollowed(Extent))
        Extent = input(Name.str(), {Extent->Ty}, Origin::Guess);
    };
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Restate(Size.Block[Axis], Twine("blockDim.") + Twine("xyz"[Axis]));
      Restate(Size.Grid[Axis], Twine("gridDim.") + Twine("xyz"[Axis]));
    }
    Restate(Size.SharedBytes, "sharedBytes");
    return Size;
  }

  SmallVector<Term, 0> Numbers;

private:
  /// The name at the launch, where the argument is a variable or a member.
  std::string nameFor(const Launch::Argument &Passed) {
    const Expr *Written =
        Passed.Written
            ? Passed.Written->IgnoreUnlessSpelledInSource()->IgnoreParenCasts()
            : nullptr;
    const std::string Text = isa_and_nonnull<DeclRefExpr, MemberExpr>(Written)
                                 ? sourceText(Written, I.AST)
                                 : "";
    std::string Name = Text.empty() ? nameOf(Passed.Parameter).str() : Text;
    // Two different values must not become one input.
    while (!Taken.insert(Name).second)
      Name += "_";
    return Name;
  }

  /// The same each time, so that the launches of a loop share their run.
  Term input(const std::string &Name, Slot What, Origin From) {
    Term &Known = I.IsolatedInputs[{Original.At, Name}];
    if (!Known || Known->Ty != What.Ty) {
      auto Own = [&] { return Name; };
      What.Name = Own;
      Known = I.Store.newInput(What);
      if (What.IsPointer)
        Terms.setNullWhen(Known->Payload, Terms.lost(Bool));
      else
        Known->Info->From = From;
    }
    if (!What.IsPointer && !llvm::is_contained(Numbers, Known))
      Numbers.push_back(Known);
    return Known;
  }

  Term replace(Term Value, QualType T, const std::string &Name) {
    const Slot What = I.slotOf(T);
    if (Value->isConstant() || What.Ty.Float || T->isFunctionPointerType() ||
        (!What.IsPointer && isFollowed(Value)))
      return Value;
    // A tensor's size has a name of its own, and host memory must stay that.
    if (const Region *R =
            What.IsPointer ? I.Record.regionOf(Value, Original.When) : nullptr;
        R && R->Tensor && isFollowed(Value))
      return Value;
    if (What.IsPointer)
      return llvm::any_of(I.Record.targets(Value, Original.When),
                          [](const Target &To) {
                            return isPageable(To.Memory->In) ||
                                   To.Memory->In == Space::Shadow;
                          })
                 ? Value
                 : input(Name, What, Origin::Caller);
    Term &Known = Replaced[Value];
    if (!Known)
      Known = input(Name, {Value->Ty}, Origin::Caller);
    Term Made = Known;
    if (Term Plain = withoutCasts(Value); Plain != Value)
      Replaced.try_emplace(Plain, Terms.cast(Made, Plain->Ty));
    return Made;
  }

  Interpreter &I;
  TermPool &Terms;
  const Launch &Original;
  TermPool::Replacements Replaced;
  llvm::StringSet<> Taken;
};

const Launch *Interpreter::isolate(const Launch &L) {
  if (!L.Kernel || !L.Kernel->hasBody() || L.Parent || L.NamedBlock ||
      (L.Run && L.Run->Truncated) ||
      llvm::any_of(L.Arguments, [](const Launch::Argument &Passed) {
        const QualType T = Passed.Parameter->getType();
        return T->isReferenceType() ||
               (T->isRecordType() && libraryOf(T->getAsRecordDecl()) == "at");
      }))
    return nullptr;
  // All isolated launches of a unit share one budget.
  if (std::exchange(Entry, &Isolated) != &Isolated) {
    Steps = KernelSteps = 0;
    Globals.clear();
    KnownRuns.clear();
    RanKernels.clear();
  }
  if (Steps + KernelSteps > bound::AmpleSteps)
    return nullptr;
  Log = Entry;
  Now = State{true, L.When, {}};
  startOnDevice(L.Device);
  StepLimit = Steps + bound::EntrySteps;
  Frame Outside;
  const llvm::SaveAndRestore Current(Top, &Outside);
  const llvm::SaveAndRestore Uncounted(Record.BoundsHit);
  const Lifetime Whole(*this);
  Isolator Apart(*this, L);
  SmallVector<Call::Argument> Arguments;
  for (const Launch::Argument &Passed : L.Arguments)
    Arguments.push_back(Apart.argumentFor(Passed));
  Launch Again;
  Again.Size = Apart.shape();
  Again.Stream = L.Stream;
  Again.StandIns = Apart.Numbers;
  const size_t Before = Isolated.Events.size();
  launch(L.At, handleOf(L.Kernel), std::move(Again),
         [&](unsigned Index, QualType) { return Arguments[Index]; });
  auto *Made = Isolated.Events.size() == Before + 1
                   ? const_cast<Launch *>(Isolated.at<Launch>(Before))
                   : nullptr;
  if (!Made || !Made->Run)
    return nullptr;
  static_cast<Event &>(*Made) = L;
  return Made;
}

} // namespace cudalint
