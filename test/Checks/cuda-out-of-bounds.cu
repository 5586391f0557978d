// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds,cuda-unguarded-thread-index %s | FileCheck %s --implicit-check-not='{{[0-9]:[0-9]+}}: warning:'
// RUN: %clang-tidy --checks=-*,cuda-out-of-bounds,cuda-unguarded-thread-index %s -- | FileCheck %s --implicit-check-not='{{[0-9]:[0-9]+}}: warning:'
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not='{{[0-9]:[0-9]+}}: warning:'

#define X int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void offByOne(float *v, int n) { if (X <= n) v[X] = 0; }
// CHECK: :[[@LINE-1]]:57: warning: thread 232 of block 3 writes element 1000 of 'data', which has 1000 elements [cuda-out-of-bounds]

__global__ void halo(float *out, const float *in, int n) { if (X < n) out[X] = in[X - 1]; }
// CHECK: :[[@LINE-1]]:80: warning: thread 0 of block 0 reads element -1 of 'data'
// CHECK: note: keep the index from going below zero
__global__ void haloGuarded(float *out, const float *in, int n) { if (X > 0 && X < n) out[X] = in[X - 1]; }

__global__ void tail(float4 *v, int n) { if (4 * X < n) v[X] = float4{}; }
// CHECK: :[[@LINE-1]]:57: warning: thread 250 of block 0 writes bytes 4000 to 4015 of 'odd', which has 4004 bytes

__global__ void tile() {
  __shared__ float cells[16][16];
  cells[threadIdx.y + 1][threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: thread (15,15) of block 0 writes element 271 of 'cells', which has 256 elements
}

__constant__ float weights[4];
__global__ void window(float *out) {
  float near[9];
  int used = 0;
  for (int dy = -2; dy <= 2; ++dy)
    for (int dx = -2; dx <= 2; ++dx)
      near[used++] = 0;
  // CHECK: :[[@LINE-1]]:7: warning: thread 0 of block 0 writes element 9 of 'near', which has 9 elements
  for (int k = 0; k < 100; ++k)
    *out += weights[k / 20] * near[0];
  // CHECK: :[[@LINE-1]]:13: warning: thread 0 of block 0 reads element 4 of 'weights', which has 4 elements
}

__global__ void pitched(float *v, size_t pitch) { v[blockIdx.x * pitch] = 0; }
// CHECK: :[[@LINE-1]]:51: warning: thread 0 of block 9 writes element 4608 of 'rows', which has 1280 elements
__global__ void pitchedRight(float *v, size_t pitch) { *(float *)((char *)v + blockIdx.x * pitch) = 0; }

__global__ void gather(float *v, const int *where) { v[where[X]] = 0; }

void constants(const int *where) {
  float *data, *other, *odd, *rows;
  size_t pitch;
  cudaMalloc(&data, 1000 * sizeof(float));
  cudaMalloc(&other, 1000 * sizeof(float));
  cudaMalloc(&odd, 1001 * sizeof(float));
  cudaMallocPitch(&rows, &pitch, 100 * sizeof(float), 10);
  offByOne<<<4, 256>>>(data, 1000);
  halo<<<4, 256>>>(other, data, 1000);
  haloGuarded<<<4, 256>>>(other, data, 1000);
  tail<<<1, 256>>>((float4 *)odd, 1001);
  tile<<<1, dim3(16, 16)>>>();
  window<<<1, 1>>>(data);
  pitched<<<10, 1>>>(rows, pitch);
  pitchedRight<<<10, 1>>>(rows, pitch);
  gather<<<4, 256>>>(data, where);
}

__global__ void inElements(double *v, int n) { if (X < n) v[X] = 0; }
// CHECK: :[[@LINE-1]]:59: warning: {{.*}} of 'tooSmall'
// CHECK: note: launched with {{.*}}, when n =
// CHECK: note: the kernel needs {{.*}} bytes; give the size in bytes

// A size that is walked in vectors is taken to be whole vectors, and a size
// that nothing ties to the buffer to be sensible.
__global__ void vectors(float4 *v, int n) { if (4 * X < n) v[X] = float4{}; }
// STRICT: :[[@LINE-1]]:60: warning:
__global__ void untied(float *v, int n) { if (X < n) v[X] = 0; }
// STRICT: :[[@LINE-1]]:54: warning:

void inputs(int n) {
  double *tooSmall;
  float *sized, *fixed;
  cudaMalloc(&tooSmall, n);
  cudaMalloc(&sized, n * sizeof(float));
  cudaMalloc(&fixed, 100 * sizeof(float));
  inElements<<<(n + 255) / 256, 256>>>(tooSmall, n);
  vectors<<<(n + 1023) / 1024, 256>>>((float4 *)sized, n);
  untied<<<(n + 255) / 256, 256>>>(fixed, n);
}

__global__ void twoLoads(const float *a, const float *b, float *out) {
  float first = a[threadIdx.x + 1];
  // CHECK: :[[@LINE-1]]:17: warning: thread 31 of block 0 reads element 32 of 'left'
  out[threadIdx.x] = first + b[threadIdx.x + 1];
}
void oneMistake(float *out) {
  float *left, *right;
  cudaMalloc(&left, 128);
  cudaMalloc(&right, 128);
  twoLoads<<<1, 32>>>(left, right, out);
}
