// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-divergent-barrier %s | FileCheck %s --implicit-check-not=warning:

__global__ void othersOnlyExit(int *v, int n) {
  if (threadIdx.x < n)
    v[threadIdx.x] += __shfl_up_sync(~0u, v[threadIdx.x], 1);
}

__global__ void othersGoOn(int *v, int n) {
  if (threadIdx.x < n)
    v[threadIdx.x] += __shfl_up_sync(~0u, v[threadIdx.x], 1);
  // CHECK: :[[@LINE-1]]:23: warning: {{.*}} reaches this warp operation
  __syncthreads();
}

__global__ void masksAgree(int *v) {
  v[threadIdx.x] = threadIdx.x < 16 ? __shfl_sync(~0u, 1, 0) : __shfl_sync(~0u, 2, 16);
}

__global__ void masksDiffer(int *v) {
  v[threadIdx.x] = threadIdx.x < 16 ? __shfl_sync(~0u, 1, 0) : __shfl_sync(0xffff0000u, 2, 16);
  // CHECK: :[[@LINE-1]]:39: warning: {{.*}} reaches this warp operation
}

void run(int *v) {
  othersOnlyExit<<<1, 32>>>(v, 20);
  othersGoOn<<<1, 32>>>(v, 20);
  masksAgree<<<1, 32>>>(v);
  masksDiffer<<<1, 32>>>(v);
}
