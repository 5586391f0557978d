// Device arrays are filled correctly, and then passed to the kernel by name.
// RUN: %exits 1 %cuda-lint --cuda-path=none %s | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'
// RUN: %clang-tidy %s -- | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'

constexpr int Side = 4;
__device__ float left[Side * Side], right[Side * Side], product[Side * Side];

__global__ void multiply(const float *a, const float *b, float *c) {
  float dot = 0;
  for (int step = 0; step < Side; ++step)
    dot += a[threadIdx.y * Side + step] * b[step * Side + threadIdx.x];
  c[threadIdx.y * Side + threadIdx.x] = dot;
}

int main() {
  float staging[Side * Side] = {1, 2, 3};
  cudaMemcpyToSymbol(left, staging, sizeof staging);
  cudaMemcpyToSymbol(right, staging, sizeof staging);
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} 'left', 'right' and 'product'{{.*}} [cuda-device-var-as-kernel-arg]
  multiply<<<1, dim3(Side, Side)>>>(left, right, product);
  if (cudaPeekAtLastError() != cudaSuccess)
    return 1;
  cudaMemcpyFromSymbol(staging, product, sizeof staging);
}
