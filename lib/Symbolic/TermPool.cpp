//===- TermPool.cpp - Makes terms, each once, and simplifies them ---------===//

#include "Symbolic/TermPool.h"
#include "Symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

constexpr uint64_t HashFactor = 0x9E3779B97F4A7C15U;

static uint64_t hashOf(uint64_t Payload, ScalarType Ty) {
  return (Payload * 256 + Ty.Bits + Ty.Signed) * HashFactor;
}

bool TermPool::SameNode::isEqual(Hashed A, Hashed B) {
  if (A.Hash != B.Hash || !A.Value || !B.Value)
    return A.Hash == B.Hash && A.Value == B.Value;
  const Node &X = *A.Value, &Y = *B.Value;
  return X.Kind == Y.Kind && X.Payload == Y.Payload && X.Ty == Y.Ty &&
         X.Ops == Y.Ops;
}

Term TermPool::intern(Node N) {
  uint64_t Hash = hashOf(N.Payload, N.Ty) + uint64_t(N.Kind);
  for (Term Operand : N.Ops)
    Hash = (llvm::rotl(Hash, 23) ^ reinterpret_cast<uintptr_t>(Operand)) *
           HashFactor;
  const auto [Entry, IsNew] = Nodes.insert({&N, unsigned(Hash >> 32)});
  if (IsNew) {
    N.Id = NextId++;
    Entry->Value = new (Arena) Node(N);
  }
  return Entry->Value;
}

static bool isOpaque(const Node &N) {
  auto IsOpaque = [](Term T) { return T->has(mark::Opaque); };
  switch (N.Kind) {
  case Op::Opaque:
    return true;
  case Op::Select:
    return IsOpaque(N.Ops[0]) || (IsOpaque(N.Ops[1]) && IsOpaque(N.Ops[2]));
  case Op::And:
  case Op::Or:
    return IsOpaque(N.Ops[0]) && IsOpaque(N.Ops[1]);
  default:
    return llvm::any_of(N.operands(), IsOpaque);
  }
}

static Node describe(Op Kind, ScalarType Ty, llvm::ArrayRef<Term> Operands,
                     uint64_t Payload) {
  Node N{Kind, Ty, uint8_t(Operands.size()), 0, 0, 0, {}, Payload, nullptr};
  for (auto [I, Operand] : llvm::enumerate(Operands)) {
    N.Ops[I] = Operand;
    N.Marks |= Operand->Marks;
    N.Depth = std::max<unsigned>(N.Depth, Operand->Depth + 1);
  }
  N.Marks &= ~mark::Opaque;
  N.Marks |= (isOpaque(N) ? mark::Opaque : 0U) |
             (Kind == Op::Label ? mark::Label : 0U);
  return N;
}

Term TermPool::constant(Wide Value, ScalarType Ty) {
  const uint64_t Bits = Ty.Float ? Value : wrap(Value, Ty);
  Term &Recent =
      RecentConstants[(hashOf(Bits, Ty) >> 40) % RecentConstants.size()];
  if (!Recent || Recent->Payload != Bits || Recent->Ty != Ty)
    Recent = intern(describe(Op::Constant, Ty, {}, Bits));
  return Recent;
}

Term TermPool::real(double Value, ScalarType Ty) {
  return constant(fromDouble(Value, Ty), Ty);
}

Term TermPool::symbol(uint32_t Marks, ScalarType Ty, std::string Name) {
  Node N = describe(Op::Symbol, Ty, {}, Symbols.size());
  N.Marks = Marks;
  N.Id = NextId++;
  N.Info =
      &Symbols.emplace_back(SymbolInfo{std::move(Name), Ty.min(), Ty.max()});
  return new (Arena) Node(N);
}

Term TermPool::symbol(uint32_t Marks, ScalarType Ty, Wide Min, Wide Max) {
  Term S = symbol(Marks, Ty);
  S->Info->Min = Min;
  S->Info->Max = Max;
  return S;
}

Term TermPool::lost(ScalarType Ty, Term A, Term B, uint32_t Marks) {
  llvm::SmallVector<Term, 2> Sources;
  for (Term Source : {A, B}) {
    if (!Source || Source->isConstant())
      continue;
    Marks |= Source->Marks & (mark::Coordinate | mark::Exchanged);
    if (Source->Depth < MaxDepth / 2)
      Sources.push_back(Source);
    else
      Dropped.push_back(Source);
  }
  Node N = describe(Op::Opaque, Ty, Sources, NextId);
  N.Marks = (N.Marks & (mark::Iteration | mark::Input)) | Marks |
            mark::PartlyOpaque | mark::Opaque;
  N.Id = NextId++;
  return new (Arena) Node(N);
}

