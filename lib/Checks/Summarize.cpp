//===- Summarize.cpp - Sums up what the analysis understood ---------------===//

#include "Checks/Analysis.h"
#include "Checks/Module.h"

namespace cudalint {

UnitSummary summarize(clang::ASTContext &AST, SummaryRequest /*Request*/) {
  const std::shared_ptr<Analysis> Unit = Analysis::of(AST);
  UnitSummary Summary;
  Summary.Figures.BoundsHit = Unit->trace().BoundsHit;
  return Summary;
}

} // namespace cudalint
