//===- HeaderTemplates.h - Headers that a build has yet to make -----------===//

#ifndef CUDALINT_FRONTEND_PROJECT_HEADERTEMPLATES_H
#define CUDALINT_FRONTEND_PROJECT_HEADERTEMPLATES_H

#include "Report/Finding.h"

namespace cudalint {

/// Where Result lacks a header of which the project has a template, such as
/// config.h.in, makes its failure say that the build must be configured.
void explainMissingHeader(UnitResult &Result);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_HEADERTEMPLATES_H
