// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-misaligned-access'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}
// RUN: %{lint} --strict %s | %{expect} --check-prefixes=CHECK,STRICT

#include <assert.h>
#include <stdint.h>

template <typename T = float> static T *fresh(size_t count) {
  T *data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

__global__ void oddRows(float *image, int width) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 7 of block 0 writes 16 bytes at offset 280 of 'data', which is no multiple of 16
  *(float4 *)(image + threadIdx.x * width) = float4{};
  // CHECK: note: round the offset up to a multiple of 16 bytes, or use a narrower type
}
__global__ void wholeRows(float *image, int width) { *(float4 *)(image + threadIdx.x * width) = float4{}; }
__global__ void testedRows(float *image, int width) {
  float *row = image + threadIdx.x * width;
  if ((uintptr_t)row % 16 == 0) *(float4 *)row = float4{};
}
void rows() {
  oddRows<<<1, 8>>>(fresh(80), 10);
  wholeRows<<<1, 8>>>(fresh(96), 12);
  testedRows<<<1, 8>>>(fresh(80), 10);
}

__global__ void assertedRows(float *image, int width) { *(float4 *)(image + threadIdx.x * width) = float4{}; }
void asserted(int width) {
  assert(width % 4 == 0);
  assertedRows<<<1, 8>>>(fresh(8 * width), width);
}

__global__ void anyRows(float *image, int width) {
  // STRICT: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 7 of block 0 writes 16 bytes at offset {{[0-9]+}} of 'data', which is no multiple of 16
  *(float4 *)(image + threadIdx.x * width) = float4{};
}
void unasserted(int width) { anyRows<<<1, 8>>>(fresh(8 * width), width); }

__global__ void afterInts(double *out, const double *sums) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 0 reads 8 bytes at offset 12 of 'space', which is no multiple of 8
  *out = *sums;
}
__global__ void afterPadding(double *out, const double *sums) { *out = *sums; }
void workspace(double *out) {
  char *space = fresh<char>(64);
  afterInts<<<1, 1>>>(out, (double *)(space + 3 * sizeof(int)));
  afterPadding<<<1, 1>>>(out, (double *)(space + 4 * sizeof(int)));
}

__global__ void narrowFirst(int n) {
  extern __shared__ char pool[];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 0 writes 8 bytes at offset 132 of 'pool', which is no multiple of 8
  ((double *)(pool + n * sizeof(int)))[threadIdx.x] = 0;
}
__global__ void wideFirst(int n) {
  extern __shared__ char pool[];
  ((double *)pool)[threadIdx.x] = 0;
  ((int *)(pool + n * sizeof(double)))[threadIdx.x] = 0;
}
void carved() {
  narrowFirst<<<1, 33, 33 * 12>>>(33);
  wideFirst<<<1, 33, 33 * 12>>>(33);
}

struct __attribute__((packed)) Tally {
  char tag;
  int hits;
};
__global__ void byPointer(Tally *tally) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 0 writes 4 bytes at offset 1 of 'data', which is no multiple of 4
  atomicAdd(&tally->hits, 1);
}
// The compiler splits an access that it sees to be to a packed member.
__global__ void byName(Tally *tally) { tally->hits = 1; }
void packed() {
  byPointer<<<1, 1>>>(fresh<Tally>(1));
  byName<<<1, 1>>>(fresh<Tally>(1));
}
