// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-memcpy-size'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-memcpy-size' %s -- | %{expect}
// RUN: %exits 1 %{lint} --strict %s | %{expect} --check-prefixes=CHECK,STRICT

#include <stdlib.h>

template <class T> static T *onDevice(size_t count) {
  T *device;
  cudaMalloc(&device, count * sizeof(T));
  return device;
}
constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__constant__ float table[16];

void pastTheEnd() {
  float host[100] = {}, *device = onDevice<float>(128);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' reads bytes 0 to 511 of 'host', which has 400 bytes
  cudaMemcpy(device, host, 128 * sizeof(float), up);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemsetAsync' writes bytes 4 to 515 of 'device', which has 512 bytes
  cudaMemsetAsync(device + 1, 0, 128 * sizeof(float));
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpyToSymbol' writes bytes 32 to 95 of 'table', which has 64 bytes
  cudaMemcpyToSymbol(table, host, sizeof table, 32);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy2D' writes bytes 0 to 439 of 'host'
  cudaMemcpy2D(host, 40, device, 40, 40, 11, down);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy2D' has rows of 40 bytes, but the pitch of its source is 10 bytes
  cudaMemcpy2D(device, 40, host, 10, 10 * sizeof(float), 10, up);
}

void withInputs(const float *host, int n, int m) {
  float *device = onDevice<float>(n);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' writes bytes 0 to 4127 of 'device', which has 4124 bytes, when n = 1031
  cudaMemcpy(device, host, (n + 1) * sizeof(float), up);
  // STRICT: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' writes bytes
  cudaMemcpy(device, host, m * sizeof(float), up);
  if (m <= n)
    cudaMemcpy(device, host, m * sizeof(float), up);
}

void chunks(const float *host) {
  float *device = onDevice<float>(10000);
  for (int at = 0; at < 10000; at += 64)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' writes bytes 39936 to 40191
    cudaMemcpy(device + at, host + at, 64 * sizeof(float), up);
  for (int at = 0; at < 10000; at += 64)
    cudaMemcpy(device + at, host + at, (at + 64 < 10000 ? 64 : 10000 - at) * sizeof(float), up);
}

void units(const double *host, int n) {
  double *device = onDevice<double>(n);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the size given to 'cudaMemcpy' is 1072 bytes, a count of elements, but 'device' holds 'double' of 8 bytes each, when n = 1072
  cudaMemcpy(device, host, n, up);
  // CHECK: note: give the count of elements times 'sizeof(double)'
  size_t size = n * sizeof(float);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the size given to 'cudaMemset' is 4288 bytes, from 'sizeof(float)', but
  cudaMemset(device, 0, size);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the size given to 'cudaMemcpy' is 8 bytes, from 'sizeof(host)', the size of a pointer
  cudaMemcpy(device, host, sizeof(host), up);
}

void rowsAndTypes() {
  float host[10 * 10] = {}, *pitched;
  size_t pitch;
  cudaMallocPitch(&pitched, &pitch, 10 * sizeof(float), 10);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the width given to 'cudaMemcpy2D' is 10 bytes, a count of elements
  cudaMemcpy2D(pitched, pitch, host, 10 * sizeof(float), 10, 10, up);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the size given to 'cudaMemcpy' is 400 bytes, for elements of type 'float', but
  cudaMemcpy(onDevice<double>(100), host, 100 * sizeof(float), up);
}

struct Header { int count, flags; };

void partial(float *host, size_t given) {
  const int n = 1024;
  const size_t whole = n * sizeof(float);
  float *device = onDevice<float>(n), one, **pointers = onDevice<float *>(4);
  int first;
  cudaMemcpy(host, device, whole / 4, down);
  cudaMemcpy(host, device, 256 * sizeof(float), down);
  cudaMemcpy(host, device, 256 * 4, down);
  cudaMemcpy(host, device, given, down);
  cudaMemcpy(&one, onDevice<float>(4), 4, down);
  cudaMemcpy(&first, onDevice<Header>(1), sizeof(int), down);
  cudaMemcpy(pointers, &device, sizeof device, up);
  cudaMemcpy(onDevice<float4>(n / 4), host, n * sizeof(float), up);
  cudaMemset(onDevice<char>(n), 0, n);
}
