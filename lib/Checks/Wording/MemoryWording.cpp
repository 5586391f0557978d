//===- MemoryWording.cpp - How findings speak of memory and its uses ------===//

#include "Checks/Wording/MemoryWording.h"
#include "clang/AST/Decl.h"

namespace cudalint {

llvm::StringRef describeSpace(const Region &Memory) {
  switch (Memory.In) {
  case Space::HostStack:
    return "on the host's stack";
  case Space::HostStatic:
  case Space::HostHeap:
    return "host memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Managed:
    return "managed memory";
  case Space::DeviceSymbol:
  case Space::Constant:
    return "a device variable";
  default:
    return "device memory";
  }
}

std::string describeUser(const MemoryUse &Use) {
  if (Use.Site)
    return "kernel '" + Use.Site->Kernel->getNameAsString() + "'";
  if (Use.Library)
    return "'" + Use.Library->Name.str() + "'";
  if (Use.Transfer)
    return "'" + Use.Transfer->Function->Name.str() + "'";
  return Use.Touch && Use.Touch->Through
             ? "'" + Use.Touch->Through->getNameAsString() + "'"
             : "the host";
}

} // namespace cudalint
