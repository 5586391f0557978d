#include "check.h"
#include "fill.cuh"

void fillAll() {
  int *data;
  DEMO_TRY(cudaMalloc(&data, 1000 * sizeof(int)));
  fill<<<4, 256>>>(data, 7);
  DEMO_TRY(cudaGetLastError());
  DEMO_TRY(cudaFree(data));
}
