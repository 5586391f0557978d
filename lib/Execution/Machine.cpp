//===- Machine.cpp - Values and paths -------------------------------------===//

#include "Execution/Machine.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;

namespace cudalint {

Machine::Machine(const ASTContext &AST, Trace &Record)
    : AST(AST), Record(Record), Terms(Record.Terms), Store(Record, Now.When),
      HandleCells(&Store.newRegion(Space::HostStatic, Fill::Zero)) {}

void Machine::hitBound(StringRef Name) {
  ++Record.BoundsHit[Name.str()];
  if (Kernel)
    Kernel->Truncated = true;
}

void Machine::unmodelled(const Stmt *At, const Twine &What) {
  if (onDevice() && Log && Now.Live)
    record(At, Unmodelled{{}, llvm::StringSaver(Record.Arena).save(What)});
}

void Machine::startOnDevice(Term Number) {
  FirstDevice = Number;
  DeviceCell = &Store.newRegion(Space::HostStatic, Fill::Opaque);
  Now.Cells.set({DeviceCell->Id, 0, Number});
}

Term Machine::currentDevice() {
  const ArrayRef<Cell> Cells = Now.Cells.of(DeviceCell->Id);
  return Cells.empty() ? FirstDevice : Cells.back().Value;
}

void Machine::setDevice(Term Number) {
  // Each GPU has its own copy of a `__device__` variable.
  if (isSameDevice(Number, currentDevice()) != true)
    Now.Cells = Now.Cells.only([&](uint32_t Id) {
      const Space In = Record.Regions[Id].In;
      return In != Space::DeviceSymbol && In != Space::Constant;
    });
  Steps += costOf(Now);
  Now.Cells.set({DeviceCell->Id, 0, Number});
}

Term Machine::stateOf(Term Handle, unsigned Field) {
  const auto Known = HandleOffsets.find({Handle, Field});
  return Known == HandleOffsets.end()
             ? Terms.constant(0, U64)
             : Store.read(Now.Cells, *HandleCells,
                          Terms.constant(Known->second), {U64});
}

void Machine::setState(Term Handle, unsigned Field, Term Value) {
  const int32_t Offset =
      HandleOffsets.try_emplace({Handle, Field}, 8 * HandleOffsets.size())
          .first->second;
  Now.Cells.set({HandleCells->Id, Offset, Terms.cast(Value, U64)});
}

Slot Machine::slotOf(QualType T) const {
  if (T->isBooleanType())
    return {Bool};
  if (T->isIntegralOrEnumerationType()) {
    const int64_t Bytes = sizeOf(T);
    return {{uint8_t(Bytes > 0 && Bytes < 8 ? 8 * Bytes : 64),
             T->isSignedIntegerOrEnumerationType(), false}};
  }
  if (T->isRealFloatingType())
    return {sizeOf(T) <= 4 ? F32 : F64};
  return {U64,
          T->isPointerType() || T->isReferenceType() || T->isNullPtrType()};
}

Term Machine::fieldOf(Term Object, const FieldDecl *Field) {
  const RecordDecl *Owner = Field->getParent();
  if (Owner->isInvalidDecl() || !Owner->isCompleteDefinition() ||
      Owner->isDependentType())
    return Terms.lost(U64);
  Term Address = offset(Object, AST.getFieldOffset(Field) / AST.getCharWidth());
  return Field->isBitField() ? Terms.lost(U64, Address) : Address;
}

std::pair<Term, QualType> Machine::member(Term Object, QualType T,
                                          StringRef Name) {
  if (const RecordDecl *Owner = T->getAsRecordDecl())
    for (const FieldDecl *Field : Owner->fields())
      if (nameOf(Field) == Name)
        return {fieldOf(Object, Field), Field->getType()};
  return {Terms.lost(U64), AST.IntTy};
}

Term Machine::useStatus(Term Value, const Stmt *At, bool Discards) {
  if (!Value->has(mark::Status))
    return Value;
  TermPool::Replacements Success;
  for (Term Symbol : symbolsOf(Value, mark::Status)) {
    record(At, StatusUse{{}, Symbol, Discards});
    Success[Symbol] = Terms.constant(0, Symbol->Ty);
  }
  return Terms.substitute(Value, Success, mark::Status);
}

namespace {

/// Splits a value that is lost on some branches only.
class OpaqueBranches {
public:
  explicit OpaqueBranches(TermPool &Terms) : Terms(Terms) {}

