// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:

// Without a launch, a race must hold for every usual block.
__global__ void sum(const float *in, float *total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    *total += in[i];
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} of 'total'
  // CHECK: note: no launch is in view
}

__global__ void madeForOneWarp(float *out) { out[blockIdx.x * 32 + threadIdx.x] += 1; }

__global__ void matrix(float *out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] += 1;
}
