//===- JsonFile.h - The frame of the JSON files that we read back ---------===//
//
// Such a file is an object that names its kind and the version of its layout.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_JSONFILE_H
#define CUDALINT_REPORT_JSONFILE_H

#include "llvm/Support/JSON.h"

namespace cudalint {

/// llvm::json::parse, with an error where that would overflow the stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

struct JsonKind {
  /// "report" or "baseline".
  llvm::StringLiteral Name;
  int Version;
  /// The flag that writes such a file.
  llvm::StringLiteral Flag;
};

/// Writes the frame around the attributes that Body writes.
void writeJsonFile(llvm::raw_ostream &OS, const JsonKind &Kind,
                   llvm::function_ref<void(llvm::json::OStream &)> Body);

/// Checks the frame and calls Body, which reports its faults to the path. An
/// error names the file and the cause.
llvm::Error readJsonFile(
    llvm::StringRef Path, const JsonKind &Kind,
    llvm::function_ref<bool(const llvm::json::Value &, llvm::json::Path)> Body);

} // namespace cudalint

#endif // CUDALINT_REPORT_JSONFILE_H
