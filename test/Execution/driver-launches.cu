// The driver API launches a kernel that it finds by name.
// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-unguarded-thread-index'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}
// RUN: %{lint} --launches %s | FileCheck %s --check-prefix=TABLE

#include <cuda.h>

extern "C" __global__ void tooWide(float *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 32 of block 0 writes element 32 of 'out', which has 32 elements
  out[threadIdx.x] = 0;
}
extern "C" __global__ void justRight(float *out) { out[threadIdx.x] = 0; }
extern "C" __global__ void together(float *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 31 of block 1 writes element 63 of 'out', which has 32 elements
  out[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

void launchByName(CUmodule module, const char *anyName) {
  CUdeviceptr out;
  CUfunction kernel;
  cuMemAlloc(&out, 32 * sizeof(float));
  void *arguments[] = {&out};
  cuModuleGetFunction(&kernel, module, "tooWide");
  // TABLE: :[[@LINE+1]]:3 tooWide 1 33 0 fails
  cuLaunchKernel(kernel, 1, 1, 1, 33, 1, 1, 0, 0, arguments, 0);
  cuModuleGetFunction(&kernel, module, "justRight");
  // TABLE: :[[@LINE+1]]:3 justRight 1 32 0 fits
  cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, arguments, 0);
  cuModuleGetFunction(&kernel, module, "together");
  // TABLE: :[[@LINE+1]]:3 together 2 32 0 fails
  cuLaunchCooperativeKernel(kernel, 2, 1, 1, 32, 1, 1, 0, 0, arguments);
  // This may be any kernel.
  cuModuleGetFunction(&kernel, module, anyName);
  cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
}
