// Correct code of the kinds that real projects have, with every default check.
// RUN: %cuda-lint --cuda-path=none --checks=-cuda-unchecked-launch,-cuda-unchecked-api-call %s

#define X int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void clear(float *v) { *v = 0; }

struct Tensors { float *a, *b; };
void setThroughATable(float *pool, int count) {
  Tensors t;
  float **places[20] = {&t.a, &t.b};
  for (int i = 0; i < count; ++i)
    *places[i] = pool + i;
  clear<<<1, 1>>>(t.b);
}

void offloaded() {
  float *v;
  cudaMalloc(&v, 400);
#pragma acc parallel loop deviceptr(v)
  for (int i = 0; i < 100; ++i)
    v[i] = 0;
}

void calledAndNotLaunched() {
  float *v;
  cudaMalloc(&v, 4);
  void (*f)(float *) = clear;
  f(v);
}

void turnsOfALostCount(char *to, const char *from, const int *onDevice) {
  int count;
  cudaMemcpy(&count, onDevice, 4, cudaMemcpyDeviceToHost);
  for (int b = 0; b < count; ++b)
    clear<<<1, 1>>>((float *)to + b * 1024000);
}

__global__ void walksDown(float *v) {
  for (int i = 1000 + threadIdx.x; (i + 1) * 8 > 7000; i -= 32)
    atomicAdd(&v[i * 8], 1);
}

__global__ void foldsInPlace(int *v, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i + 128 < n) v[i] += v[i + 128];
}

__global__ void admitsOneMore(int *v, int n) { if (X <= n) v[X] = 0; }

__global__ void sameSum(float *out, const float *in) {
  float sum = 0;
  for (int k = 0; k < 100; ++k)
    sum += in[k * 64 + threadIdx.x];
  out[threadIdx.x] = sum;
}

void launches(float *out, const float *in) {
  int *v;
  cudaMalloc(&v, 4096 * sizeof(int));
  walksDown<<<1, 32>>>(out);
  foldsInPlace<<<16, 128>>>(v, 4096);
  admitsOneMore<<<4, 256>>>(v, 1024);
  sameSum<<<dim3(1, 2), 64>>>(out, in);
}

void nextPowerOfTwo(float *v, int columns) {
  int padded = 1;
  while (padded < columns)
    padded *= 2;
  clear<<<1, 1, padded * sizeof(int)>>>(v);
}

__global__ void forOneWarp(float *out) {
  __shared__ float line[36];
  line[threadIdx.x] = out[0];
  if (threadIdx.x < 4) line[threadIdx.x + 32] = out[1];
  __syncthreads();
}

__global__ void warpTail(int *totals) {
  extern __shared__ int part[];
  if (threadIdx.x == 0) totals[blockIdx.x] = part[32];
}
void blockFromAnInput(int threads) {
  int *totals;
  cudaMalloc(&totals, 65536 / threads * sizeof(int));
  warpTail<<<65536 / threads, threads, threads * sizeof(int)>>>(totals);
}

#include <stdlib.h>
#include <string.h>
#include <typeinfo>

static int option(int argc, char **argv, const char *name) {
  bool found = false;
  int value = -1;
  for (int i = 1; i < argc; ++i)
    if (!strncmp(argv[i], name, 2)) {
      value = atoi(argv[i] + 2);
      found = true;
    }
  return found ? value : 0;
}
void errorValuesAreNoDefaults(float *v, int argc, char **argv) {
  clear<<<option(argc, argv, "-n"), 1>>>(v);
}

template <typename Real> void byType(float *v) {
  clear<<<1, typeid(Real) == typeid(double) ? 4096 / sizeof(Real) * 2 : 1>>>(v);
}
template void byType<float>(float *);
