// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-device-pointer-on-host'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-device-pointer-on-host' %s -- | %{expect}
// RUN: %exits 1 %{lint} --strict %s | %{expect} --check-prefixes=CHECK,STRICT

#include <stdio.h>
#include <string.h>

float direct() {
  float *sums;
  cudaMalloc(&sums, 64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host writes 'sums', which is device memory
  sums[0] = 0;
  // CHECK: note: 64 bytes allocated here
  // CHECK: note: write a host buffer and upload it
  sums[1] = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads 'sums', which is device memory
  return sums[2];
}

void throughLibc(FILE *file) {
  char *text;
  cudaMalloc(&text, 64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'memset' writes 'text' on the host
  memset(text, 0, 64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'fwrite' reads 'text' on the host
  fwrite(text, 1, 64, file);
}

struct List { int *items; };

void nested() {
  List *list;
  cudaMalloc(&list, sizeof(List));
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host writes 'list'
  cudaMalloc(&list->items, 64);
}

__device__ int counter;

int symbolAddress() {
  int *address;
  cudaGetSymbolAddress((void **)&address, counter);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads 'counter', which is a device variable
  return *address;
}

bool usesGpu();

void chosen(bool onDevice, int *host) {
  int *sure = host, *unsure = host;
  if (onDevice)
    cudaMalloc(&sure, 64);
  if (!onDevice)
    *sure = 1;
  if (usesGpu())
    cudaMalloc(&unsure, 64);
  if (!usesGpu())
    // STRICT: :[[@LINE+1]]:{{[0-9]+}}: warning: the host writes 'unsure'
    *unsure = 1;
}

void quiet(int *unknown) {
  int *pinned, *managed, *device;
  List *list;
  cudaMallocHost(&pinned, 64);
  cudaMallocManaged(&managed, 64);
  cudaMalloc(&device, 64);
  cudaMalloc(&list, sizeof *list);
  pinned[0] = managed[0] = unknown[0] = 1;
  cudaMemcpy(&list->items, &device, sizeof device, cudaMemcpyHostToDevice);
  printf("%p %zu\n", (void *)&device[3], sizeof device[0]);
}
