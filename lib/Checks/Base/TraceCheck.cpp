//===- TraceCheck.cpp - The base of every check ---------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Source/Targets.h"
#include "Checks/Base/BoolOption.h"
#include "Checks/Summary/LaunchTable.h"
#include "Cuda/Recognizers.h"
#include "Faults/Proofs/LaunchVerdicts.h"
#include "Trace/Naming.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

TraceCheck::TraceCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context),
      Strict(readBoolOption("StrictMode", Options.getLocalOrGlobal("StrictMode"), *Context)),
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

void TraceCheck::noteCalls(const Event &E) {
  constexpr unsigned MaxNotes = 3;
  unsigned Notes = 0;
  SourceLocation Last = placeOf(E.At);
  for (const CallSite *Site = E.Within; Site && Notes < MaxNotes;
       Site = Site->Parent) {
    if (!Site->Call ||
        std::exchange(Last, placeOf(Site->Call)) == placeOf(Site->Call))
      continue;
    note(Site->Call, "in this call of %0") << Site->Callee;
    ++Notes;
  }
}

void TraceCheck::addProviso(Proviso::Sort Kind, const FunctionDecl &Entry,
                            std::vector<unsigned> Parameters) {
  Shared->Provisos.push_back(
      {filePlaceOf(LastFinding, Shared->AST), Name, Kind, nameOf(&Entry).str(),
       filePlaceOf(Entry.getLocation(), Shared->AST).File,
       std::move(Parameters)});
}

/// The places of Inputs among the parameters of Entry; none unless all are.
static std::vector<unsigned> asParameters(const InputSet &Inputs,
                                          const FunctionDecl &Entry) {
  std::vector<unsigned> Places;
  for (Term Input : Inputs) {
    const auto *Parameter =
        llvm::find_if(Entry.parameters(), [&](const ParmVarDecl *Each) {
          return nameOf(Each) == Input->Info->Name;
        });
    if (!Input->Info->IsParameter || Parameter == Entry.param_end())
      return {};
    Places.push_back(Parameter - Entry.param_begin());
  }
  return Places;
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
  const CallSite *Outermost = L.Within;
  while (Outermost && Outermost->Parent)
    Outermost = Outermost->Parent;
  if (Outermost && !Strict)
    if (std::vector<unsigned> Places = asParameters(Inputs, *Outermost->Callee);
        !Places.empty())
      addProviso(Proviso::Sort::SizesVary, *Outermost->Callee,
                 std::move(Places));
}

void TraceCheck::noteAllocation(const Region &Memory,
                                const Valuation &Witness) {
  if (Memory.Where.isInvalid() || Memory.In == Space::Unknown)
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