/// Equal constants must be one node wherever their formula no longer matters.
Term TermPool::plain(Term T) {
  return T->isConstant() && T->Ops[0] && !T->has(mark::Wrapped)
             ? constant(T->value(), T->Ty)
             : T;
}

static bool leavesItsType(const Node &N) {
  if (N.Ty.Float || N.Ops[0]->Ty.Float || N.Ty.Bits > 32)
    return false;
  return !unwrappedRange(N, {Interval::point(N.Ops[0]->value()),
                             Interval::point(N.Ops[N.Arity - 1]->value())})
              .within(Interval::of(N.Ty));
}

Term TermPool::fold(Node N) {
  const std::optional<Wide> Value =
      applyExactly(N, {N.Ops[0]->value(), N.Ops[N.Arity - 1]->value()});
  if (!Value)
    return lost(N.Ty);
  if (leavesItsType(N))
    N.Marks |= mark::Wrapped;
  constexpr unsigned MaxFormulaDepth = 24;
  if (N.Ty.isBool() || N.Depth > MaxFormulaDepth ||
      !(KeepFormulas || N.has(mark::Wrapped)))
    return constant(*Value, N.Ty);
  Node Folded = describe(Op::Constant, N.Ty, {}, *Value);
  Folded.Ops[0] = intern(N);
  Folded.Depth = N.Depth;
  Folded.Marks = N.Marks;
  return intern(Folded);
}

Term TermPool::make(Op Kind, ScalarType Ty, llvm::ArrayRef<Term> Operands,
                    uint64_t Payload) {
  Node N = describe(Kind, Ty, Operands, Payload);
  if (Kind != Op::Address && Kind != Op::Label &&
      llvm::all_of(Operands, [](Term T) { return T->isConstant(); }))
    return fold(N);
  if (N.Depth > MaxDepth)
    return lost(Ty, Operands.front(), Operands.back());
  if (Kind != Op::Select)
    for (unsigned I = 0; I < N.Arity; ++I)
      N.Ops[I] = plain(N.Ops[I]);
  return intern(N);
}

Term TermPool::address(uint64_t Object, Term Offset) {
  return make(Op::Address, U64, cast(Offset, I64), Object);
}

void TermPool::setNullWhen(uint64_t Object, Term Condition) {
  NullWhen[Object] = Condition;
}

Term TermPool::label(Term Value, uint64_t Label) {
  return make(Op::Label, Value->Ty, Value, Label);
}

bool isPointer(Term T) {
  constexpr unsigned MaxNesting = 6;
  for (unsigned I = 0; I < MaxNesting && T->is(Op::Select); ++I)
    T = T->Ops[T->Ops[1]->isConstant() ? 2 : 1];
  return T->is(Op::Address);
}

/// Whether T is a choice between few enough values to compute with each.
static bool isSmallChoice(Term T, unsigned Fuel = 3) {
  return !T->is(Op::Select) || (Fuel && isSmallChoice(T->Ops[1], Fuel - 1) &&
                                isSmallChoice(T->Ops[2], Fuel - 1));
}

Term TermPool::cast(Term T, ScalarType To) {
  if (T->Ty == To)
    return T;
  if (To.isBool())
    return isNonZero(T);
  if (T->is(Op::Cast) && !To.Float && !T->Ty.Float && !T->Ops[0]->Ty.Float) {
    const ScalarType From = T->Ops[0]->Ty;
    const SymbolInfo *Info =
        T->Ops[0]->is(Op::Symbol) && From == I64 && T->Ops[0]->has(mark::Input)
            ? T->Ops[0]->Info
            : nullptr;
    const bool KeptValue =
        (Info ? Interval{Info->Min, Info->Max} : Interval::of(From))
            .within(Interval::of(T->Ty));
    if (KeptValue || (To.Bits == 64 && T->Ty.Bits == 64))
      return cast(T->Ops[0], To);
  }
  return make(Op::Cast, To, T);
}

Term TermPool::isNonZero(Term A) {
  return A->Ty.isBool() ? A : negate(is(A, 0));
}

Term TermPool::between(Term A, Wide Lo, Wide Hi) {
  if (Lo > A->Ty.max() || Hi < A->Ty.min())
    return boolean(false);
  if (A->Ty.isBool())
    A = cast(A, I32);
  return both(Lo > A->Ty.min() ? atMost(constant(Lo, A->Ty), A) : boolean(true),
              Hi < A->Ty.max() ? atMost(A, constant(Hi, A->Ty))
                               : boolean(true));
}

Term TermPool::unary(Op Kind, Term A) { return make(Kind, A->Ty, A); }

