// RUN: %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-device-var-*' %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks='-*,cuda-device-var-*' %s -- | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>
#include <string.h>

struct Camera { float x, y; };

__device__ int count;
__device__ float *buffer;
__constant__ float table[8];
__constant__ Camera camera;
__managed__ int managed;
__constant__ const int fixed[] = {1, 2};

void writes(const float *source, const char *text) {
  // CHECK: :[[@LINE+3]]:3: warning: host code writes its own shadow of 'count'; the device's variable does not change [cuda-device-var-host-access]
  // CHECK: note: 'count' is declared __device__ here
  // CHECK: note: write a host variable, and copy it with 'cudaMemcpyToSymbol'
  count = 1;
  // CHECK: :[[@LINE+1]]:5: warning: host code writes {{.*}} 'count'
  ++count;
  // CHECK: :[[@LINE+1]]:3: warning: host code writes {{.*}} 'camera'
  camera = Camera{1, 2};
  // CHECK: :[[@LINE+1]]:3: warning: host code writes {{.*}} 'camera'
  camera.y += 1;
  // CHECK: :[[@LINE+1]]:10: warning: host code writes {{.*}} 'table'
  memcpy(table, source, sizeof table);
  // CHECK: :[[@LINE+1]]:23: warning: host code writes {{.*}} 'table'
  sscanf(text, "%f", &table[1]);
  // CHECK: :[[@LINE+1]]:15: warning: host code writes {{.*}} 'buffer'
  cudaMalloc(&buffer, 32);
}

int reads() {
  // CHECK: :[[@LINE+2]]:7: warning: host code reads its own shadow of 'count', not the device's value
  // CHECK: note: copy it to a host variable with 'cudaMemcpyFromSymbol'
  if (count > 0)
    return count;
  // CHECK: :[[@LINE+1]]:10: warning: host code reads {{.*}} 'table'
  return table[0] + table[1];
}

void runtime(float *host) {
  // CHECK: :[[@LINE+1]]:14: warning: 'cudaMemcpy' is given the address of the host's shadow of 'table', which is not device memory
  cudaMemcpy(table, host, sizeof table, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE+1]]:15: warning: 'cudaMemset' is given the address {{.*}} 'count'
  cudaMemset(&count, 0, sizeof count);
  // CHECK: :[[@LINE+1]]:23: warning: 'cudaMemcpyToSymbol' is given a pointer to 'count' where it needs the variable itself
  cudaMemcpyToSymbol(&count, host, sizeof count);
  // CHECK: :[[@LINE+1]]:30: warning: 'cudaMemcpyFromSymbol' is given a string where it needs a device variable
  cudaMemcpyFromSymbol(host, "table", sizeof table);
}

static void set(int &target) {
  // CHECK: :[[@LINE+2]]:3: warning: host code writes {{.*}} 'count'
  // CHECK: note: in this call of 'set'
  target = 4;
}

static void upload(void *to, const float *from) {
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaMemcpy' is given the address {{.*}} 'table'
  cudaMemcpy(to, from, 4, cudaMemcpyHostToDevice);
}

static void uploadSymbol(float *symbol, const float *from) {
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaMemcpyToSymbol' is given something that is not a device variable
  cudaMemcpyToSymbol(symbol, from, 4);
}

void indirect(const float *host) {
  set(count);
  upload(table, host);
  uploadSymbol(table, host);
}

template <typename T> void store(T &symbol, const void *from) {
  cudaMemcpyToSymbol(symbol, from, sizeof symbol);
}

__host__ __device__ int eitherSide() {
#ifdef __CUDA_ARCH__
  return count;
#else
  return 0;
#endif
}

int correct(float *host) {
  cudaMemcpyToSymbol(table, host, sizeof table);
  cudaMemcpyToSymbol((const void *)&count, host, sizeof count);
  store(camera, host);
  const void *symbol = &count;
  cudaMemcpyFromSymbol(host, symbol, sizeof(int));
  void *address;
  cudaGetSymbolAddress(&address, table);
  cudaMemset(address, 0, sizeof table);
  auto onDevice = [] __device__() { return ++count; };
  decltype(count) local = managed++;
  return local + fixed[1] + eitherSide();
}

#define EVERYWHERE __managed__
EVERYWHERE __device__ int managedNeighbour;
__device__ int plainNeighbour;
EVERYWHERE __device__ int nextNeighbour;
void neighbours() {
  managedNeighbour = nextNeighbour = 1;
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}'plainNeighbour'
  plainNeighbour = 1;
}
