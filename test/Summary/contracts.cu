// What launches need of their inputs, and launches that must not be said to fit.
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-removed-api --launches %s | FileCheck %s
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-removed-api --format=json %s | FileCheck %s --check-prefix=JSON
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --strict %s | FileCheck %s --check-prefix=STRICT

#include <stdlib.h>

#define X (blockIdx.x * blockDim.x + threadIdx.x)
#define Y (blockIdx.y * blockDim.y + threadIdx.y)

static float *allocate(size_t count) {
  float *data;
  cudaMalloc(&data, count * sizeof(float));
  return data;
}

__global__ void blur(float *out, int w) { out[Y * w + X] = 0; }
void wholeTiles(int w, int h) {
  // CHECK: blur {{.*}} needs w % 16 == 0 && h % 16 == 0 && h <= 1048560{{$}}
  // JSON: "verdict": "needs",
  // JSON: "requires": "w % 16 == 0 && h % 16 == 0 && h <= 1048560",
  blur<<<dim3(w / 16, h / 16), dim3(16, 16)>>>(allocate(size_t(w) * h), w);
}

__global__ void row(float *out, int width) {
  __shared__ float line[1024];
  // STRICT: :[[@LINE+3]]:{{[0-9]+}}: warning: {{.*}} of 'line'
  // STRICT: note: this is safe if the strides, offsets and counts suit the buffers
  // STRICT: note: the launch needs width <= 1024
  for (int i = threadIdx.x; i < width; i += blockDim.x) line[i] = out[i];
}
// CHECK: row 1 128 0 needs width <= 1024{{$}}
void fixedTile(int width) { row<<<1, 128>>>(allocate(width), width); }

__global__ void strides(float *out, int n) {
  for (int i = X; i < n; i += gridDim.x * blockDim.x) out[i] = 0;
}
// CHECK: strides 64 256 0 fits
void gridStride(int n) { strides<<<64, 256>>>(allocate(n), n); }

__global__ void skips(float *out, int n) {
  for (int i = X; i < n; i += 2 * gridDim.x * blockDim.x) out[i] = 0;
}
// CHECK: skips 64 256 0 {{needs n <= 16384|fails}}
void strideTooLong(int n) { skips<<<64, 256>>>(allocate(n), n); }

__global__ void transposes(float *to, const float *from, int w, int h) {
  const int i = X;
  if (i < w * h) to[i % w * h + i / w] = from[i];
}
void products(int w, int h) {
  // CHECK: transposes {{.*}} fits
  transposes<<<(w * h + 255) / 256, 256>>>(allocate(w * h), allocate(h * w), w, h);
}

__global__ void firsts(float *first, int n) {
  if (threadIdx.x == 0 && X < n) first[blockIdx.x] = 0;
}
void failsInOneBand(int n) {
  const int threads = n < 512 ? 64 : 256;
  // CHECK: firsts {{.*}} fails
  firsts<<<(n + threads - 1) / threads, threads>>>(allocate((n + 255) / 256), n);
}

__global__ void soak() { extern __shared__ float window[]; window[threadIdx.x] = 1; }
void growsInEachIteration(int steps) {
  // CHECK: soak {{.*}} needs steps <= 753{{$}}
  for (int s = 0; s < steps; ++s) soak<<<1, 256, 1024 + 64 * s>>>();
}

__global__ void scan(float *to, const float *from, int step, int n) {
  const int i = X;
  if (i < n) to[i] = i >= step ? from[i - step] : from[i];
}
void swapsAndDoubles(int n) {
  float *from = allocate(n), *to = allocate(n);
  for (int step = 1; step < n; step *= 2) {
    // CHECK: scan {{.*}} fits
    // CHECK-NOT: scan {{.*}} undecided
    scan<<<(n + 127) / 128, 128>>>(to, from, step, n);
    float *other = from;
    from = to;
    to = other;
  }
}

__global__ void each(float *out, int n) { if (X < n) out[X] = 0; }
void sumOverflowsFirst(int n) {
  // CHECK: each {{.*}} fits
  // CHECK: up to n = 2147483391 (int grid, line [[@LINE+1]])
  each<<<(n + 256 - 1) / 256, 256>>>(allocate(n), n);
}

__device__ void elsewhere(float *);
__global__ void callsOut(float *out) { elsewhere(out); }
// CHECK: callsOut 1 1 0 undecided
// CHECK: because: the analysis does not follow a call of 'elsewhere'
void unseen() { callsOut<<<1, 1>>>(allocate(1)); }

__global__ void halves(float *v) {
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) v[X] += v[X + half];
    __syncthreads();
  }
}
int main(int argc, char **argv) {
  const int threads = argc > 1 ? atoi(argv[1]) : 512;
  // Only the default is proved, since a block of 500 would pass the end.
  // CHECK: halves {{.*}} needs threads == 512{{$}}
  halves<<<(65536 + threads - 1) / threads, threads>>>(allocate(65536));
}

__global__ void mirrors(float *out, const float *in, int w, int h) {
  const int x = X, y = Y;
  if (x >= w || y >= h) return;
  out[y * w + x] = in[y * w + (x > 0 ? x - 1 : x + 1)] + in[(y + 1 == h ? y - 1 : y + 1) * w + x];
}
void stencil(int w, int h) {
  const dim3 grid(w % 16 ? w / 16 + 1 : w / 16, h / 16 + (h % 16 != 0));
  // CHECK: mirrors {{.*}} needs w >= 2 && h >= 2 && h <= 1048560{{$}}
  mirrors<<<grid, dim3(16, 16)>>>(allocate(w * h), allocate(w * h), w, h);
}

__global__ void roomy() {}
void optIn() { cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }
// CHECK: roomy 1 1 65536 undecided
void mayNotHaveOptedIn() { roomy<<<1, 1, 65536>>>(); }
void hasOptedIn() {
  cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
  // CHECK: roomy 1 1 60000 fits
  roomy<<<1, 1, 60000>>>();
}
