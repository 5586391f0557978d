// Without a launch, a block may be a single column.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not='{{[0-9]:[0-9]+}}: warning:'

__global__ void oneColumn(const float *in, float *out) {
  __shared__ float part[32];
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  part[threadIdx.y] = in[row * 32 + threadIdx.y];
  __syncthreads();
  if (threadIdx.y == 0) out[row] = part[0] + part[1];
}

__global__ void anyShape(const float *in, float *out) {
  __shared__ float last;
  last = in[threadIdx.y * blockDim.x + threadIdx.x]; // CHECK: [[@LINE]]:3: warning:
  __syncthreads();
  out[(blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] = last;
}