Term TermPool::simplifyAddresses(Op Kind, Term A, Term B) {
  if (A->is(Op::Select) && isPointer(A) && isSmallChoice(A))
    return select(A->Ops[0], binary(Kind, A->Ops[1], B),
                  binary(Kind, A->Ops[2], B));
  if (!A->is(Op::Address))
    return nullptr;
  if (B->is(Op::Address)) {
    if (A->Payload != B->Payload && Kind == Op::Equal)
      return boolean(false);
    // Nothing is known of where two objects lie.
    if (A->Payload != B->Payload)
      return Kind == Op::Less || Kind == Op::Sub
                 ? lost(Kind == Op::Less ? Bool : U64, A->Ops[0], B->Ops[0])
                 : nullptr;
    if (Kind == Op::Sub)
      return cast(sub(A->Ops[0], B->Ops[0]), U64);
    if (Kind == Op::Equal || Kind == Op::Less)
      return binary(Kind, A->Ops[0], B->Ops[0]);
    return nullptr;
  }
  if (Kind == Op::Equal && B->isConstant(0)) {
    Term Null = NullWhen.lookup(A->Payload);
    return Null ? Null : boolean(false);
  }
  if ((Kind == Op::Add || Kind == Op::Sub) && !isPointer(B))
    return address(A->Payload, binary(Kind, A->Ops[0], B));
  return nullptr;
}

Term TermPool::simplifyIntegers(Op Kind, Term A, Term B) {
  if (A == B && (Kind == Op::Equal || Kind == Op::Less))
    return boolean(Kind == Op::Equal);
  if (A == B && (Kind == Op::Sub || Kind == Op::BitXor))
    return constant(0, A->Ty);
  if (A == B && (Kind == Op::Min || Kind == Op::Max))
    return A;
  // `i - i / w * w` is a remainder that is spelt out.
  if (Kind == Op::Sub && B->formula()->is(Op::Mul))
    for (const unsigned Side : {0, 1})
      if (Term Whole = B->formula()->Ops[Side]->formula(),
          Divisor = B->formula()->Ops[1 - Side];
          Whole->is(Op::Div) && Whole->Ops[0] == A && Whole->Ops[1] == Divisor)
        return binary(Op::Rem, A, Divisor);
  if (!B->isConstant() || B->has(mark::Wrapped))
    return nullptr;
  const Wide V = B->value();
  // A term that never has a value would make each path through it impossible.
  if ((V == 0 && (Kind == Op::Div || Kind == Op::Rem)) ||
      ((V < 0 || V >= A->Ty.Bits) && (Kind == Op::Shl || Kind == Op::Shr)))
    return lost(A->Ty, A);
  if (V == 0 && (Kind == Op::Mul || Kind == Op::BitAnd))
    return plain(B);
  if (V == 0 &&
      llvm::is_contained({Op::Add, Op::Sub, Op::Shl, Op::Shr, Op::BitOr}, Kind))
    return A;
  if (V == 1 && (Kind == Op::Mul || Kind == Op::Div))
    return A;
  if (V == 1 && Kind == Op::Rem)
    return constant(0, A->Ty);
  if (Kind == Op::Add && A->is(Op::Add) && A->Ops[1]->isConstant() &&
      Interval::of(A->Ty).contains(A->Ops[1]->value() + V))
    return plus(A->Ops[0], A->Ops[1]->value() + V);
  if (Kind == Op::Equal && A->is(Op::Cast) && A->Ops[0]->Ty.isBool())
    return V == 1 ? A->Ops[0] : V == 0 ? negate(A->Ops[0]) : boolean(false);
  if ((Kind == Op::Equal || Kind == Op::Less) && A->is(Op::Select) &&
      (A->Ops[1]->isConstant() || A->Ops[2]->isConstant()) && isSmallChoice(A))
    return select(A->Ops[0], binary(Kind, A->Ops[1], B),
                  binary(Kind, A->Ops[2], B));
  return nullptr;
}

Term TermPool::binary(Op Kind, Term A, Term B) {
  if (Kind != Op::Shl && Kind != Op::Shr)
    B = cast(B, A->Ty);
  const bool Commutes =
      llvm::is_contained({Op::Add, Op::Mul, Op::BitAnd, Op::BitOr, Op::BitXor,
                          Op::Equal, Op::Min, Op::Max},
                         Kind);
  if (Commutes && !B->isConstant() && (A->isConstant() || isPointer(B)) &&
      !isPointer(A))
    std::swap(A, B);
  if (A->Ty == U64)
    if (Term Simple = simplifyAddresses(Kind, A, B))
      return Simple;
  if (!A->Ty.Float && !A->isConstant())
    if (Term Simple = simplifyIntegers(Kind, A, B))
      return Simple;
  return make(Kind, Kind == Op::Equal || Kind == Op::Less ? Bool : A->Ty,
              {A, B});
}

