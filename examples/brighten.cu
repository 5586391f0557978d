// Try: ./dev run examples/brighten.cu
// nvcc compiles this without a warning. It has two mistakes.
#include <cstdio>

__global__ void brighten(float *pixels, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  pixels[i] *= 1.2f;
}

int main() {
  int count = 1000;
  float *image;
  cudaMalloc(&image, count * sizeof(float));
  brighten<<<(count + 255) / 256, 256>>>(image, count);
  if (cudaDeviceSynchronize() != cudaSuccess)
    std::puts("the kernel failed");
  cudaFree(image);
}
