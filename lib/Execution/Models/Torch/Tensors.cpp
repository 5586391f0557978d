//===- Tensors.cpp - The records of tensors -------------------------------===//

#include "Execution/Models/Torch/Tensors.h"
#include "Cuda/Recognizers.h"
#include "Cuda/TorchApi.h"

using namespace clang;

namespace cudalint {

TorchFacts &Tensors::facts() {
  if (!I.Entry->Torch)
    I.Entry->Torch = std::make_shared<TorchFacts>();
  return *I.Entry->Torch;
}

Term Tensors::property(ScalarType Ty, Wide Most) {
  Term Symbol = Terms.symbol(mark::Choice, Ty, 0, Most);
  Symbols.insert(Symbol);
  facts().Properties.insert(Symbol);
  return Symbol;
}

TensorRecord &Tensors::describe(Term Handle, const Stmt *Made) {
  constexpr ScalarType I8{8, true, false};
  TensorRecord &T = Records.emplace_back();
  ByHandle[Handle->Payload] = &T;
  T.Handle = Handle;
  T.Made = Made;
  T.Shape = &Shapes.emplace_back();
  T.Storage = &Storages.emplace_back(TensorStorage{&T});
  T.Offset = Terms.constant(0);
  for (Term *Number : {&T.Type, &T.DeviceType, &T.Device})
    *Number = property(I8, INT8_MAX);
  for (Term *Flag : {&T.IsDefined, &T.IsContiguous, &T.HasFormat, &T.IsDense})
    *Flag = property(Bool, 1);
  T.OrderedLike = &T;
  return T;
}

TensorRecord &Tensors::unknown(const Stmt *Made) {
  return describe(
      I.Store.addressOf(I.Store.newRegion(Space::HostHeap, Fill::Opaque)),
      Made);
}

TensorRecord &Tensors::derived(const TensorRecord &From, const Stmt *Made) {
  TensorRecord &T = unknown(Made);
  std::tie(T.Type, T.DeviceType, T.Device, T.IsDefined) =
      std::tuple(From.Type, From.DeviceType, From.Device, Terms.boolean(true));
  return T;
}

void Tensors::setContiguous(TensorRecord &T, Term Is) {
  T.IsContiguous = Is;
  T.HasFormat = T.IsDense = Terms.boolean(false);
}

void Tensors::give(TensorRecord &T, const ParmVarDecl *Parameter) {
  TorchFacts &Facts = facts();
  for (Term Symbol : {T.Type, T.Device, T.IsContiguous, T.HasFormat, T.IsDense})
    Facts.Given.insert(
        {Symbol, {T.Name, Parameter, &I.Record.Regions[T.Handle->Payload]}});
}

/// What a loop has checked of all elements is not kept, so nothing is then held
/// against their layouts and types.
void Tensors::giveElement(TensorRecord &T, const Region &List, Term Place) {
  give(T, nullptr);
  GivenLists[&List].push_back(&T);
  if (Place->has(mark::Iteration))
    SweptLists.insert(&List);
  if (SweptLists.contains(&List))
    for (const TensorRecord *Each : GivenLists[&List])
      for (Term Symbol : {Each->Type, Each->IsContiguous})
        facts().Given.erase(Symbol);
}

void Tensors::takeParameter(const ParmVarDecl *Parameter, Term Object) {
  const QualType T = Parameter->getType().getNonReferenceType();
  const StringRef Class = nameOf(T->getAsCXXRecordDecl());
  const bool IsList = Class == "vector" || Class == "ArrayRef";
  if (!isTensor(IsList || Class == "optional" ? elementOf(T) : T))
    return;
  if (Term &First = facts().FirstDevice; !First)
    I.startOnDevice(First = Terms.symbol(mark::Choice, I32, 0, INT8_MAX));
  std::string Name =
      nameOf(Parameter).str() + (Class == "optional" ? ".value()" : "");
  auto Text = [&] { return Name; };
  Term Held = I.load(Object, {U64, true, Text});
  if (!Held->is(Op::Address))
    return;
  if (IsList) {
    GivenLists.try_emplace(&I.Record.Regions[Held->Payload]);
    return;
  }
  // Whoever is handed the parameter can then be seen to reach the tensor.
  I.store(Object, Held);
  TensorRecord &Given = describe(Held, nullptr);

  Given.Name = Given.Shape->Name = Name;
  give(Given, Class == "optional" ? nullptr : Parameter);
}

void Tensors::name(Term Object, StringRef Name) {
  for (const Target &To :
       I.Record.targets(I.load(Object, {U64, true}), I.Now.When))
    if (TensorRecord *T = ByHandle.lookup(To.Memory->Id);
        T && T->Name.empty()) {
      T->Name = Name;
      if (T->Shape->Name.empty())
        T->Shape->Name = Name;
    }
}

Term Tensors::handleIn(Term Object, const Expr *Written) {
  Term Handle = I.load(Object, {U64, true});
  // The same tensor must give the same answers.
  if (Handle->has(mark::Opaque))
    I.store(Object, Handle = unknown(nullptr).Handle);
  const bool IsNew = Handle->is(Op::Address) && !recordAt(Handle);
  if (IsNew)
    describe(Handle, nullptr);
  if (const Expr *Place = Written ? Written->IgnoreParenImpCasts() : nullptr;
      Place && Place->isLValue())
    if (const TensorRecord *T = recordAt(Handle); T && T->Name.empty())
      name(Object, sourceText(Place, I.AST));
  if (const Region *List = I.Record.regionOf(Object, I.Now.When);
      IsNew && GivenLists.contains(List))
    giveElement(*recordAt(Handle), *List, Object);
  return Handle;
}

TensorRecord &Tensors::one(Term Handle) {
  const Region *Held = I.Record.regionOf(Handle, I.Now.When);
  if (TensorRecord *T = Held ? ByHandle.lookup(Held->Id) : nullptr)
    return *T;
  if (Held && Held->In == Space::Unknown)
    return describe(I.Store.addressOf(*Held), nullptr);
  I.Store.escape(I.Now.Cells, Handle);
  TensorRecord &T = unknown(nullptr);
  if (Held && Held->In == Space::Null)
    T.IsDefined = Terms.boolean(false);
  return T;
}

Term Tensors::each(Term Handle, llvm::function_ref<Term(TensorRecord &)> Do) {
  constexpr size_t MaxTensors = 4;
  if (!Handle->is(Op::Select) ||
      I.Record.targets(Handle, I.Now.When).size() > MaxTensors)
    return Do(one(Handle));
  return I.choose(
      Handle->Ops[0], [&] { return each(Handle->Ops[1], Do); },
      [&] { return each(Handle->Ops[2], Do); });
}

Term Tensors::resolve(Term T, unsigned Fuel) {
  constexpr uint32_t Marks = mark::Input | mark::Choice;
  TermPool::Replacements Map;
  for (Term Symbol : symbolsOf(T, Marks))
    if (Term Value = Fuel ? Equations.lookup(Symbol) : nullptr)
      Map[Symbol] = Terms.cast(resolve(Value, Fuel - 1), Symbol->Ty);
  return Map.empty() ? T : Terms.substitute(T, Map, Marks);
}

constexpr unsigned MaxEquations = 6;

/// Of two symbols that are equal, the older stands for both.
void Tensors::learn(Term Condition) {
  Term Test = Condition->is(Op::Not) ? Condition->Ops[0] : Condition;
  if (Symbols.contains(Test))
    Equations.try_emplace(Test, Terms.boolean(Test == Condition));
  if (!Condition->is(Op::Equal) ||
      Condition->has(mark::PartlyOpaque | mark::Iteration) ||
      Test->Ops[0]->Ty.Float)
    return;
  Term A = withoutCasts(resolve(Test->Ops[0], MaxEquations)),
       B = withoutCasts(resolve(Test->Ops[1], MaxEquations));
  if (!Symbols.contains(A) || (Symbols.contains(B) && B->Id > A->Id))
    std::swap(A, B);
  if (Symbols.contains(A) && !contains(B, A))
    Equations.try_emplace(A, B);
}

Term Tensors::known(Term T, Path When) {
  if (!T->has(mark::Input | mark::Choice))
    return T;
  if (!begins(Learnt, When)) {
    Equations.clear();
    Learnt = nullptr;
  }
  for (Term Condition : conditionsOf(When, std::exchange(Learnt, When))) {
    ++I.Steps;
    learn(Condition);
  }
  return resolve(T, MaxEquations);
}

} // namespace cudalint
