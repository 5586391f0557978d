// Sizes in plain locals give one block more than a Fermi GPU takes.
// RUN: %exits 1 %cuda-lint --cuda-path=none %s | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'
// RUN: %clang-tidy %s -- | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'
// RUN: %exits 1 %cuda-lint --cuda-path=none --gpu-arch=sm_20 %s | FileCheck %s --check-prefixes=FERMI,CHECK --implicit-check-not='.cu:{{[0-9:]+}} warning:'

__global__ void threshold(unsigned char *pixels, int total) {
  const int at = blockDim.x * blockIdx.x + threadIdx.x;
  if (at < total)
    pixels[at] = pixels[at] > 127 ? 255 : 0;
}

int main() {
  int width = 4096, height = 4096, perBlock = 256;
  int total = width * height;
  unsigned char *pixels;
  cudaMalloc(&pixels, total);
  cudaMemset(pixels, 200, total);
  // FERMI: :[[@LINE+2]]:3: warning: the grid has 65536 blocks in x, but sm_20 allows at most 65535 [cuda-launch-limits]
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-unchecked-launch]
  threshold<<<1 + (total - 1) / perBlock, perBlock>>>(pixels, total);
  cudaFree(pixels);
}
