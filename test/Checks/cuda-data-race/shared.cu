// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks=-*,cuda-data-race %s -- | FileCheck %s --implicit-check-not=warning:

__global__ void mirror(const int *in, int *out) {
  __shared__ int s[64];
  s[threadIdx.x] = in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 writes element 0 of 's' while thread 63 of block 0 reads it [cuda-data-race]
  out[threadIdx.x] = s[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:22: note: thread 63 of block 0 reads it here, later
  // CHECK: note: launched with 1 block of 64 threads
  // CHECK: note: put a '__syncthreads()' that all threads reach between the two accesses
}

__global__ void mirrorInOrder(const int *in, int *out) {
  __shared__ int s[64];
  s[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = s[63 - threadIdx.x];
}

template <bool Waits> __global__ void reduce(const int *in, int *out) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int k = 128; k > 0; k /= 2) {
    if (t < k)
      s[t] += s[t + k];
    // CHECK: :[[@LINE-1]]:7: warning: {{.*}} writes element {{.*}} of 's' while {{.*}} reads it
    if (Waits)
      __syncthreads();
  }
  if (t == 0)
    *out = s[0];
}

__global__ void nextTurn(const int *in, int *out, int tiles) {
  __shared__ int s[64];
  int sum = 0;
  for (int turn = 0; turn < tiles; ++turn) {
    s[threadIdx.x] = in[turn * 64 + threadIdx.x];
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} writes element {{.*}} of 's' while {{.*}} reads it
    // CHECK: note: {{.*}} reads it here, earlier
    __syncthreads();
    sum += s[63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

__global__ void twoBuffers(const int *in, int *out, int tiles) {
  __shared__ int s[2][64];
  int sum = 0;
  for (int turn = 0; turn < tiles; ++turn) {
    s[turn % 2][threadIdx.x] = in[turn * 64 + threadIdx.x];
    __syncthreads();
    sum += s[turn % 2][63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

// A loaded bound that all threads share only decides whether the loop runs.
__global__ void loadedBound(const int *in, int *out, const int *tiles) {
  __shared__ int s[64];
  int sum = 0, count = *tiles;
  for (int turn = 0; turn < count; ++turn) {
    s[threadIdx.x] = in[turn * 64 + threadIdx.x];
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} writes element {{.*}} of 's'
    __syncthreads();
    sum += s[63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

__global__ void loadedModes(const int *mode, int *out) {
  __shared__ int s[64];
  if (*mode == 0)
    s[threadIdx.x] = 1;
  if (*mode == 1)
    out[threadIdx.x] = s[0];
}

__global__ void warpBarrierOnly(const int *in, int *out) {
  __shared__ int pivot;
  if (threadIdx.x == 0)
    pivot = *in;
  // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 writes 'pivot' while thread {{.*}} reads it
  __syncwarp();
  out[threadIdx.x] = pivot;
}

__global__ void fenceOnly(const int *in, int *out) {
  __shared__ int s[64];
  s[threadIdx.x] = in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  __threadfence_block();
  out[threadIdx.x] = s[63 - threadIdx.x];
}

__global__ void allStoreTheSame(const int *in, int *out) {
  __shared__ int pivot, table[8];
  pivot = in[blockIdx.x];
  for (int k = 0; k < 8; ++k)
    table[k] = in[k];
  out[threadIdx.x] = pivot + table[threadIdx.x % 8];
}

__global__ void assembly(const int *in, int *out) {
  __shared__ int s[64];
  s[threadIdx.x] = in[threadIdx.x];
  asm volatile("bar.sync 1, 64;");
  out[threadIdx.x] = s[63 - threadIdx.x];
}

__global__ void widerRead(const int *in, long long *out) {
  __shared__ long long s[64];
  ((int *)s)[threadIdx.x] = in[threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  out[threadIdx.x] = s[threadIdx.x];
}

// Whichever bin the data picks, another warp clears it.
__global__ void clearThenCount(const int *in) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} writes element 0 of 'bins' while {{.*}} atomically updates it
  // CHECK: note: loaded data picks this element
  atomicAdd(&bins[in[threadIdx.x]], 1);
}

__global__ void pickBesideTheWrite(const int *in, int *out) {
  __shared__ int table[64];
  if (threadIdx.x == 0)
    table[0] = 1;
  out[threadIdx.x] = table[in[threadIdx.x]];
}

void run(int *in, int *out, long long *wide) {
  mirror<<<1, 64>>>(in, out);
  mirrorInOrder<<<1, 64>>>(in, out);
  reduce<true><<<1, 256>>>(in, out);
  reduce<false><<<1, 256>>>(in, out);
  nextTurn<<<1, 64>>>(in, out, 1000);
  twoBuffers<<<1, 64>>>(in, out, 1000);
  loadedBound<<<1, 64>>>(in, out, in);
  loadedModes<<<1, 64>>>(in, out);
  warpBarrierOnly<<<1, 64>>>(in, out);
  fenceOnly<<<1, 64>>>(in, out);
  allStoreTheSame<<<1, 64>>>(in, out);
  assembly<<<1, 64>>>(in, out);
  widerRead<<<1, 64>>>(in, wide);
  clearThenCount<<<1, 64>>>(in);
  pickBesideTheWrite<<<1, 64>>>(in, out);
}
