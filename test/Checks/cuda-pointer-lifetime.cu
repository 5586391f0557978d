// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-pointer-lifetime'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-pointer-lifetime' %s -- | %{expect}
// RUN: %exits 1 %{lint} --strict %s | %{expect} --check-prefixes=CHECK,STRICT

#include <stdlib.h>

__global__ void fill(int *out) { out[threadIdx.x] = 1; }
__global__ void ignore(int *) {}

void afterFree(int *host) {
  int *a, *b, *pinned;
  cudaMalloc(&a, 128);
  cudaMallocAsync(&b, 128, 0);
  cudaMallocHost(&pinned, 128);
  cudaFree(a);
  cudaFreeAsync(b, 0);
  cudaFreeHost(pinned);
  ignore<<<1, 32>>>(a);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' writes 'a' after it was freed
  fill<<<1, 32>>>(a);
  // CHECK: note: freed here
  cudaFree(a);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaMemcpy' reads 'b' after it was freed
  cudaMemcpy(host, b, 128, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads 'pinned' after it was freed
  *host = *pinned;
}

void twice(int *given, bool early) {
  if (early)
    cudaFree(given);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'given' is freed a second time
  cudaFree(given);
  // CHECK: note: first freed here
}

struct Owner {
  int *items;
  Owner() { cudaMalloc(&items, 128); }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'items' is freed a second time
  ~Owner() { cudaFree(items); }
  // CHECK: note: each copy of a 'Owner' frees the same memory
};

void copied() {
  Owner first;
  Owner second = first;
}

void wrongFunction() {
  int *device, *pinned, *managed, *inner, *heap = (int *)malloc(128);
  cudaMalloc(&device, 128);
  cudaMalloc(&inner, 128);
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'free' cannot release 'device', which is device memory
  free(device);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaFree' cannot release 'pinned', which is pinned host memory
  cudaFree(pinned);
  // CHECK: note: release it with 'cudaFreeHost'
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'delete{{.*}}' cannot release 'managed'
  delete[] managed;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaFreeHost' cannot release 'heap', which is host memory
  cudaFreeHost(heap);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaFree' is given a pointer that is not the start of 'inner'
  cudaFree(inner + 1);
}

bool keeps();

void unrelatedTests(int *given) {
  if (!keeps())
    cudaFree(given);
  if (keeps())
    // STRICT: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' writes 'given' after it was freed
    fill<<<1, 32>>>(given);
}

int howMany();

void tableOfBuffers() {
  int *buffers[1];
  cudaMalloc(&buffers[0], 128);
  for (int i = 0, n = howMany(); i < n; ++i)
    cudaFree(buffers[i]);
}

struct Managed {
  void *operator new(size_t bytes) {
    void *memory;
    cudaMallocManaged(&memory, bytes);
    return memory;
  }
  void operator delete(void *memory) { cudaFree(memory); }
  int value;
};

struct Moving {
  int *items;
  Moving() { cudaMalloc(&items, 128); }
  Moving(Moving &&other) : items(other.items) { other.items = nullptr; }
  ~Moving() { cudaFree(items); }
};

void quiet(bool early, bool pin, int n) {
  int *a, *b, *host;
  cudaMalloc(&a, 128);
  if (early) {
    cudaFree(a);
    a = nullptr;
  }
  cudaFree(a);
  cudaMalloc(&b, 128);
  for (int i = 0; i < n; ++i) {
    fill<<<1, 32>>>(b);
    cudaFree(b);
    cudaMalloc(&b, 128);
  }
  cudaFree(b);
  if (pin)
    cudaMallocHost(&host, 128);
  else
    host = (int *)malloc(128);
  if (pin)
    cudaFreeHost(host);
  else
    free(host);
  delete new Managed;
  Moving first, second(static_cast<Moving &&>(first));
}
