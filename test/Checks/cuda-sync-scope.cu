// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-sync-scope'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}
// RUN: sed '/^ *\/\//d' %s > %t.cu
// RUN: %{lint} --fix %t.cu
// RUN: FileCheck %s --check-prefix=FIXED < %t.cu

template <typename T = float> static T *fresh(size_t count) {
  T *data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

__global__ void ownLane(int *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 31 of block 0 calls this as lane 31, which the mask leaves out
  out[threadIdx.x] = __any_sync(0xffff, out[threadIdx.x]);
  // CHECK: note: name every lane that makes the call in the mask
}
__global__ void lowerHalf(int *out) {
  if (threadIdx.x < 16) out[threadIdx.x] = __any_sync(0xffff, out[threadIdx.x]);
}

__global__ void sourceLane(int *out) {
  const unsigned mask = __ballot_sync(~0u, threadIdx.x < 20);
  if (threadIdx.x < 20)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 19 of block 0 takes its value from lane 20, which the mask leaves out
    out[threadIdx.x] = __shfl_down_sync(mask, out[threadIdx.x], 1);
  // CHECK: note: the undefined result is used here
}
__global__ void dropsResult(int *out) {
  const unsigned mask = __ballot_sync(~0u, threadIdx.x < 20);
  if (threadIdx.x < 20) {
    const int next = __shfl_down_sync(mask, out[threadIdx.x], 1);
    if (threadIdx.x < 19) out[threadIdx.x] = next;
  }
}

void masks(int *a, int *b, int *c, int *d) {
  ownLane<<<1, 32>>>(a);
  lowerHalf<<<1, 32>>>(b);
  sourceLane<<<1, 32>>>(c);
  dropsResult<<<1, 32>>>(d);
}

// FIXED: void acrossBlocks
// FIXED-NEXT: atomicAdd(total, 1);
__global__ void acrossBlocks(int *total) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this operation is atomic only within a block, but thread 0 of block 0 and thread 0 of block 1 both update 'data' with it
  atomicAdd_block(total, 1);
  // CHECK: note: use the form for the whole device
}
// FIXED: atomicAdd_block(&totals[blockIdx.x], 1);
__global__ void perBlock(int *totals) { atomicAdd_block(&totals[blockIdx.x], 1); }
// FIXED: atomicAdd_block(total, 1);
__global__ void oneBlock(int *total) { atomicAdd_block(total, 1); }

void atomics() {
  acrossBlocks<<<4, 32>>>(fresh<int>(1));
  perBlock<<<4, 32>>>(fresh<int>(4));
  oneBlock<<<1, 32>>>(fresh<int>(1));
}

__global__ void noFence(int *parts, int *done, int *out) {
  parts[blockIdx.x] = blockIdx.x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 1 may see this update before element 0 of 'data', which thread 0 of block 0 has written with no fence between
  if (atomicAdd(done, 1) == 1)
    *out = parts[0] + parts[1];
  // CHECK: note: the write is here
  // CHECK: note: the other block reads it here
  // CHECK: note: call '__threadfence()' between the write and this update
}
// FIXED: void narrowFence
// FIXED-NEXT: parts[blockIdx.x] =
// FIXED-NEXT: __threadfence();
__global__ void narrowFence(int *parts, int *done, int *out) {
  parts[blockIdx.x] = blockIdx.x;
  __threadfence_block();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 1 may see this update before element 0 of 'data', which thread 0 of block 0 has written with only a fence for its block between
  if (atomicAdd(done, 1) == 1)
    *out = parts[0] + parts[1];
}
__global__ void fullFence(int *parts, int *done, int *out) {
  parts[blockIdx.x] = blockIdx.x;
  __threadfence();
  if (atomicAdd(done, 1) == 1)
    *out = parts[0] + parts[1];
}

// The counter only hands out slots, and is no flag that the read waits for.
__global__ void takesSlot(int *parts, int *taken, int *out) {
  parts[blockIdx.x] = blockIdx.x;
  int rounds = 2;
  if (atomicAdd(taken, 1) < 1)
    rounds = out[1];
  if (rounds > 1)
    *out = parts[0] + parts[1];
}

void fences(int *out) {
  takesSlot<<<2, 1>>>(fresh<int>(2), fresh<int>(1), out);

  noFence<<<2, 1>>>(fresh<int>(2), fresh<int>(1), out);
  narrowFence<<<2, 1>>>(fresh<int>(2), fresh<int>(1), out);
  fullFence<<<2, 1>>>(fresh<int>(2), fresh<int>(1), out);
}

// To add zero is to read, and the store that others wait for has its fence.
__global__ void polls(int *parts, int *done, int *out) {
  if (blockIdx.x == 0)
    parts[0] = 1;
  if (blockIdx.x == 1) {
    while (atomicAdd(done, 0) < 1) {}
    *out = parts[0];
  }
  __threadfence();
  atomicAdd(done, 1);
}
__global__ void ownRange(const int *starts, const int *order, int *sums) {
  atomicAdd_block(sums + starts[blockIdx.x] + order[threadIdx.x], 1);
}
void quiet(const int *starts, const int *order, int *out) {
  polls<<<2, 1>>>(fresh<int>(2), fresh<int>(1), out);
  ownRange<<<2, 32>>>(starts, order, out);
}
