// What launches need of buffers that are allocated out of view.
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --launches %s | FileCheck %s

#define X (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void wipe(float *out, int n) {
  const int i = X;
  if (i < n) out[i] = 0;
}
// CHECK: wipe {{.*}} needs 'out' has at least n elements{{$}}
void guarded(float *out, int n) { wipe<<<(n + 255) / 256, 256>>>(out, n); }

__global__ void slopes(float *out, const float *in, int n) {
  const int i = X;
  if (i < n) out[i] = in[i + 1] - in[i];
}
// CHECK: slopes {{.*}} needs {{.*}}'in' has at least n + 1 elements
void withHalo(float *out, const float *in, int n) { slopes<<<(n + 255) / 256, 256>>>(out, in, n); }

__global__ void everyThread(float *out) { out[X] = 0; }
// CHECK: everyThread 4 64 0 needs 'out' has at least 256 elements{{$}}
void unguarded(float *out) { everyThread<<<4, 64>>>(out); }

// No size suffices for an element before the first.
__global__ void beforeStart(float *out) { out[int(threadIdx.x) - 1] = 0; }
// CHECK: beforeStart 1 32 0 undecided
void negativeIndex(float *out) { beforeStart<<<1, 32>>>(out); }
