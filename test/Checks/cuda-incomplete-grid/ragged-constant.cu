// What a constant adds to a round number is part of the size.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-incomplete-grid %s | FileCheck %s

__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
int main() {
  const int n = (1 << 20) + 3;
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  clear<<<n / 256, 256>>>(v); // CHECK: [[@LINE]]:11: warning: {{.*}} rounds 1048579 / 256 down
}
