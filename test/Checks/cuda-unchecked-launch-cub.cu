// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-unchecked-launch %s -- -isystem %S/Inputs | FileCheck %s --implicit-check-not=warning:

#include <reduce.h>

__global__ void fill(int *v) { *v = 1; }

// CUB returns the last error after a launch of its own.
cudaError_t statusUsed(int *v) {
  fill<<<1, 1>>>(v);
  return cub::DeviceReduce::Sum(v);
}

void statusDropped(int *v) {
  fill<<<1, 1>>>(v);
  // CHECK: :[[@LINE-1]]:3: warning: the launch of 'fill' is not checked
  cub::DeviceReduce::Sum(v);
}
