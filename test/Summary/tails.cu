// A launch that leaves a rest to another, and a limit behind an earlier argument.
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-removed-api --launches %s | FileCheck %s

#include <stdlib.h>

__global__ void body(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void tail(int n, bool startsRight) {
  float *v, *w;
  cudaMalloc(&v, n * sizeof(float));
  cudaMalloc(&w, n * sizeof(float));
  // CHECK: :[[@LINE+1]]:17 body n / 256 256 0 fits
  if (n >= 256) body<<<n / 256, 256>>>(v);
  if (n % 256) body<<<1, n % 256>>>(v + n / 256 * 256);
  // CHECK: :[[@LINE+1]]:17 body n / 256 256 0 needs n % 256 == 0
  if (n >= 256) body<<<n / 256, 256>>>(w);
  if (n % 256) body<<<1, n % 256>>>(w + n / 256);
}

__global__ void image(float *v, int w) { v[(blockIdx.y * 32 + threadIdx.y) * w + blockIdx.x * 32 + threadIdx.x] = 0; }
int main(int argc, char **argv) {
  size_t w = argc > 1 ? atoi(argv[1]) : 640, h = argc > 2 ? atoi(argv[2]) : 480;
  if (w % 32 != 0) return 2;
  float *v;
  cudaMalloc(&v, sizeof(float) * w * h);
  // CHECK: up to h = 2097120 (grid y)
  image<<<dim3(w / 32, h / 32), dim3(32, 32)>>>(v, w);
}
