//===- UnitAnalysis.h - The one analysis of a unit that all checks share --===//

#ifndef CUDALINT_CHECKS_BASE_UNITANALYSIS_H
#define CUDALINT_CHECKS_BASE_UNITANALYSIS_H

#include "Cuda/Program.h"
#include "Faults/Core/Queries.h"
#include "Trace/Summary.h"

namespace cudalint {

class Analysis {
public:
  /// The analysis of AST, which lives as long as somebody holds it.
  static std::shared_ptr<Analysis> of(clang::ASTContext &AST);
  explicit Analysis(clang::ASTContext &AST) : AST(AST), Code(AST) {}

  clang::ASTContext &AST;
  Program Code;
  /// Those of the findings reported so far.
  std::vector<Premise> Premises;
  /// In a run across files, no fix can be held against all uses of its code.
  bool offersFixes() const { return !Code.Links; }
  /// The caller holds a fix in a header against the other units that read it.
  bool FixHeaders = false;
  /// See Usage::of.
  std::shared_ptr<class Usage> Uses;

  /// Names the GPUs that the trace is for, unless it has been made.
  void setTargets(llvm::ArrayRef<Limits> Targets) {
    if (!Ask && !Targets.empty())
      Record.Targets = Targets;
  }

  /// The trace, made on first use.
  Queries &queries();
  Trace &trace() { return queries().Record; }

private:
  Trace Record;
  std::optional<Queries> Ask;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_BASE_UNITANALYSIS_H
