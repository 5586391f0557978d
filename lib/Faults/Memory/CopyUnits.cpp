//===- CopyUnits.cpp - Sizes of copies that are plainly in the wrong unit -===//

#include "Faults/Memory/CopyUnits.h"
#include "Faults/Core/HostPaths.h"

namespace cudalint {

/// Whether the formula of Size divides, or multiplies by whole elements.
static bool isScaled(Term Size, int64_t ElementBytes, unsigned Fuel = 8) {
  Term T = withoutCasts(Size->formula())->formula();
  if (T->is(Op::Div) || T->is(Op::Shr) || T->is(Op::Shl))
    return true;
  if (T->is(Op::Mul) && llvm::any_of(T->operands(), [&](Term Factor) {
        return Factor->isConstant(ElementBytes);
      }))
    return true;
  return Fuel && !T->is(Op::Opaque) &&
         llvm::any_of(T->operands().take_back(2), [&](Term Operand) {
           return isScaled(Operand, ElementBytes, Fuel - 1);
         });
}

/// Whether the formula of Whole is Part times something.
static bool hasFactor(Term Whole, Term Part) {
  Term T = withoutCasts(Whole->formula())->formula();
  return T->is(Op::Mul) && llvm::any_of(T->operands(), [&](Term Factor) {
           return withoutCasts(Factor) == withoutCasts(Part) ||
                  (Part->isConstant() && Factor->isConstant(Part->value()));
         });
}

namespace {

class UnitQuestion {
public:
  UnitQuestion(Queries &Ask, const Copy &C, const CopySpelling &Text)
      : Ask(Ask), C(C), Text(Text) {
    addSide(C.To, Text.To);
    if (C.From.Pointer)
      addSide(C.From, Text.From);
  }

  std::optional<UnitFault> answer() {
    if (C.Bytes->has(mark::PartlyOpaque | mark::Wrapped) || !mayBeWrong() ||
        !evaluate())
      return std::nullopt;
    if (Text.Measures.size() == 1 && Text.Measures.front().OfPointer)
      return pointerSize(Text.Measures.front());
    if (std::optional<UnitFault> Fault = unequalElements())
      return Fault;
    if (llvm::any_of(Sides, [&](const Side &S) {
          return S.BytesLeft == Bytes * Rows || S.Type->Bytes == 1;
        }))
      return std::nullopt;
    for (const Side &S : Sides)
      if (S.Type->Bytes > 1)
        if (std::optional<UnitFault> Fault =
                Text.Measures.empty() ? elements(S)
                                      : otherType(S, Text.Measures.front()))
          return Fault;
    return std::nullopt;
  }

private:
  using Sort = UnitFault::Sort;
  struct Side {
    const Copy::Side *Given;
    const CopySpelling::Element *Type;
    const Region *Memory = nullptr;
    Term Offset = nullptr;
    /// The bytes from the pointer to the buffer's end, or 0; and those before.
    Wide BytesLeft = 0, Before = 0;
  };

  void addSide(const Copy::Side &Given, const CopySpelling::Element &Type) {
    Side &S = Sides.emplace_back(Side{&Given, &Type});
    llvm::SmallVector<Target, 1> Targets =
        Ask.Record.targets(Given.Pointer, C.When);
    llvm::erase_if(Targets,
                   [](const Target &T) { return T.Memory->In == Space::Null; });
    if (Targets.size() == 1) {
      S.Memory = Targets.front().Memory;
      S.Offset = Targets.front().Offset;
    }
  }

  /// Spares the solver the usual size, a count times the elements' `sizeof`.
  bool mayBeWrong() const {
    return Text.Measures.size() <= 1 && llvm::any_of(Sides, [&](const Side &S) {
             return S.Type->Bytes > 1 &&
                    (Text.Measures.empty() || Text.Measures.front().OfPointer ||
                     Text.Measures.front().Bytes != S.Type->Bytes);
           });
  }

  /// Takes the defaults, or else inputs that are unlikely to agree by chance.
  bool evaluate() {
    llvm::SmallVector<Term> Sizes{C.Bytes, C.Rows};
    for (const Side &S : Sides)
      for (Term Size :
           {S.Offset, S.Memory ? S.Memory->Size : nullptr, S.Given->Pitch})
        if (Size && !Size->has(mark::PartlyOpaque))
          Sizes.push_back(Size);
    const std::optional<llvm::SmallVector<Term>> FixedInputs =
        pinInputs(Ask, C.When, {}, valueInputs(Sizes), {1072, 272, 48, 16});
    Answer Found =
        FixedInputs ? Ask.findOnHost(C.When, *FixedInputs) : Answer();
    if (!Found)
      return false;
    V = std::move(Found.Witness);
    for (Term Symbol : symbolsOf(Sizes))
      if (!V.isSet(Symbol))
        V.set(Symbol,
              std::clamp<Wide>(0, Symbol->Info->Min, Symbol->Info->Max));
    Bytes = valueOf(C.Bytes);
    Rows = valueOf(C.Rows);
    constexpr Interval Sane{0, Wide(1) << 48};
    if (!Sane.contains(Bytes) || !Sane.contains(Rows))
      return false;
    for (Side &S : Sides) {
      S.Before = valueOf(S.Offset);
      if (S.Memory && S.Memory->Size && V.value(S.Offset))
        S.BytesLeft = std::max<Wide>(valueOf(S.Memory->Size) - S.Before, 0);
    }
    return Bytes > 0 && Rows > 0;
  }

