// A kernel whose launch did not parse is not taken to have none.
// RUN: %exits 2 %cuda-lint --cuda-path=none %s | FileCheck %s --implicit-check-not=warning:

#include "missing.h" // CHECK: [[@LINE]]:10: error: 'missing.h' file not found

__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
__global__ void other(float *v) {}
void run(Missing data) { other<<<1, 1>>>(data); }
