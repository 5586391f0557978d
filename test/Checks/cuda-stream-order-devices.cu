// Several GPUs, pools, uploads and registered memory.
// REQUIRES: toolkit
// RUN: %exits 1 %cuda-lint --checks=-cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=warning:

#include <cstdlib>

__global__ void set(int *v) { v[threadIdx.x] = threadIdx.x; }
__constant__ int gain;
__global__ void scale(int *v) { v[threadIdx.x] = gain; }

cudaStream_t sideStream() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  return stream;
}

template <int Awaited> int waitsForOneGpu() {
  int *v;
  cudaMallocHost(&v, 128);
  cudaSetDevice(0);
  set<<<1, 32>>>(v);
  cudaSetDevice(Awaited);
  cudaDeviceSynchronize();
  return v[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'v' while kernel 'set'
  // CHECK: note: it runs on GPU 0, and 'cudaDeviceSynchronize' waits only for the current GPU
}
template int waitsForOneGpu<1>();

int waitsForItsOwnGpu(int card) {
  int *v;
  cudaMallocHost(&v, 128);
  cudaSetDevice(0);
  set<<<1, 32>>>(v);
  cudaSetDevice(card);
  cudaDeviceSynchronize();
  return v[0];
}

void twoDefaultStreams() {
  int *v;
  cudaMallocManaged(&v, 128);
  cudaSetDevice(0);
  set<<<1, 32>>>(v);
  cudaSetDevice(1);
  // CHECK: :[[@LINE+1]]:3: warning: kernel 'scale' in the default stream writes 'v' while kernel 'set'
  scale<<<1, 32>>>(v);
}

template <int Second> void symbolOfEachGpu(const int *gains, int *a) {
  cudaSetDevice(0);
  scale<<<1, 32, 0, sideStream()>>>(a);
  cudaSetDevice(Second);
  cudaMemcpyToSymbolAsync(gain, gains, 4, 0, cudaMemcpyHostToDevice, sideStream());
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbolAsync' {{.*}} writes 'gain'
}
template void symbolOfEachGpu<0>(const int *, int *);

void symbolOfAnotherGpu(const int *gains, int *a) {
  cudaSetDevice(0);
  scale<<<1, 32, 0, sideStream()>>>(a);
  cudaSetDevice(1);
  cudaMemcpyToSymbolAsync(gain, gains, 4, 0, cudaMemcpyHostToDevice, sideStream());
}

void peerCopiesAreOrdered(int *far) {
  int *near;
  cudaMalloc(&near, 128);
  set<<<1, 32, 0, sideStream()>>>(near);
  cudaMemcpyPeer(far, 1, near, 0, 128);
}

void freesWithoutWaiting() {
  int *pooled, *plain;
  cudaStream_t stream = sideStream();
  cudaMalloc(&plain, 128);
  set<<<1, 32, 0, stream>>>(plain);
  cudaFree(plain);
  cudaMallocAsync(&pooled, 128, stream);
  set<<<1, 32, 0, stream>>>(pooled);
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaFree' frees 'pooled' while
  cudaFree(pooled);
}

void namesAPool(cudaMemPool_t pool) {
  int *v, *w;
  cudaStream_t stream = sideStream();
  cudaMallocAsync(&w, 128, pool, stream);
  set<<<1, 32, 0, stream>>>(w);
  cudaMallocAsync(&v, 128, pool, stream);
  // CHECK: :[[@LINE+1]]:3: warning: kernel 'set' {{.*}} while the allocator
  set<<<1, 32, 0, sideStream()>>>(v);
}

int readsFromPools() {
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeHostNuma;
  cudaMemPool_t onHost, onDevice;
  cudaMemPoolCreate(&onHost, &properties);
  cudaDeviceGetDefaultMemPool(&onDevice, 0);
  int *v, *w;
  cudaMallocFromPoolAsync(&v, 128, onHost, 0);
  cudaMallocFromPoolAsync(&w, 128, onDevice, 0);
  cudaDeviceSynchronize();
  // CHECK: :[[@LINE+1]]:17: warning: the host reads 'w', which is device memory
  return v[0] + w[0];
}

void uploads() {
  int host[32] = {}, *v, *w;
  cudaMalloc(&v, 128);
  cudaMalloc(&w, 128);
  cudaStream_t blocking;
  cudaStreamCreate(&blocking);
  cudaMemcpy(w, host, 128, cudaMemcpyHostToDevice);
  set<<<1, 32, 0, blocking>>>(w);
  cudaMemcpy(v, host, 128, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE+1]]:3: warning: kernel 'set' {{.*}} while 'cudaMemcpy' in the default stream may still be writing it
  set<<<1, 32, 0, sideStream()>>>(v);
}

void unregisters() {
  int *v = (int *)malloc(128);
  cudaHostRegister(v, 128, cudaHostRegisterMapped);
  set<<<1, 32>>>(v);
  cudaHostUnregister(v);
  // CHECK: :[[@LINE+1]]:18: warning: kernel 'set' writes 'v', which is host memory
  set<<<1, 32>>>(v);
}
