// A kernel is proved by itself where the host's sizes are not followed.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --launches %s | FileCheck %s

#define X (blockIdx.x * blockDim.x + threadIdx.x)

static float *allocate(size_t count) {
  float *data;
  cudaMalloc(&data, count * sizeof(float));
  return data;
}

__global__ void wipe(float *out, int n) {
  const int i = X;
  if (i < n) out[i] = 0;
}
void lostSize(float scale) {
  const int count = scale * 3;
  float *values = allocate(count);
  // CHECK: wipe {{.*}} needs count is an ordinary size && 'values' has at least count elements{{$}}
  wipe<<<(count + 255) / 256, 256>>>(values, count);
}
void lostGrid(float *out, int n, float share) {
  // CHECK: wipe {{.*}} needs {{.*}}n <= {{.*}}gridDim.x{{.*}} && 'out' has at least n elements{{$}}
  wipe<<<int(share * 80), 256>>>(out, n);
}

struct Layout { int rows, pitch; };
__constant__ Layout layout;
__global__ void firstColumn(float *out) {
  for (int y = threadIdx.x; y < layout.rows; y += blockDim.x) out[y * layout.pitch] = 0;
}
// CHECK: firstColumn {{.*}} needs {{.*}}'out' has at least {{.*}}layout.rows{{.*}} elements
void setting(float *out) { firstColumn<<<1, 64>>>(out); }

// Another thread may have raised the count.
__global__ void appends(float *out, int *count) {
  out[*count] = 0;
  atomicAdd(count, 1);
}
// CHECK: appends {{.*}} undecided
void changedSetting(float *out, int *count) { appends<<<1, 64>>>(out, count); }

__global__ void spread(const int *columns, float *dense, int rows) {
  const int row = X;
  if (row < rows) dense[columns[row] * rows + row] = 1;
}
void sparse(const int *columns, float *dense, int rows) {
  // CHECK: spread {{.*}} needs {{.*}}every index in 'columns' is from 0 to 2^24
  // CHECK-SAME: 'dense' has at least {{.*}}max(columns)
  spread<<<(rows + 63) / 64, 64>>>(columns, dense, rows);
}

__global__ void tile(float *out, int n) {
  __shared__ float line[32];
  line[threadIdx.x] = 0;
  if (X < n) out[X] = line[0];
}
// No size of a buffer makes up for a block that outgrows its shared array.
// CHECK: tile {{.*}} {{fails|undecided}}
void wrongAnyway(float *out, float share) { tile<<<int(share), 64>>>(out, share * 64); }
