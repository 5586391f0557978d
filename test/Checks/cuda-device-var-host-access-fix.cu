// RUN: sed '/^ *\/\//d' %s > %t.cu
// RUN: %cuda-lint --cuda-path=none --checks='-*,cuda-device-var-*' --fix %t.cu || true
// RUN: FileCheck %s --match-full-lines < %t.cu
// RUN: %cuda-lint --cuda-path=none --checks='-*,cuda-device-var-*' %t.cu
// RUN: %if nvcc %{ nvcc -c %t.cu -o %t.o %}

// A write stays where the host reads the shadow too.
// RUN: echo 'int get() { return count; }' | cat %s - > %t.read.cu
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-device-var-*' --fix %t.read.cu
// RUN: grep -x '  count = n + 1;' %t.read.cu

void fail(cudaError_t);
#define TRY(call) do { if (cudaError_t e = (call)) fail(e); } while (0)

__device__ int count;
__device__ float *buffer;
__constant__ float table[8];

void update(float *host, float *device, int n, cudaStream_t stream) {
  // CHECK: { const decltype(count) count_value = n + 1; TRY(cudaMemcpyToSymbol(count, &count_value, sizeof count_value)); }
  count = n + 1;
  if (n)
    // CHECK: { const decltype(buffer) buffer_value = device; TRY(cudaMemcpyToSymbol(buffer, &buffer_value, sizeof buffer_value)); }
    buffer = device;
  else
    // CHECK: TRY(cudaMemcpyToSymbol(table, host, 32, 0, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(table, host, 32, cudaMemcpyHostToDevice));
  // CHECK: cudaMemcpyFromSymbolAsync(host, table, 32, 0, cudaMemcpyDeviceToHost, stream);
  cudaMemcpyAsync(host, (void *)&table, 32, cudaMemcpyDeviceToHost, stream);
  // CHECK: TRY(cudaMemcpyToSymbol(count, &n, sizeof n));
  TRY(cudaMemcpyToSymbol(&count, &n, sizeof n));
  // CHECK: cudaMemcpyFromSymbol(&n, count, sizeof n);
  cudaMemcpyFromSymbol(&n, "count", sizeof n);
}
