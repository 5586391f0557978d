// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

__global__ void plain(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  // CHECK: note: lanes of a warp need not run in step
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void throughVolatile(int *out) {
  __shared__ volatile int s[32];
  s[threadIdx.x] = threadIdx.x;
  // STRICT: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void ordered(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void shuffleOrdersNothing(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  int first = __shfl_sync(~0u, 1, 0);
  out[threadIdx.x] = s[threadIdx.x ^ 1] + first;
}

__global__ void withinHalves(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  __syncwarp(threadIdx.x < 16 ? 0xffffu : 0xffff0000u);
  out[threadIdx.x] = s[threadIdx.x ^ 15];
}

__global__ void acrossHalves(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  __syncwarp(threadIdx.x < 16 ? 0xffffu : 0xffff0000u);
  out[threadIdx.x] = s[threadIdx.x ^ 16];
}

__global__ void count(int *total) {
  ++*total;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: thread {{.*}} writes element 0 of 'out'
}

void run(int *out) {
  plain<<<1, 32>>>(out);
  throughVolatile<<<1, 32>>>(out);
  ordered<<<1, 32>>>(out);
  shuffleOrdersNothing<<<1, 32>>>(out);
  withinHalves<<<1, 32>>>(out);
  acrossHalves<<<1, 32>>>(out);
  count<<<1, 32>>>(out);
}
