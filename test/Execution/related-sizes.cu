// Sizes that the host compares, and a grid whose axes are swapped.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=warning:

__global__ void spread(float *out, int length) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} of 'out', which has
  for (int p = threadIdx.x; p < length; p += blockDim.x) out[blockIdx.x * length + p] = 0;
}
void admitsLonger(int rows, int coarse, int fine) {
  if (coarse > fine) return;
  float *out;
  cudaMalloc(&out, sizeof(float) * rows * coarse);
  spread<<<rows, 256>>>(out, fine);
}

__global__ void gather(float *out, int length) {
  for (int p = threadIdx.x; p < length; p += blockDim.x) out[blockIdx.x * length + p] = 0;
}
void admitsShorter(int rows, int coarse, int fine) {
  if (coarse > fine) return;
  float *out;
  cudaMalloc(&out, sizeof(float) * rows * fine);
  gather<<<rows, 256>>>(out, coarse);
}

__global__ void image(float *out, int w, int h) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = 0;
}
void swapped(float *out, int w, int h) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: no thread writes
  image<<<dim3((h + 31) / 32, (w + 7) / 8), dim3(32, 8)>>>(out, w, h);
}
