// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-unchecked-api-call'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-unchecked-api-call' %s -- | %{expect}
// It is off by default.
// RUN: cp %s %t.cu && %cuda-lint --cuda-path=none --config='{}' %t.cu

void fail(cudaError_t);
void checkCudaErrors();
#define TRY(call) do { if (cudaError_t e = (call)) fail(e); } while (0)
__global__ void work() {}

void dropped(int **device, int *host) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the status of 'cudaMalloc' is dropped, and no later check picks it up
  cudaMalloc(device, 64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the status of 'cudaFuncSetAttribute'
  cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the status of 'cudaMemcpy'
  cudaError_t status = cudaMemcpy(*device, host, 64, cudaMemcpyHostToDevice);
  status = cudaMemset(*device, 0, 64);
  TRY(status);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the status of 'cudaDeviceSynchronize'
  cudaDeviceSynchronize();
}

void notPickedUp(int *device) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the status of 'cudaMemsetAsync'
  cudaMemsetAsync(device, 0, 64);
  TRY(cudaDeviceSynchronize());
  cudaGetLastError();
  TRY(cudaGetLastError());
}

void lastError(int *device) {
  cudaMemset(device, 0, 64);
  TRY(cudaPeekAtLastError());
}

void unseenCheck(int *device) {
  cudaMemset(device, 0, 64);
  checkCudaErrors();
}

void laterCopy(int *host, int *device) {
  cudaDeviceSynchronize();
  TRY(cudaMemcpy(host, device, 64, cudaMemcpyDeviceToHost));
}

cudaError_t carried(int *device, int n) {
  cudaError_t status = cudaSuccess;
  for (int i = 0; i < n && status == cudaSuccess; ++i)
    status = cudaMemset(device + i, 0, 4);
  return status;
}

cudaError_t quiet(int *device, cudaStream_t stream) {
  (void)cudaMemset(device, 0, 64);
  cudaFree(device);
  cudaStreamQuery(stream);
  cudaStreamDestroy(stream);
  return cudaMalloc(&device, 64);
}
