// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

template <bool Waits> __global__ void tail(int *out) {
  __shared__ int s[32];
  int t = threadIdx.x;
  s[t] = t;
  // STRICT: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  // STRICT: note: lanes of a warp need not run in step
  if (Waits)
    __syncwarp();
  out[t] = s[t ^ 1];
}

__global__ void ordered(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void count(int *total) {
  ++*total;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: thread {{.*}} writes element 0 of 'out'
}

void run(int *out) {
  tail<false><<<1, 32>>>(out);
  ordered<<<1, 32>>>(out);
  count<<<1, 32>>>(out);
}
