// Races that cannot change a result need --strict.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race --strict %s | FileCheck %s --check-prefix=STRICT

#include <cuda_fp16.h>

__global__ void dropped(float *v, float *out) {
  const int t = threadIdx.x;
  // STRICT: note: this is safe if the thread does not use what it reads
  const float other = v[(t + 64) % 128];
  if (t < 64) out[t] = other;
  if (t < 64) v[t] = t;
}

__global__ void used(float *v, float *out) {
  const int t = threadIdx.x;
  const float other = v[(t + 64) % 128];
  out[t] = other;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  if (t < 64) v[t] = t;
}

__global__ void usedAsThirdOperand(float *v, float *out) {
  const int t = threadIdx.x;
  out[t] = fmaf(t, t, v[(t + 64) % 128]);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  if (t < 64) v[t] = t;
}

__global__ void rewritten(float *v) {
  const int t = threadIdx.x;
  // STRICT: note: this is safe if the store leaves the value as it was
  v[t] = t == 0 ? v[t] : v[t] - v[0];
}

__global__ void changed(float *v) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  v[threadIdx.x] = v[threadIdx.x] - v[0];
}

__global__ void restored(int *v, int *out) {
  const int t = threadIdx.x, old = v[t];
  v[t] = 0;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  v[t] = old;
  out[t] = v[(t + 64) % 128];
}

__global__ void unchangedByOne(int *v, int *out) {
  const int t = threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  v[t] += t;
  out[t] = v[(t + 64) % 128];
}

__global__ void droppedByTwo(int *v, int *out) {
  const int t = threadIdx.x, other = v[(t + 64) % 128];
  out[t] = t % 64 ? other : 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  v[t] = t;
}

__global__ void usedByLibrary(__half *v) {
  const __half a = v[(threadIdx.x + 64) % 128], b = v[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  v[threadIdx.x] = __hadd(a, b);
}

void launch(float *v, float *out, int *w, int *sums, __half *h) {
  restored<<<1, 128>>>(w, sums);
  unchangedByOne<<<1, 128>>>(w, sums);
  droppedByTwo<<<1, 128>>>(w, sums);
  usedByLibrary<<<1, 128>>>(h);
  dropped<<<1, 128>>>(v, out);
  used<<<1, 128>>>(v, out);
  usedAsThirdOperand<<<1, 128>>>(v, out);
  rewritten<<<1, 128>>>(v);
  changed<<<1, 128>>>(v);
}
