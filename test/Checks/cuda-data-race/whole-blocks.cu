// A test of data that is the same for a whole block hides no race within it.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:

__global__ void mirrors(const int *active, float *out) {
  __shared__ float line[64];
  if (active[blockIdx.x] < 0) return;
  line[threadIdx.x] = threadIdx.x;
  // CHECK: warning: {{.*}} of 'line'
  out[blockIdx.x * 64 + threadIdx.x] = line[63 - threadIdx.x];
}

// The data may pick one block, or one thread.
__global__ void oneBlock(const int *chosen, float *out) {
  if (chosen[blockIdx.x]) out[threadIdx.x] = blockIdx.x;
}
__global__ void oneThread(const int *chosen, float *out) {
  if (chosen[threadIdx.x]) out[blockIdx.x] = threadIdx.x;
}

void launch(const int *flags, float *out) {
  mirrors<<<8, 64>>>(flags, out);
  oneBlock<<<8, 64>>>(flags, out);
  oneThread<<<8, 64>>>(flags, out);
}
