//===- LaunchCheckFix.cpp - Adds the check that a launch lacks ------------===//

#include "Checks/FixIts/LaunchCheckFix.h"
#include "Checks/FixIts/TorchFixes.h"
#include "Checks/FixIts/Usage.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

/// Whether the paths take different sides of a branch.
static bool exclude(Path A, Path B) {
  return llvm::any_of(conditionsOf(B, commonStart(A, B)), [&](Term Condition) {
    return decidedBy(A, Condition) == false;
  });
}

void LaunchCheckFix::findReads() {
  for (const EntryPoint &Entry : Unit.trace().Entries) {
    for (const Status *S : Entry.all<Status>())
      if (S->does(Effect::GetLastError) || S->does(Effect::PeekLastError))
        Reads[&Entry].push_back(S);
    for (const StatusUse *Use : Entry.all<StatusUse>())
      if (!Use->Discards)
        Used.insert(Use->Symbol);
  }
}

/// A new check would take the error away from code that recovers from it:
///   launchLarge();
///   if (cudaGetLastError()) launchSmall();
bool LaunchCheckFix::isHandledSomewhere(const Stmt *Launching) {
  if (!std::exchange(HasReads, true))
    findReads();
  for (const auto &[Entry, Order] : Usage::of(Unit).eventsAt(Launching)) {
    const auto *L = Entry->at<Launch>(Order);
    if (!L)
      continue;
    const std::vector<const Status *> &All = Reads[Entry];
    const auto Next = llvm::partition_point(
        All, [&](const Status *S) { return S->Order < L->Order; });
    for (const Status *Read : llvm::make_range(Next, All.end())) {
      if (Used.contains(Read->Symbol) && !exclude(L->When, Read->When))
        return true;
      if (Read->does(Effect::GetLastError) && begins(Read->When, L->When))
        break;
    }
  }
  return false;
}

static bool usesTorch(Analysis &Unit) {
  return llvm::any_of(Unit.trace().Entries, [](const EntryPoint &Entry) {
    return Entry.Torch != nullptr;
  });
}

Fix LaunchCheckFix::make(const Stmt *Launch, const FunctionDecl *Owner,
                         const std::optional<StatusChecker> &Checker) {
  const std::optional<WholeStatement> Statement =
      Statements.asWholeStatement(Launch, Owner);
  if (!Statement || !runsOnlyOnHost(Owner) || isHandledSomewhere(Launch))
    return {};
  // To abort would end the Python process.
  if (!Checker && hasAten(Unit.AST)) {
    Fix Hints = insertAfter(
        *Statement, std::string("C10_CUDA_KERNEL_LAUNCH_CHECK();"), Sources);
    return canInclude(Owner, Statement->Begin) &&
                   includeHeader(Hints, "c10/cuda/CUDAException.h", {},
                                 Statement->Begin, Unit)
               ? Hints
               : Fix();
  }
  if (!Checker)
    return usesTorch(Unit) ? Fix() : checkByHand(*Statement, Owner);
  // A macro would split the arguments of `launch<A, B>(...)`.
  const StringRef Callee =
      textOf(fileRangeOf(Launch, Unit.AST), Unit.AST).split('(').first;
  if (Checker->wrapsCalls() && !isa<CUDAKernelCallExpr>(Launch) &&
      !Callee.contains(','))
    return {
        FixItHint::CreateInsertion(Statement->Begin, Checker->Name.str() + "("),
        FixItHint::CreateInsertion(Statement->ExpressionEnd, ")")};
  return insertAfter(*Statement, Checker->checkOfLastError(), Sources);
}

/// Whether the file of Where can take the headers of the C library. It cannot
/// if it is itself included inside a namespace, a class or a function.
bool LaunchCheckFix::canInclude(const FunctionDecl *Owner,
                                SourceLocation Where) const {
  for (const DeclContext *C = Owner; !C->isTranslationUnit();
       C = C->getLexicalParent()) {
    const auto *F = dyn_cast<FunctionDecl>(C);
    const SourceLocation Begin = F && F->getBody()
                                     ? F->getBody()->getBeginLoc()
                                     : cast<Decl>(C)->getBeginLoc();
    if (!Sources.isWrittenInSameFile(Sources.getExpansionLoc(Begin), Where))
      return false;
  }
  return true;
}

Fix LaunchCheckFix::checkByHand(const WholeStatement &Launch,
                                const FunctionDecl *Owner) {
  Usage &Uses = Usage::of(Unit);
  // The C library may define stderr as a macro for something else, so it cannot
  // take a "::".
  if (Uses.Names.hide("stderr", Owner) ||
      llvm::any_of(
          std::array{"error", "fprintf", "stderr", "abort"},
          [&](StringRef Name) { return Uses.Text.definesMacro(Name); }))
    return {};
  auto Global = [&](StringRef Name) { return Uses.Names.global(Name, Owner); };
  Fix Hints = insertAfter(
      Launch,
      {"if (cudaError_t error = " + Global("cudaGetLastError") + "()) {",
       "  " + Global("fprintf") + R"((stderr, "launch failed: %s\n", )" +
           Global("cudaGetErrorString") + "(error));",
       "  " + Global("abort") + "();", "}"},
      Sources);

  std::string Lines;
  for (const std::string Header : {"stdio", "stdlib"})
    if (!Uses.Text.includesBefore(Header + ".h", Launch.Begin) &&
        !Uses.Text.includesBefore("c" + Header, Launch.Begin))
      Lines += "#include <" + Header + ".h>" +
               lineEndAt(Launch.Begin, Sources).str();
  if (Lines.empty())
    return Hints;
  const FileID File = Sources.getFileID(Launch.Begin);
  const SourceLocation Top = Uses.Text.topOf(File);
  if (Top.isInvalid() || !canInclude(Owner, Launch.Begin))
    return {};
  // The first finding may be one that a comment turns off.
  if (SelfContained || HaveHeaders.insert(File).second ||
      Sources.getBufferData(File).contains("NOLINT"))
    Hints.push_back(FixItHint::CreateInsertion(Top, Lines));
  return Hints;
}

} // namespace cudalint
