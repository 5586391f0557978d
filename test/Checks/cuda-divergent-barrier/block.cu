// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-divergent-barrier %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks=-*,cuda-divergent-barrier %s -- | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-divergent-barrier --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

#define INDEX int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void underGuard(int n) {
  if (INDEX < n) {
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: thread {{.*}} of block 7 reaches this barrier, but thread {{.*}} of block 7 does not [cuda-divergent-barrier]
    // CHECK: :[[@LINE-3]]:7: note: the two threads part at this condition
    // CHECK: note: launched with 8 blocks of 128 threads
    // CHECK: note: let all threads come here
    __syncthreads();
  }
}

__global__ void exactFit(int n) {
  if (INDEX < n)
    __syncthreads();
}

__global__ void sameForTheBlock(int n) {
  if (INDEX / 128 != 1)
    __syncthreads();
  for (int k = threadIdx.x; k < 128 * n; k += 128)
    __syncthreads();
}

__global__ void raggedLoop(int n) {
  for (int k = threadIdx.x; k < n; k += blockDim.x)
    __syncthreads();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} reaches this barrier
}

__global__ void countFromTheCaller(int n) {
  for (int k = threadIdx.x; k < n; k += blockDim.x)
    __syncthreads();
  // STRICT: :[[@LINE-1]]:5: warning: {{.*}} reaches this barrier
}

__device__ int votes(bool yes) { return __syncthreads_count(yes); }
// CHECK: :[[@LINE-1]]:41: warning: {{.*}} reaches this barrier
// CHECK: note: in this call of 'votes'

__global__ void inHelper(int *out) {
  if (threadIdx.x < 32)
    out[threadIdx.x] = votes(true);
}

__global__ void onData(const int *in) {
  if (in[INDEX])
    __syncthreads();
}

__global__ void asserted(int n) {
  if (INDEX >= n)
    __trap();
  __syncthreads();
}

__global__ void harmlessReturn(int *v, int n) {
  __shared__ int s[128];
  if (INDEX >= n)
    return;
  // STRICT: :[[@LINE-1]]:5: warning: thread {{.*}} returns before a barrier that thread {{.*}} reaches
  s[threadIdx.x] = v[INDEX];
  __syncthreads();
  v[INDEX] = s[threadIdx.x / 2];
}

__global__ void harmfulReturn(int *v, int n) {
  __shared__ int s[128];
  if (INDEX >= n)
    return;
  // CHECK: :[[@LINE-1]]:5: warning: thread [[T:[0-9]+]] of block 7 returns before a barrier and never writes element [[T]] of 's', which thread {{.*}} of block 7 then reads
  // CHECK: note: this write is skipped
  s[threadIdx.x] = v[INDEX];
  __syncthreads();
  v[INDEX] = s[127 - threadIdx.x];
}

__global__ void clearedBeforeReturn(int *v, int n) {
  __shared__ int s[128];
  s[threadIdx.x] = 0;
  if (INDEX >= n)
    return;
  // STRICT: :[[@LINE-1]]:5: warning: thread {{.*}} returns before a barrier that
  s[threadIdx.x] = v[INDEX];
  __syncthreads();
  v[INDEX] = s[127 - threadIdx.x];
}

void run(int *v, int n) {
  underGuard<<<8, 128>>>(1000);
  exactFit<<<8, 128>>>(1024);
  sameForTheBlock<<<8, 128>>>(1000);
  raggedLoop<<<8, 128>>>(100000);
  countFromTheCaller<<<8, 128>>>(n);
  inHelper<<<1, 128>>>(v);
  onData<<<8, 128>>>(v);
  asserted<<<8, 128>>>(1000);
  harmlessReturn<<<8, 128>>>(v, 1000);
  harmfulReturn<<<8, 128>>>(v, 1000);
  clearedBeforeReturn<<<8, 128>>>(v, 1000);
}
