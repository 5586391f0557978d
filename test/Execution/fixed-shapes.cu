// The block and the cluster that a kernel's attributes fix.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-launch-limits,cuda-out-of-bounds,cuda-unguarded-thread-index --launches %s -- -arch=sm_90 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

__global__ void __block_size__((128, 1, 1)) fill(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes element {{[0-9]+}} of 'v', which has 512 elements
__global__ void __block_size__((128, 1, 1), (2, 1, 1)) pairs(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

int main() {
  float *v;
  cudaMalloc(&v, 512 * sizeof(float));
  fill<<<4, 1>>>(v);
  fill<<<4, 128>>>(v);
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}__block_size__
  fill<<<4, 64>>>(v);
  // The grid counts clusters.
  pairs<<<2, 1>>>(v);
  pairs<<<4, 1>>>(v);
}
// CHECK: :12:3 fill 4 128 0 fits
// CHECK: :17:3 pairs 4 128 0 fits
