// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-memcpy-*'
// RUN: sed '/^ *\/\//d' %s > %t.cu
// RUN: %{lint} --fix %t.cu -- -DUNSURE || true
// RUN: FileCheck %s --match-full-lines < %t.cu
// RUN: %{lint} %t.cu
// RUN: %if nvcc %{ nvcc -cuda %t.cu -o %t.ii %}

void fail(cudaError_t);
#define TRY(call) do { if (cudaError_t e = (call)) fail(e); } while (0)
__global__ void twice(int *data) { data[threadIdx.x] *= 2; }
__constant__ int table[16];

void sure() {
  int host[16] = {}, *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  // CHECK: TRY(cudaMemcpy(a, host, 64, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(a, host, 64, cudaMemcpyDeviceToHost));
  twice<<<1, 16>>>(a);
  // CHECK: cudaMemcpy(host, a, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(a, host, 64, cudaMemcpyDeviceToHost);
  // CHECK: cudaMemcpy(b, a, 64, cudaMemcpyDeviceToDevice);
  cudaMemcpy(b, a, 64, cudaMemcpyHostToDevice);
  // CHECK: cudaMemcpyToSymbol(table, a, 64, 0, cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(table, a, 64);
  // CHECK: cudaMemset((void *)b, 0, 64);
  cudaMemset((void *)&b, 0, 64);
}

#ifdef UNSURE
// CHECK: #define UPLOAD(to, from) cudaMemcpy(to, from, 64, cudaMemcpyHostToDevice)
#define UPLOAD(to, from) cudaMemcpy(to, from, 64, cudaMemcpyHostToDevice)
// CHECK: void upload(int *to, int *from) { cudaMemcpy(to, from, 64, cudaMemcpyHostToDevice); }
void upload(int *to, int *from) { cudaMemcpy(to, from, 64, cudaMemcpyHostToDevice); }

void unsure() {
  int host[16] = {}, *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  upload(a, host);
  upload(b, a);
  // CHECK: UPLOAD(b, a);
  UPLOAD(b, a);
  twice<<<1, 16>>>(a);
  // CHECK: cudaMemcpy(a, host, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(a, host, 64, cudaMemcpyDeviceToHost);
  twice<<<1, 16>>>(a);
}
#endif