  Wide valueOf(Term T) const { return T ? V.value(T).value_or(0) : 0; }

  UnitFault fault(Sort Kind, const Side &S) const {
    return {Kind,  S.Given, S.BytesLeft ? S.Memory : nullptr,
            Bytes, V,       liveInputs(C.Bytes, V)};
  }

  /// Whether Count elements in each row are the rest of the buffer, a whole
  /// row, or a chunk as long as the one before.
  bool isNatural(const Side &S, Wide Count) const {
    const Wide Meant = Count * S.Type->Bytes;
    return S.BytesLeft == Meant * Rows ||
           (Rows > 1 ? valueOf(S.Given->Pitch) == Meant
                     : S.Before == Meant && S.BytesLeft >= Meant && Count > 1);
  }

  std::optional<UnitFault> elements(const Side &S) const {
    const int64_t Each = S.Type->Bytes;
    if (Text.SaysBytes || Bytes == Each ||
        llvm::is_contained(Text.Factors, Each))
      return std::nullopt;
    // The buffer's own formula may show that the size is its count.
    const bool IsCount =
        (S.Given->Pitch && hasFactor(S.Given->Pitch, C.Bytes)) ||
        (S.Memory && S.Memory->Size && hasFactor(S.Memory->Size, C.Bytes));
    const bool IsScaled = isScaled(C.Bytes, Each);
    if (Text.Incomplete ? !IsCount || IsScaled
                        : !IsCount && (Text.Divides || IsScaled))
      return std::nullopt;
    const bool SplitsNumber = S.Type->IsNumber && Bytes > Each &&
                              Bytes % Each != 0 &&
                              liveInputs(C.Bytes, V).empty();
    if (!isNatural(S, Bytes) && !SplitsNumber)
      return std::nullopt;
    return fault(Sort::Elements, S);
  }

  std::optional<UnitFault> pointerSize(const CopySpelling::Measure &M) const {
    if (Bytes % M.Bytes != 0 || llvm::any_of(Sides, [&](const Side &S) {
          return S.Type->IsPointer || S.BytesLeft == Bytes * Rows;
        }))
      return std::nullopt;
    for (const Side &S : Sides) {
      // Elements as large as a pointer make the product right by chance.
      const bool IsAlone = M.OfValue && Bytes == M.Bytes &&
                           (S.Type->Bytes != M.Bytes || S.BytesLeft > Bytes);
      if (S.Type->Bytes &&
          (IsAlone || (S.Type->Bytes != M.Bytes &&
                       (S.Type->IsNumber || isNatural(S, Bytes / M.Bytes)))))
        return fault(Sort::PointerSize, S);
    }
    return std::nullopt;
  }

  std::optional<UnitFault> otherType(const Side &S,
                                     const CopySpelling::Measure &M) const {
    const Wide Count = Bytes / M.Bytes;
    // One value of another type may be the first member of a structure.
    if (Bytes % M.Bytes != 0 || (Count == 1 && !S.Type->IsNumber) ||
        llvm::any_of(
            Sides,
            [&](const Side &Any) { return Any.Type->Bytes == M.Bytes; }) ||
        S.BytesLeft != Count * Rows * S.Type->Bytes)
      return std::nullopt;
    return fault(Sort::OtherType, S);
  }

  /// Both buffers hold the same count of numbers, of types that differ in size.
  std::optional<UnitFault> unequalElements() const {
    if (Sides.size() != 2 || !Sides[0].Type->IsNumber ||
        !Sides[1].Type->IsNumber)
      return std::nullopt;
    const bool FirstIsWider = Sides[0].Type->Bytes > Sides[1].Type->Bytes;
    const Side &Wider = Sides[!FirstIsWider], &Narrower = Sides[FirstIsWider];
    const Wide Count = Bytes / Narrower.Type->Bytes;
    if (Narrower.Type->Bytes == 1 ||
        Narrower.Type->Bytes == Wider.Type->Bytes ||
        Narrower.BytesLeft != Bytes || Wider.Before != 0 ||
        Wider.BytesLeft != Count * Wider.Type->Bytes)
      return std::nullopt;
    return fault(Sort::UnequalElements, Wider);
  }

  Queries &Ask;
  const Copy &C;
  const CopySpelling &Text;
  llvm::SmallVector<Side, 2> Sides;
  Valuation V;
  Wide Bytes = 0, Rows = 0;
};

} // namespace

std::optional<UnitFault> findUnitFault(Queries &Ask, const Copy &C,
                                       const CopySpelling &Text) {
  return UnitQuestion(Ask, C, Text).answer();
}

} // namespace cudalint
