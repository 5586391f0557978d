// Indices that come from data: found, proved, or in need of a range.
// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-out-of-bounds'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}
// RUN: %{lint} --launches %s | FileCheck %s --check-prefix=TABLE

template <typename T = float> static T *fresh(size_t count) {
  T *data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

static int *countingFrom(int first) {
  int host[32], *device = fresh<int>(32);
  for (int i = 0; i < 32; ++i) host[i] = first + i;
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  return device;
}

__global__ void fromOne(float *out, const int *at) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 31 of block 0 writes element 32 of 'data', which has 32 elements
  out[at[threadIdx.x]] = 0;
}
__global__ void scatter(float *out, const int *at) { out[at[threadIdx.x]] = 0; }
void storedByHost() {
  // TABLE: fromOne 1 32 0 fails
  fromOne<<<1, 32>>>(fresh(32), countingFrom(1));
  // TABLE: scatter 1 32 0 fits
  scatter<<<1, 32>>>(fresh(32), countingFrom(0));
}

// TABLE: scatter 1 32 0 needs {{.*}}every element of 'labels' is at least 0 and below 10
void unknownData(const int *labels) { scatter<<<1, 32>>>(fresh(10), labels); }

__global__ void clampsTooHigh(int *bins, const unsigned *in) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 0 writes element 10 of 'data', which has 10 elements
  atomicAdd(&bins[min(in[threadIdx.x], 10u)], 1);
}
__global__ void clamps(int *bins, const unsigned *in) { atomicAdd(&bins[min(in[threadIdx.x], 9u)], 1); }
void rangeInCode(const unsigned *in) {
  clampsTooHigh<<<1, 32>>>(fresh<int>(10), in);
  clamps<<<1, 32>>>(fresh<int>(10), in);
}

__global__ void overfills(int *queue, int *count) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 0 of block 0 writes element 32 of 'data', which has 32 elements
  queue[atomicAdd(count, 1)] = threadIdx.x;
}
__global__ void appends(int *queue, int *count) { queue[atomicAdd(count, 1)] = threadIdx.x; }
void counters() {
  int *count = fresh<int>(1);
  cudaMemset(count, 0, sizeof(int));
  // TABLE: overfills 1 64 0 fails
  overfills<<<1, 64>>>(fresh<int>(32), count);
  cudaMemset(count, 0, sizeof(int));
  // TABLE: appends 1 64 0 fits
  appends<<<1, 64>>>(fresh<int>(64), count);
}
