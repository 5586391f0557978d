// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-stream-order'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-stream-order' %s -- | %{expect}

#include <cublas_v2.h>
#include <string.h>

__global__ void fill(int *out, int value) { out[threadIdx.x] = value; }
__global__ void twice(int *data) { data[threadIdx.x] *= 2; }
__global__ void count(int *total) { atomicAdd(total, 1); }
constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

struct Setup {
  int *host, *device, *managed;
  cudaStream_t a, b, apart;
  cudaEvent_t done;
  Setup() {
    cudaMallocHost(&host, 256);
    cudaMalloc(&device, 256);
    cudaMallocManaged(&managed, 256);
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&done);
  }
};

int readTooEarly() {
  Setup s;
  cudaMemcpyAsync(s.host, s.device, 256, down, s.a);
  cudaStreamSynchronize(s.b);
  cudaStreamQuery(s.a);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads 'host' while 'cudaMemcpyAsync' in stream 'a' may still be writing it
  return s.host[0];
  // CHECK: note: that work is queued here
  // CHECK: note: first wait for that work
}

void refilled(int n) {
  Setup s;
  for (int i = 0; i < n; ++i) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'memset' writes 'host' while 'cudaMemcpyAsync' in stream 'a' may still be reading it
    memset(s.host, i, 256);
    cudaMemcpyAsync(s.device, s.host, 256, up, s.a);
  }
}

int managed(cudaStream_t any) {
  Setup s;
  fill<<<1, 64, 0, any>>>(s.managed, 1);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads byte 12 of 'managed' while kernel 'fill' in a stream may still be writing it
  return s.managed[3];
}

void recordedTooEarly() {
  Setup s;
  cudaEventRecord(s.done, s.a);
  fill<<<1, 64, 0, s.a>>>(s.device, 1);
  cudaStreamWaitEvent(s.b, s.done);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'twice' in stream 'b' reads 'device' while kernel 'fill' in stream 'a' may still be writing it
  twice<<<1, 64, 0, s.b>>>(s.device);
}

void nonBlocking() {
  Setup s;
  cudaMemset(s.device, 0, 256);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'twice' in stream 'apart' reads 'device' while 'cudaMemset' in the default stream
  twice<<<1, 64, 0, s.apart>>>(s.device);
}

void perThread() {
  Setup s;
  fill<<<1, 64, 0, s.a>>>(s.device, 1);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'twice' in the per-thread default stream
  twice<<<1, 64, 0, cudaStreamPerThread>>>(s.device);
}

void slicesOverlap() {
  Setup s;
  twice<<<1, 33, 0, s.a>>>(s.device);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'twice' in stream 'b' writes byte 128 of 'device'
  twice<<<1, 32, 0, s.b>>>(s.device + 32);
}

void pool() {
  Setup s;
  int *early, *late;
  cudaMallocAsync(&late, 256, s.a);
  cudaStreamSynchronize(s.a);
  cudaMallocAsync(&early, 256, s.a);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' in stream 'b' writes 'early' while the allocator in stream 'a' may still be providing it
  fill<<<1, 64, 0, s.b>>>(early, 1);
  fill<<<1, 64, 0, s.b>>>(late, 1);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'cudaFreeAsync' in stream 'a' frees 'late' while kernel 'fill'
  cudaFreeAsync(late, s.a);
}

int otherBranch(bool wait) {
  Setup s;
  cudaMemcpyAsync(s.host, s.device, 256, down, s.a);
  if (wait) {
    cudaDeviceSynchronize();
    return s.host[0];
  }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the host reads byte 4 of 'host'
  return s.host[1];
}

int ordered() {
  Setup s;
  fill<<<1, 64, 0, s.a>>>(s.device, 1);
  twice<<<1, 64>>>(s.device);
  twice<<<1, 64, 0, s.b>>>(s.device);
  cudaEventRecord(s.done, s.b);
  cudaStreamWaitEvent(s.apart, s.done);
  cudaMemcpyAsync(s.host, s.device, 256, down, s.apart);
  while (cudaStreamQuery(s.apart) == cudaErrorNotReady) {
  }
  return s.host[0];
}

void disjoint(int n) {
  Setup s;
  twice<<<1, 32, 0, s.a>>>(s.device);
  twice<<<1, 32, 0, s.b>>>(s.device + 32);
  cudaDeviceSynchronize();
  cudaMemcpyAsync(s.host, s.device, n * sizeof(int), down, s.a);
  s.host[n] = 0;
  count<<<1, 1, 0, s.a>>>(s.managed);
  count<<<1, 1, 0, s.b>>>(s.managed);
}

void elsewhere();

int implicit(int *scratch) {
  Setup s;
  int pageable[64] = {};
  cudaMemcpyAsync(s.device, pageable, 256, up, s.a);
  pageable[0] = 1;
  fill<<<1, 64, 0, s.a>>>(s.managed, 1);
  cudaMemcpyAsync(pageable, s.device, 256, down, s.a);
  int sum = s.managed[0];
  fill<<<1, 64, 0, s.a>>>(s.managed, 2);
  cudaMemcpy(s.host, s.device, 256, down);
  sum += s.managed[0];
  fill<<<1, 64, 0, s.apart>>>(s.managed, 3);
  cudaFree(scratch);
  sum += s.managed[0];
  fill<<<1, 64>>>(s.managed, 4);
  elsewhere();
  return sum + s.managed[0];
}

int library(cublasHandle_t handle, float *x, float *norm) {
  Setup s;
  fill<<<1, 64>>>(s.managed, 1);
  cublasSnrm2(handle, 64, x, 1, norm);
  return s.managed[0];
}

int signalled() {
  Setup s;
  fill<<<1, 64>>>(s.host, 1);
  while (!*(volatile int *)s.host) {
  }
  return s.host[0];
}
