//===- RemovedFields.cpp - Gives cudaDeviceProp its old fields back -------===//

#include "Frontend/Dialect/RemovedFields.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace cudalint {

/// Each was an int.
static constexpr StringLiteral RemovedFields[] = {
    "clockRate",
    "computeMode",
    "cooperativeMultiDeviceLaunch",
    "deviceOverlap",
    "kernelExecTimeoutEnabled",
    "maxTexture1DLinear",
    "memoryClockRate",
    "singleToDoublePrecisionPerfRatio"};

std::optional<std::string> restoreRemovedFields(StringRef DriverTypes) {
  size_t Start = DriverTypes.find("struct __device_builtin__ cudaDeviceProp");
  size_t End = DriverTypes.find("\n};", Start);
  if (End == StringRef::npos)
    return std::nullopt;
  StringRef Fields = DriverTypes.slice(Start, End++);
  std::string Added;
  for (StringRef Name : RemovedFields)
    if (!Fields.contains((" " + Name + ";").str()))
      Added += ("int " + Name +
                " __attribute__((annotate(\"cuda-lint-removed\"))); ")
                   .str();
  if (Added.empty())
    return std::nullopt;
  return (DriverTypes.take_front(End) + Added + DriverTypes.substr(End)).str();
}

} // namespace cudalint
