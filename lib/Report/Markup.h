//===- Markup.h - Text inside HTML and SVG --------------------------------===//

#ifndef CUDALINT_REPORT_MARKUP_H
#define CUDALINT_REPORT_MARKUP_H

#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

/// Text as the content of an element or of a quoted attribute.
inline std::string markup(llvm::StringRef Text) {
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(printable(Text), OS);
  return Escaped;
}

} // namespace cudalint

#endif // CUDALINT_REPORT_MARKUP_H
