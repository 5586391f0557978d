//===- Term.cpp - Walking and printing terms ------------------------------===//

#include "Symbolic/Term.h"
#include "Symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudalint {

std::string toString(Wide Value) {
  if (Value < 0)
    return "-" + toString(-Value);
  const std::string Last(1, char('0' + int(Value % 10)));
  return Value < 10 ? Last : toString(Value / 10) + Last;
}

void walk(llvm::ArrayRef<Term> Roots, uint32_t Marks,
          llvm::function_ref<bool(Term)> Visit) {
  llvm::SmallPtrSet<Term, 32> Seen;
  llvm::SmallVector<Term, 32> Work(llvm::reverse(Roots));
  while (!Work.empty()) {
    Term T = Work.pop_back_val();
    if ((!Marks || T->has(Marks)) && Seen.insert(T).second && Visit(T))
      llvm::append_range(Work, llvm::reverse(T->operands()));
  }
}

llvm::SmallVector<Term> symbolsOf(llvm::ArrayRef<Term> Roots, uint32_t Marks) {
  llvm::SmallVector<Term> Symbols;
  walk(Roots, Marks, [&](Term T) {
    if (T->is(Op::Symbol))
      Symbols.push_back(T);
    return !T->is(Op::Opaque);
  });
  llvm::sort(Symbols, [](Term A, Term B) { return A->Id < B->Id; });
  return Symbols;
}

bool contains(Term Whole, Term Part) {
  bool Found = false;
  walk(Whole, Part->Marks & ~mark::Opaque, [&](Term T) {
    Found |= T == Part;
    return !Found && T->Id > Part->Id;
  });
  return Found;
}

Term withoutCasts(Term T) {
  while (T->is(Op::Label) ||
         (T->is(Op::Cast) && !T->Ops[0]->Ty.Float && !T->Ty.Float))
    T = T->Ops[0];
  return T;
}

namespace {

struct Spelling {
  Op Kind;
  const char *Text;
  /// How tightly an infix operator binds; 0 for a function.
  int Precedence;
};

constexpr Spelling Spellings[] = {
    {Op::Mul, "*", 9},       {Op::Div, "/", 9},       {Op::Rem, "%", 9},
    {Op::Add, "+", 8},       {Op::Sub, "-", 8},       {Op::Shl, "<<", 7},
    {Op::Shr, ">>", 7},      {Op::Less, "<", 6},      {Op::Equal, "==", 5},
    {Op::BitAnd, "&", 4},    {Op::BitXor, "^", 4},    {Op::BitOr, "|", 4},
    {Op::And, "&&", 3},      {Op::Or, "||", 2},       {Op::Not, "!", 0},
    {Op::Min, "min", 0},     {Op::Max, "max", 0},     {Op::Ceil, "ceil", 0},
    {Op::Floor, "floor", 0}, {Op::Round, "round", 0}, {Op::Sqrt, "sqrt", 0},
    {Op::Log, "log", 0},     {Op::Log2, "log2", 0},   {Op::Pow, "pow", 0},
};

/// The values that nested choices pick among, each once.
llvm::SmallVector<Term> armsOf(Term Choice) {
  llvm::SmallVector<Term> Arms, Work{Choice};
  llvm::SmallPtrSet<Term, 8> Seen;
  while (!Work.empty()) {
    Term T = withoutCasts(Work.pop_back_val());
    if (!Seen.insert(T).second)
      continue;
    if (T->is(Op::Select))
      Work.append({T->Ops[2], T->Ops[1]});
    else
      Arms.push_back(T);
  }
  return Arms;
}

std::string print(Term T, int Outer, unsigned Fuel) {
  while (T->is(Op::Cast) || T->is(Op::Label))
    T = T->Ops[0];
  if (T->isConstant())
    return T->Ty.Float ? llvm::formatv("{0:f1}", toDouble(T->value())).str()
                       : toString(T->value());
  if (T->is(Op::Symbol) && !T->Info->Name.empty())
    return T->Info->Name;
  if (Fuel == 0)
    return "...";
  auto Enclose = [&](int Precedence, const std::string &Text) {
    return Precedence < Outer ? "(" + Text + ")" : Text;
  };
  if (T->is(Op::Select)) {
    constexpr size_t MaxArms = 4;
    llvm::SmallVector<std::string> Arms;
    for (Term Arm : armsOf(T))
      if (std::string Text =
              Arms.size() < MaxArms ? print(Arm, 2, Fuel - 1) : "...";
          !llvm::is_contained(Arms, Text))
        Arms.push_back(std::move(Text));
    return Arms.size() == 1 ? Arms.front()
                            : Enclose(1, llvm::join(Arms, " or "));
  }
  const auto *S = llvm::find_if(
      Spellings, [&](const Spelling &Row) { return Row.Kind == T->Kind; });
  if (S == std::end(Spellings))
    return "?";
  const std::string Left = print(T->Ops[0], S->Precedence, Fuel - 1);
  if (S->Precedence)
    return Enclose(S->Precedence,
                   Left + " " + S->Text + " " +
                       print(T->Ops[1], S->Precedence + 1, Fuel - 1));
  return S->Text + ("(" + Left) +
         (T->Arity > 1 ? ", " + print(T->Ops[1], 0, Fuel - 1) : "") + ")";
}

} // namespace

std::string toString(Term T, unsigned Depth) { return print(T, 0, Depth); }

} // namespace cudalint
