//===- EntryPoints.cpp - Decides where runs begin -------------------------===//

#include "Execution/Execute.h"

namespace cudalint {

void execute(const clang::ASTContext & /*AST*/, Program & /*Code*/,
             Trace & /*Record*/) {}

} // namespace cudalint
