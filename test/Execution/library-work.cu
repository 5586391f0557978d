// Calls of libraries take part in the lifetime and stream checks.
// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-pointer-lifetime,cuda-stream-order'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}

#include <cublas_v2.h>
#include <curand.h>

template <typename T = float> static T *fresh(size_t count) {
  T *data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

__global__ void ones(float *out) { out[threadIdx.x] = 1; }

void usedAfterFree(cublasHandle_t blas) {
  float *from = fresh(32), *to = fresh(32);
  cublasScopy(blas, 32, from, 1, to, 1);
  cudaFree(from);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cublasScopy' reads 'from' after it was freed
  cublasScopy(blas, 32, from, 1, to, 1);
}

void streamOfHandle() {
  float *first = fresh(32), *second = fresh(32);
  cudaStream_t own, other;
  cublasHandle_t blas;
  cudaStreamCreate(&own);
  cudaStreamCreate(&other);
  cublasCreate(&blas);
  cublasSetStream(blas, own);
  ones<<<1, 32, 0, own>>>(first);
  cublasScopy(blas, 32, first, 1, fresh(32), 1);
  ones<<<1, 32, 0, other>>>(second);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cublasScopy' in stream 'own' reads 'second' while kernel 'ones' in stream 'other' may still be writing it
  cublasScopy(blas, 32, second, 1, fresh(32), 1);
}

float readByHost() {
  float *values;
  curandGenerator_t generator;
  cudaMallocManaged(&values, 128);
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(generator, values, 32);
  cudaDeviceSynchronize();
  const float first = values[0];
  curandGenerateUniform(generator, values, 32);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads 'values' while 'curandGenerateUniform' in the default stream may still be writing it
  return first + values[0];
}
