// The grid covers the input, while the output is smaller by the filter's border.
// RUN: %exits 1 %cuda-lint --cuda-path=none %s | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'

#include <math.h>

constexpr int Side = 256, Border = 32;

__global__ void shrink(const float *image, float *inner, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const float value = *(image + y * side + x);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} 36864 elements [cuda-unguarded-thread-index]
  *(inner + y * (side - 2 * Border) + x) = value;
}

int main() {
  int innerSide = Side - 2 * Border;
  void *image, *inner;
  cudaMalloc(&image, Side * Side * sizeof(float));
  cudaMalloc(&inner, innerSide * innerSide * sizeof(float));
  dim3 tile(16, 16), tiles(ceil(Side / 16.0f), ceil(Side / 16.0f));
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-unchecked-launch]
  shrink << <tiles, tile>> >((float *)image, (float *)inner, Side);
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}cudaThreadSynchronize{{.*}} [cuda-removed-api]
  cudaThreadSynchronize();
}
