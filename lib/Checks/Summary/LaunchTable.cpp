//===- LaunchTable.cpp - The rows of the table of launches ----------------===//

#include "Checks/Summary/LaunchTable.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Launch/InputLimits.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {

FilePlace filePlaceOf(SourceLocation Where, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  const FullSourceLoc Place(Sources.getFileLoc(Where), Sources);
  return {Sources.getFilename(Place).str(), Place.getSpellingLineNumber(),
          Place.getSpellingColumnNumber()};
}

/// "int index, line 14"; with the file's name if it is not the launch's.
static std::string textOf(const Obstacle &Why, const FilePlace &Launch,
                          const ASTContext &AST) {
  if (!Why.At)
    return Why.What;
  const FilePlace Place = filePlaceOf(Why.At->getBeginLoc(), AST);
  return Why.What + ", line " + std::to_string(Place.Line) +
         (Place.File == Launch.File
              ? ""
              : " of " + llvm::sys::path::filename(Place.File).str());
}

/// The number of elements in Bytes, if it is a constant or a plain product.
static Term elementsIn(TermPool &Terms, Term Bytes, int64_t Element,
                       unsigned Fuel = 6) {
  Term T = withoutCasts(Bytes);
  if (T->isConstant())
    return T->value() % Element ? nullptr
                                : Terms.constant(T->value() / Element);
  if (Element == 1)
    return T;
  if (T->is(Op::Mul) && Fuel)
    for (unsigned Side : {1, 0})
      if (Term Part = elementsIn(Terms, T->Ops[Side], Element, Fuel - 1))
        return Terms.mul(Terms.cast(T->Ops[1 - Side], I64), Part);
  return nullptr;
}

/// "d_out (589824 elements)".
static std::string describeBuffer(const Region &Memory, int64_t Element,
                                  TermPool &Terms) {
  const std::string Name = Memory.Name.empty() ? "unnamed" : Memory.Name.str();
  if (!Memory.Size || Memory.Size->has(mark::Opaque))
    return Name + " (size unknown)";
  Term Count = Element ? elementsIn(Terms, Memory.Size, Element) : nullptr;
  Term Amount = Count ? Count : Memory.Size;
  return Name + " (" + toString(Amount) + (Count ? " element" : " byte") +
         (Amount->isConstant(1) ? ")" : "s)");
}

static std::vector<std::string> buffersOf(const Launch &L, Analysis &Unit) {
  llvm::MapVector<const Region *, int64_t> Elements;
  for (const Launch::Argument &Argument : L.Arguments)
    for (Term Value : Argument.Values)
      for (const Target &To : Unit.trace().targets(Value, L.When))
        if (isGlobal(To.Memory->In) && Argument.Parameter &&
            Argument.Parameter->getType()->isPointerType())
          Elements.try_emplace(
              To.Memory, sizeOf(Argument.Parameter->getType()->getPointeeType(),
                                Unit.AST));
  if (L.Run)
    for (const Access *A : L.Run->all<Access>())
      if (isGlobal(A->Memory->In) || A->Memory->In == Space::Constant)
        Elements.try_emplace(A->Memory, A->Bytes);
  std::vector<std::string> Texts;
  for (const auto &[Memory, Element] : Elements)
    Texts.push_back(describeBuffer(*Memory, Element, Unit.trace().Terms));
  return Texts;
}

namespace {

class TableMaker {
public:
  explicit TableMaker(Analysis &Unit)
      : Unit(Unit), Ask(Unit.queries()), Verdicts(Ask.shared<LaunchVerdicts>()),
        Rules(Ask.Record), Work(Ask, "search for the largest inputs") {}

  void add(const EntryPoint &Entry, const Launch &L) {
    LaunchRow Row = rowAt(L.At, L.Kernel);
    Row.Grid = describe(L.Size.Grid, {});
    Row.Block = describe(L.Size.Block, {});
    Row.SharedBytes = toString(L.Size.SharedBytes);
    const Judgement Judged = Verdicts.of(L);
    // Instantiations and repeated calls share a row, with the worst verdict.
    const auto [Index, IsNew] = Known.try_emplace(
        {placeOf(L.At), Row.Kernel, Row.Grid, Row.Block, Row.SharedBytes},
        Rows.size());
    if (!IsNew && !isWorse(Judged.Result, Rows[Index->second].Result))
      return;
    Row.Buffers = buffersOf(L, Unit);
    Row.Result = Judged.Result;
    Row.Reason = textOf(Judged.Why, Row.Where, Unit.AST);
    if (L.Run && Judged.Result != LaunchRow::Verdict::Fails)
      addLimits({&Entry, &L}, Row);
    (IsNew ? Rows.emplace_back() : Rows[Index->second]) = std::move(Row);
  }

  void addUnreached(const CallExpr *Call) {
    if (Places.contains(placeOf(Call)))
      return;
    LaunchRow &Row = Rows.emplace_back(rowAt(Call, isa<CUDAKernelCallExpr>(Call)
                                                       ? Call->getDirectCallee()
                                                       : nullptr));
    Row.Grid = Row.Block = Row.SharedBytes = "?";
    Row.Reason = "the analysis did not reach it";
  }

  std::vector<LaunchRow> Rows;

private:
  static bool isWorse(LaunchRow::Verdict A, LaunchRow::Verdict B) {
    return A != B &&
           (A == LaunchRow::Verdict::Fails || B == LaunchRow::Verdict::Fits);
  }

  SourceLocation placeOf(const Stmt *At) const {
    return Unit.AST.getSourceManager().getFileLoc(At->getBeginLoc());
  }

  LaunchRow rowAt(const Stmt *At, const FunctionDecl *Kernel) {
    Places.insert(placeOf(At));
    LaunchRow Row;
    Row.Where = filePlaceOf(At->getBeginLoc(), Unit.AST);
    Row.Kernel = Kernel ? nameOf(Kernel).str() : "?";
    return Row;
  }

  void addLimits(const Followed &F, LaunchRow &Row) {
    Work.startLaunch();
    for (const InputLimit &Limit : findInputLimits(Ask, F, Rules, Work))
      Row.Limits.push_back({Limit.Input->Info->Name, int64_t(Limit.Largest),
                            textOf(Limit.Breaks, Row.Where, Unit.AST)});
  }

  Analysis &Unit;
  Queries &Ask;
  const LaunchVerdicts &Verdicts;
  const LaunchRules Rules;
  Budget Work;
  llvm::DenseSet<SourceLocation> Places;
  std::map<std::tuple<SourceLocation, std::string, std::string, std::string,
                      std::string>,
           size_t>
      Known;
};

} // namespace

std::vector<LaunchRow> launchTable(Analysis &Unit) {
  TableMaker Table(Unit);
  for (const EntryPoint &Entry : Unit.trace().Entries)
    for (const Launch *L : Entry.all<Launch>())
      if (!L->Assumed)
        Table.add(Entry, *L);
  for (const CallExpr *Call : Unit.Code.launches())
    Table.addUnreached(Call);
  return std::move(Table.Rows);
}

} // namespace cudalint
