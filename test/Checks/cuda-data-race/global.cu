// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:

#define INDEX int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void sum(const float *in, float *total, int n) {
  if (INDEX < n)
    *total += in[INDEX];
  // CHECK: :[[@LINE-1]]:5: warning: thread {{.*}} writes element 0 of 'out' while thread
  // CHECK: note: use an atomic operation
}

__global__ void sumAtomically(const float *in, float *total, int n) {
  if (INDEX < n)
    atomicAdd(total, in[INDEX]);
}

__global__ void zeroThenAdd(const float *in, float *total) {
  if (INDEX == 0)
    *total = 0;
  // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 writes {{.*}} of block {{[1-9]}} atomically updates it
  // CHECK: note: '__syncthreads' does not order blocks
  __syncthreads();
  atomicAdd(total, in[INDEX]);
}

__global__ void smoothInPlace(float *v, int n) {
  if (INDEX > 0 && INDEX < n)
    v[INDEX] = v[INDEX - 1] / 2;
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} writes {{.*}} reads it
}

__global__ void oddFromEven(float *v, int n) {
  if (INDEX % 2 == 1 && INDEX < n)
    v[INDEX] = v[INDEX - 1] / 2;
}

__global__ void lastWins(const float *in, float *out) {
  out[blockIdx.x] = in[INDEX];
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} writes it
  // CHECK: note: give each thread an element of its own
}

__global__ void sameValue(const float *in, float *out) {
  out[blockIdx.x] = 2 * in[blockIdx.x];
}

__global__ void exchanged(const float *in, float *out) {
  float v = in[INDEX];
  for (int d = 16; d > 0; d /= 2)
    v += __shfl_xor_sync(~0U, v, d);
  out[INDEX / 32] = v;
}

__global__ void raiseFlag(int *flag) {
  if (!*flag)
    *flag = 1;
}

__global__ void compareAndSwap(int *top) {
  int seen = *top, wanted;
  do {
    wanted = seen;
    seen = atomicCAS(top, wanted, max(wanted, INDEX));
  } while (seen != wanted);
}

__global__ void underLock(int *lock, volatile float *total) {
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total = *total + 1;
  atomicExch(lock, 0);
}

__device__ unsigned done;
__global__ void lastBlockAdds(float *parts) {
  if (threadIdx.x != 0)
    return;
  parts[blockIdx.x] = blockIdx.x;
  __threadfence();
  if (atomicInc(&done, gridDim.x) == gridDim.x - 1)
    parts[0] += parts[1];
}

__global__ void firstToCome(int *tickets, float *winner) {
  if (atomicAdd(tickets, 1) == 0)
    *winner = INDEX;
}

__global__ void clampedFiller(float *v) {
  float x = v[min(INDEX, 999)];
  if (INDEX < 1000)
    v[INDEX] = 2 * x;
}

__global__ void sameSum(const float *in, float *out) {
  float sum = 0;
  for (int k = 0; k < 1000; ++k)
    sum += in[k];
  *out = sum;
}

// The caller is trusted to give rows that do not overlap.
__global__ void strided(float *out, int stride) {
  out[blockIdx.x * stride + threadIdx.x] += 1;
}

__global__ void counted(float *out, int count) {
  for (int k = threadIdx.x; k < count; k += blockDim.x)
    out[blockIdx.x * 512 + k] += 1;
}

__global__ void histogram(const unsigned char *text, int *bins) {
  bins[text[INDEX]]++;
  // CHECK: :[[@LINE-1]]:3: warning: 1024 threads update 256 elements of 'cells' at loaded indices
}

__global__ void histogramOfOneThread(const unsigned char *text, int *bins) {
  if (INDEX == 0)
    for (int k = 0; k < 1000; ++k)
      bins[text[k + threadIdx.x]]++;
}

__global__ void permutation(const int *to, float *out) { out[to[INDEX]] += 1; }

void run(float *in, float *out, int *cells, unsigned char *text, int n, int stride) {
  sum<<<(n + 127) / 128, 128>>>(in, out, n);
  sumAtomically<<<(n + 127) / 128, 128>>>(in, out, n);
  zeroThenAdd<<<8, 128>>>(in, out);
  smoothInPlace<<<(n + 127) / 128, 128>>>(out, n);
  oddFromEven<<<(n + 127) / 128, 128>>>(out, n);
  lastWins<<<8, 128>>>(in, out);
  sameValue<<<8, 128>>>(in, out);
  exchanged<<<8, 128>>>(in, out);
  raiseFlag<<<8, 128>>>(cells);
  compareAndSwap<<<8, 128>>>(cells);
  underLock<<<8, 128>>>(cells, out);
  lastBlockAdds<<<8, 128>>>(out);
  firstToCome<<<8, 128>>>(cells, out);
  clampedFiller<<<8, 128>>>(out);
  sameSum<<<8, 128>>>(in, out);
  strided<<<8, 128>>>(out, stride);
  counted<<<8, 128>>>(out, stride);
  histogram<<<8, 128>>>(text, cells);
  histogramOfOneThread<<<8, 128>>>(text, cells);
  permutation<<<8, 128>>>(cells, out);
}
