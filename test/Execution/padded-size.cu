// A grid is rounded up also if its size has a constant part.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-out-of-bounds' %s | FileCheck %s --implicit-check-not=warning:

template <int> __global__ void clear(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} of 'tooShort'
  if (i < n) v[i] = 0;
}

void withRim(int inner) {
  const int n = inner + 100;
  float *whole, *tooShort;
  cudaMalloc(&whole, n * sizeof(float));
  cudaMalloc(&tooShort, (n - 1) * sizeof(float));
  clear<0><<<(n + 255) / 256, 256>>>(whole, n);
  clear<1><<<(n + 255) / 256, 256>>>(tooShort, n);
}
