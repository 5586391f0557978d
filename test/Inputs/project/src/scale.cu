#include "check.h"
#include "sizes.h"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#error "the build's targets were lost"
#endif

__global__ void scale(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] *= FACTOR;
}

void scaleAll() {
  int n = 1000;
  float *data;
  DEMO_TRY(cudaMalloc(&data, n * sizeof(float)));
  scale<<<(n + threads - 1) / threads, threads>>>(data, n);
  DEMO_TRY(cudaFree(data));
}
