// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks=-*,cuda-unguarded-thread-index %s -- | FileCheck %s --implicit-check-not=warning:

// Beside a main that does not launch it, a kernel is not in use.
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index %s -- -DPROGRAM | count 0

#define X int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void untested(float *out, int n) { out[X] = n; }
// CHECK: :[[@LINE-1]]:47: warning: kernel 'untested' writes 'out' at the global thread index and never tests that index
__global__ void tested(float *out, int n) { if (X < n) out[X] = n; }
__global__ void oneBlock(float *out) { out[threadIdx.x] = 0; }

#ifdef PROGRAM
int main() {}
#endif
