//===- Devices.h - What a program learns when it asks its GPU -------------===//

#ifndef CUDALINT_CUDA_DEVICES_H
#define CUDALINT_CUDA_DEVICES_H

#include "Cuda/Architectures.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace cudalint {

/// A field of cudaDeviceProp that the architecture settles.
struct DeviceFact {
  llvm::StringLiteral Field;
  /// The element of Field, if it is an array.
  unsigned Element;
  /// The same for cudaDeviceGetAttribute.
  llvm::StringLiteral Attribute;
  int64_t (*Of)(const Limits &);
};

llvm::ArrayRef<DeviceFact> deviceFacts();

/// The architectures that a program for Targets runs on: those named, or some
/// current ones if none is.
std::vector<Limits> devicesFor(llvm::ArrayRef<Limits> Targets);

/// How many multiprocessors the largest GPU of an architecture has.
int64_t mostMultiprocessors(const Limits &Device);

constexpr int64_t PitchAlignment = 512, MostThreadsPerMultiprocessor = 2048,
                  MostBlocksPerMultiprocessor = 32,
                  /// With the opt-in for sizes that are not portable.
    MostBlocksPerCluster = 16;

} // namespace cudalint

#endif // CUDALINT_CUDA_DEVICES_H
