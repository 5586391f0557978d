//===- TraceCheck.cpp - The base of every check ---------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Base/BoolOption.h"
#include "Checks/Source/Targets.h"
#include "Checks/Summary/LaunchTable.h"
#include "Cuda/Recognizers.h"
#include "Faults/Proofs/LaunchVerdicts.h"
#include "Trace/Naming.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

TraceCheck::TraceCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context),
      Strict(readBoolOption("StrictMode",
                            Options.getLocalOrGlobal("StrictMode"), *Context)),
      GpuArch(OptionsView("cuda-launch-limits",
                          Context->getOptions().CheckOptions, Context)
                  .getLocalOrGlobal("GpuArch", "")),
      Context(Context), Name(Name) {
  if (llvm::Error Problem = targetsNamed(GpuArch).moveInto(Targets))
    configurationDiag("%0 in the option GpuArch", DiagnosticIDs::Error)
        << llvm::toString(std::move(Problem));
}

void TraceCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                     Preprocessor *) {
  if (Targets.empty())
    Targets = targetsCompiledFor(PP->getPreprocessorOpts());
  watch(*PP);
}

void TraceCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) {
  Options.store(Stored, "StrictMode", Strict ? "true" : "false");
}

void TraceCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void TraceCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Shared = Analysis::of(*Result.Context);
  Shared->setTargets(Targets);
  Shared->FixHeaders =
      Context->getOptions().CheckOptions.contains("FixHeaders");
  checkUnit(*Shared);
}

SourceLocation TraceCheck::placeOf(SourceLocation Where) const {
  return Shared->AST.getSourceManager().getFileLoc(Where);
}

SourceLocation TraceCheck::placeOf(const Stmt *S) const {
  return placeOf(S->getBeginLoc());
}

std::string counted(Wide Count, StringRef Noun) {
  return toString(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

std::string TraceCheck::quoted(const Region &Memory) {
  return nameInQuotes(Memory);
}

void TraceCheck::noteExcuse(const Decision &Level, const Launch *L) {
  if (Level.isCertain())
    return;
  note(LastFinding, "this is safe if %0") << Level.excuse();
  if (const std::string Needs =
          L ? Shared->queries().shared<LaunchVerdicts>().requirementsOf(*L)
            : "";
      !Needs.empty())
    note(L->At, "the launch needs %0") << Needs;
}

/// The function in which the run began that E is part of.
static const FunctionDecl *outermostOf(const Event &E) {
  const CallSite *Site = E.Within;
  while (Site && Site->Parent)
    Site = Site->Parent;
  return Site ? Site->Callee : nullptr;
}

void TraceCheck::noteCalls(const Event &E) {
  if (LastNoted == &E)
    return;
  // A run across files has farther to lead.
  const unsigned MaxNotes = Shared->Code.Links ? 6 : 3;
  unsigned Notes = 0;
  SourceLocation Last = placeOf(E.At);
  for (const CallSite *Site = E.Within; Site && Notes < MaxNotes;
       Site = Site->Parent) {
    if (!Site->Call ||
        std::exchange(Last, placeOf(Site->Call)) == placeOf(Site->Call))
      continue;
    if (clang::isLambdaCallOperator(Site->Callee))
      note(Site->Call, "in this call of a lambda");
    else
      note(Site->Call, "in this call of %0") << Site->Callee;

    ++Notes;
  }
  if (E.ReplayedAt)
    note(E.ReplayedAt, "the graph runs here");
  LastNoted = &E;
  if (const FunctionDecl *Entry = outermostOf(E); Entry && !isKernel(Entry))
    addPremise(*Entry, nullptr);
}

void TraceCheck::addPremise(const FunctionDecl &Entry, const Launch *L) {
  const FilePlace Function = filePlaceOf(Entry.getLocation(), Shared->AST);
  Shared->Premises.push_back(
      {filePlaceOf(LastFinding, Shared->AST), Name, Function,
       !L           ? FilePlace()
       : L->Assumed ? Function
                    : filePlaceOf(L->At->getBeginLoc(), Shared->AST),
       Strict || !restsOnWitness()});
}

void TraceCheck::dependOn(const Launch &L) {
  if (const FunctionDecl *Entry = L.Assumed ? L.Kernel : outermostOf(L))
    addPremise(*Entry, &L);
}

void TraceCheck::noteLaunch(const Launch &L, const Valuation &Witness,
                            const InputSet &Inputs) {
  InputSet Chosen = Inputs;
  for (Term Property : symbolsOf(L.values(), mark::Device))
    if (!Property->Info->Name.empty())
      Chosen.insert(Property);
  const std::string Grid = describe(L.Size.Grid, Witness),
                    Block = describe(L.Size.Block, Witness);
  (L.Assumed ? note(L.Kernel->getLocation(),
                    "no launch is in view; this assumes %0 of %1%2")
             : note(L.At, "launched with %0 of %1%2"))
      << Grid + (Grid == "1" ? " block" : " blocks")
      << Block + (Block == "1" ? " thread" : " threads")
      << when(Chosen, Witness);
  dependOn(L);
  // The values come from other files, and the calls lead there.
  if ((Shared->Code.Links || L.ReplayedAt) && LastNoted != &L)
    noteCalls(L);
}

void TraceCheck::noteAllocation(const Region &Memory,
                                const Valuation &Witness) {
  if (Memory.Where.isInvalid() ||
      (Memory.In == Space::Unknown && !Memory.Tensor))
    return;
  const std::optional<Wide> Bytes =
      Memory.Size ? Witness.value(Memory.Size) : std::nullopt;
  if (Memory.Declaration && !Memory.DynamicShared)
    note(Memory.Where, "%0 is declared here") << Memory.Declaration;
  else
    note(Memory.Where, "%0allocated here")
        << (Bytes ? counted(*Bytes, "byte") + " " : "");
}

} // namespace cudalint
