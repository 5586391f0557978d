//===- Svg.h - The threads laid over a buffer, as a figure ----------------===//

#ifndef CUDALINT_REPORT_SVG_H
#define CUDALINT_REPORT_SVG_H

#include "Trace/Summary.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// Defines the hatching that the figures refer to. A page needs it once.
void writePatterns(llvm::raw_ostream &OS);

/// An HTML figure with inline SVG and a legend, styled by Html.css.
void writeFigure(llvm::raw_ostream &OS, const Picture &P);

} // namespace cudalint

#endif // CUDALINT_REPORT_SVG_H