Term TermPool::select(Term Condition, Term Then, Term Else) {
  Else = cast(Else, Then->Ty);
  if (Condition->isConstant())
    return Condition->isTrue() ? Then : Else;
  if (Condition->is(Op::Not))
    return select(Condition->Ops[0], Else, Then);
  if (Then->is(Op::Select) && Then->Ops[0] == Condition)
    Then = Then->Ops[1];
  if (Else->is(Op::Select) && Else->Ops[0] == Condition)
    Else = Else->Ops[2];
  Term A = plain(Then), B = plain(Else);
  if (A == B)
    return Then;
  if (A->Ty.isBool()) {
    if (A->isConstant())
      return A->isTrue() ? either(Condition, B) : both(negate(Condition), B);
    if (B->isConstant())
      return B->isTrue() ? either(negate(Condition), A) : both(Condition, A);
  }
  if (A->is(Op::Address) && B->is(Op::Address) && A->Payload == B->Payload)
    return address(A->Payload, select(Condition, A->Ops[0], B->Ops[0]));
  if (Condition->is(Op::Less) && !A->Ty.Float) {
    if (Condition->Ops[0] == A && Condition->Ops[1] == B)
      return binary(Op::Min, A, B);
    if (Condition->Ops[0] == B && Condition->Ops[1] == A)
      return binary(Op::Max, A, B);
  }
  return make(Op::Select, Then->Ty, {Condition, Then, Else});
}

Term TermPool::negate(Term A) {
  return A->is(Op::Not) ? A->Ops[0] : make(Op::Not, Bool, A);
}

static bool areOpposite(Term A, Term B) {
  return (A->is(Op::Not) && A->Ops[0] == B) ||
         (B->is(Op::Not) && B->Ops[0] == A);
}

Term TermPool::connect(Op Kind, Term A, Term B) {
  const bool Decisive = Kind == Op::Or;
  const Op Dual = Decisive ? Op::And : Op::Or;
  for (auto [X, Y] : {std::pair(A, B), std::pair(B, A)}) {
    if (X->isConstant())
      return X->isConstant(Decisive) ? X : Y;
    // In `x || (!x && y)`, the second test of x says nothing.
    if (Y->is(Dual))
      for (unsigned I : {0, 1})
        if (areOpposite(X, Y->Ops[I]))
          return connect(Kind, X, Y->Ops[1 - I]);
  }
  if (A == B)
    return A;
  return areOpposite(A, B) ? boolean(Decisive) : make(Kind, Bool, {A, B});
}

Term TermPool::both(Term A, Term B) { return connect(Op::And, A, B); }

Term TermPool::either(Term A, Term B) { return connect(Op::Or, A, B); }

Term TermPool::all(llvm::ArrayRef<Term> Conditions) {
  if (Conditions.size() <= 1)
    return Conditions.empty() ? boolean(true) : Conditions.front();
  const size_t Half = Conditions.size() / 2;
  Term First = all(Conditions.take_front(Half));
  return both(First, all(Conditions.drop_front(Half)));
}

Term TermPool::rebuild(Term T, llvm::ArrayRef<Term> Operands) {
  switch (T->Kind) {
  case Op::Opaque:
    return lost(T->Ty, Operands.front(), Operands.back(),
                T->Marks & mark::Exchanged);
  case Op::Address:
    return address(T->Payload, Operands[0]);
  case Op::Label:
    return label(Operands[0], T->Payload);
  case Op::Cast:
    return cast(Operands[0], T->Ty);
  case Op::Not:
    return negate(Operands[0]);
  case Op::And:
  case Op::Or:
    return connect(T->Kind, Operands[0], Operands[1]);
  case Op::Select:
    return select(Operands[0], Operands[1], Operands[2]);
  default:
    return T->Arity == 1 ? unary(T->Kind, Operands[0])
                         : binary(T->Kind, Operands[0], Operands[1]);
  }
}

Term TermPool::substitute(Term T, Replacements &Map, uint32_t Marks) {
  if (!T->has(Marks))
    return T;
  if (Term Known = Map.lookup(T))
    return Known;
  llvm::SmallVector<Term, 3> Operands;
  for (Term Operand : T->operands())
    Operands.push_back(substitute(Operand, Map, Marks));
  Term Result = llvm::equal(Operands, T->operands()) ? T : rebuild(T, Operands);
  return Map[T] = Result;
}

} // namespace cudalint