  struct Parts {
    Term WhenOpaque;
    /// The value on the other branches.
    Term Known;
  };

  Parts of(Term T) {
    if (!T->has(mark::PartlyOpaque))
      return {Terms.boolean(false), T};
    constexpr size_t MaxTerms = 200;
    if (T->has(mark::Opaque) || Seen.size() > MaxTerms)
      return {Terms.boolean(true), Terms.constant(0, T->Ty)};
    if (auto Entry = Seen.find(T); Entry != Seen.end())
      return Entry->second;
    SmallVector<Term, 3> Opaque, Known;
    for (Term Operand : T->operands()) {
      const Parts Own = of(Operand);
      Opaque.push_back(Own.WhenOpaque);
      Known.push_back(Own.Known);
    }
    Term WhenOpaque = Terms.either(
        Opaque.front(), T->is(Op::Select)
                            ? Terms.select(Known[0], Opaque[1], Opaque[2])
                            : Opaque.back());
    TermPool::Replacements Map;
    for (auto [Operand, Value] : llvm::zip(T->operands(), Known))
      Map[Operand] = Value;
    Term Rest = Terms.substitute(T, Map, mark::PartlyOpaque);
    return Seen[T] = Rest->has(mark::PartlyOpaque)
                         ? Parts{Terms.boolean(true), Terms.constant(0, T->Ty)}
                         : Parts{WhenOpaque, Rest};
  }

private:
  TermPool &Terms;
  llvm::DenseMap<Term, Parts> Seen;
};

} // namespace

Term Machine::withChoices(Term Condition) {
  if (!Condition->has(mark::PartlyOpaque))
    return Condition;
  if (Term Known = Choices.lookup(Condition))
    return Known;
  Term Result = nullptr;
  if (Condition->is(Op::Not)) {
    Result = Terms.negate(withChoices(Condition->Ops[0]));
  } else if (Condition->is(Op::And) || Condition->is(Op::Or)) {
    Term A = withChoices(Condition->Ops[0]), B = withChoices(Condition->Ops[1]);
    Result = Condition->is(Op::And) ? Terms.both(A, B) : Terms.either(A, B);
  } else {
    Result = Terms.symbol(mark::Choice, Bool);
    if (Condition->Arity == 2 && Condition->Ops[1]->isConstant())
      if (Term First = FirstReads.lookup(Condition->Ops[0]);
          First && First->Ty == Condition->Ops[0]->Ty)
        Result->Info->Formerly = Choices.lookup(
            Terms.binary(Condition->Kind, First, Condition->Ops[1]));

    // A value that is not known still equals at most one constant.
    if (Condition->is(Op::Equal) && Condition->Ops[1]->isConstant()) {
      Term &IsEarlier = Choices[Terms.cast(Condition->Ops[0], I64)];
      if (IsEarlier)
        Result = Terms.both(Result, Terms.negate(IsEarlier));
      IsEarlier = IsEarlier ? Terms.either(IsEarlier, Result) : Result;
    }
    // On the branches where it is known, the test still holds or fails.
    if (Condition->has(mark::Input | mark::Choice)) {
      const auto [WhenOpaque, Known] = OpaqueBranches(Terms).of(Condition);
      Result = Terms.select(WhenOpaque, Result, Known);
    }
  }
  return Choices[Condition] = Result;
}

Term Machine::truth(Term Value, const Stmt *At) {
  Term Condition = Terms.isNonZero(useStatus(Value, At));
  return onDevice() ? Condition : withChoices(Condition);
}

void Machine::nameInputs(Term Value, llvm::function_ref<std::string()> Name) {
  if (onDevice() || !Value->has(mark::Input))
    return;
  Value = withoutCasts(Value);
  if (Unnamed.erase(Value)) {
    if (std::string Text = Name(); !Text.empty())
      Value->Info->Name = std::move(Text);
  } else if (Value->Depth < 8 && (Value->is(Op::Select) || Value->is(Op::Min) ||
                                  Value->is(Op::Max))) {
    for (Term Arm : Value->operands().take_back(2))
      nameInputs(Arm, Name);
  }
}

void Machine::assume(Term Condition) {
  for (Term Part : conjunctsOf(Terms, Condition)) {
    ++Steps;
    const std::optional<bool> Known = decidedBy(Now.When, Part);
    if (!Known)
      Now.When = Record.extend(Now.When, Part);
    else if (!*Known)
      Now = State();
  }
}

void Machine::end(const Stmt *At) {
  if (onDevice())
    record(At, ThreadExit{{}, /*Traps=*/true});
  Ended += Now.Live;
  Now = State();
}

void Machine::branch(Term Condition, llvm::function_ref<void()> Then,
                     llvm::function_ref<void()> Else) {
  if (const std::optional<bool> Known = decidedBy(Now.When, Condition))
    return *Known ? Then() : Else();
  Steps += costOf(Now);
  const Path Start = Now.When;
  auto Run = [&](Term Assumed, llvm::function_ref<void()> Side) {
    assume(Assumed);
    const Path Entered = Now.When;
    const bool WasLive = Now.Live;
    if (WasLive)
      Side();
    if (!Now.Live)
      return Terms.boolean(false);
    // A jump into the side can make its path begin earlier than it did.
    const SmallVector<Term> Added =
        conditionsOf(Now.When, commonStart(Now.When, Entered));
    Steps += Added.size();
    return Terms.all(Added);
  };
  State Other = Now;
  Term AfterThen = Run(Condition, Then);
  std::swap(Now, Other);
  Term AfterElse = Run(Terms.negate(Condition), Else);
  if (!Now.Live || !Other.Live)
    return join(std::move(Other));
  Now.Cells = Store.merge(Condition, Other.Cells, Now.Cells);
  Now.When = Start;
  assume(Terms.select(Condition, AfterThen, AfterElse));
}

Term Machine::choose(Term Condition, llvm::function_ref<Term()> Then,
                     llvm::function_ref<Term()> Else) {
  std::array<Term, 2> Values{};
  auto Keep = [&](unsigned Side, Term Value) {
    Values[Side] = Now.Live ? Value : nullptr;
  };
  branch(Condition, [&] { Keep(0, Then()); }, [&] { Keep(1, Else()); });
  if (Values[0] && Values[1])
    return Terms.select(Condition, Values[0], Values[1]);
  return Values[0] ? Values[0] : Values[1] ? Values[1] : Terms.lost(U64);
}

void Machine::join(State Other) {
  if (!Other.Live)
    return;
  if (!Now.Live) {
    Now = std::move(Other);
    return;
  }
  Steps += costOf(Now);
  const Path Start = commonStart(Now.When, Other.When);
  const SmallVector<Term> Mine = conditionsOf(Now.When, Start),
                          Theirs = conditionsOf(Other.When, Start);
  Steps += Mine.size() + Theirs.size();
  Term ToMine = Terms.all(Mine), ToTheirs = Terms.all(Theirs);
  const bool Forked = !Mine.empty() && !Theirs.empty() &&
                      Mine.front() == Terms.negate(Theirs.front());
  Now.Cells =
      Store.merge(Forked ? Theirs.front() : ToTheirs, Other.Cells, Now.Cells);
  Now.When = Start;
  assume(Terms.either(ToTheirs, ToMine));
}

Term Machine::handleOf(const NamedDecl *D) {
  Term &Handle = Handles[D->getCanonicalDecl()];
  if (!Handle) {
    Region &R = Store.newRegion(Space::Handle, Fill::Opaque);
    R.Declaration = D;
    Handle = Store.addressOf(R);
  }
  return Handle;
}

const NamedDecl *Machine::declarationAt(Term Pointer) {
  const Region *R = Record.regionOf(Pointer, Now.When);
  return R ? R->Declaration : nullptr;
}

} // namespace cudalint
