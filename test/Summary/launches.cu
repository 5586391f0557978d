// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --launches %s | FileCheck %s
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-launch-limits --launches --gpu-arch=sm_20 %s | FileCheck %s --check-prefix=OLD

static float *allocate(size_t count) {
  float *data;
  cudaMalloc(&data, count * sizeof(float));
  return data;
}

__global__ void clear(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
__global__ void rows(float *out) { out[blockIdx.y] = 0; }
__global__ void shifted(float *out) { out[threadIdx.x + 1] = 0; }
__global__ void scatter(const int *at, float *out) { out[at[threadIdx.x]] = 0; }
__global__ void elsewhere(float *out);

// CHECK: LAUNCH KERNEL GRID BLOCK SHARED VERDICT
void constants() {
  // CHECK-NEXT: :[[@LINE+2]]:3 clear 4 256 16 fits
  // CHECK-NEXT: buffers: data (1000 elements)
  clear<<<4, 256, 16>>>(allocate(1000), 1000);
}

void input(int n) {
  // CHECK-NEXT: :[[@LINE+4]]:3 clear (n + 255) / 256 256 0 fits
  // CHECK-NEXT: buffers: data (n elements)
  // CHECK-NEXT: up to n = 2147483392 (int grid, line [[@LINE+2]])
  // OLD: up to n = 16776960 (grid x)
  clear<<<(n + 255) / 256, 256>>>(allocate(n), n);
}

void gridY(int count) {
  // CHECK-NEXT: rows {{.*}} needs count <= 65535
  // CHECK: up to count = 65535 (grid y)
  rows<<<dim3(1, count), 1>>>(allocate(count));
}

void tested(int n) {
  // CHECK: up to n = 5000 (a test on the host)
  if (n <= 5000)
    clear<<<(n + 255) / 256, 256>>>(allocate(n), n);
}

void fixedGrid(int n) {
  // CHECK-NEXT: clear 64 256 0 needs n <= 16384
  // CHECK: up to n = 16384 (end of the grid, line 13)
  clear<<<64, 256>>>(allocate(n), n);
}

void fails() {
  // CHECK-NEXT: shifted 1 32 0 fails
  // CHECK: because: an access leaves 'data', line 16
  shifted<<<1, 32>>>(allocate(32));
  // CHECK-NEXT: clear 3 256 0 fails
  // CHECK: because: elements of 'data' get no thread, line 13
  clear<<<3, 256>>>(allocate(1000), 1000);
}

void outOfView(float *out) {
  // CHECK-NEXT: clear 1 32 0 needs 'out' has at least 32 elements
  // CHECK-NEXT: buffers: out (size unknown)
  clear<<<1, 32>>>(out, 32);
  // CHECK-NEXT: scatter 1 32 0 needs every element of 'data' is at least 0 and below 32
  scatter<<<1, 32>>>((int *)allocate(32), allocate(32));
}

__global__ void byRatio(const float *at, float *out) { out[int(at[threadIdx.x])] = 0; }

void undecided(float *out) {
  // CHECK: byRatio 1 32 0 undecided
  // CHECK: because: an index into 'data' depends on data, line [[@LINE-4]]
  byRatio<<<1, 32>>>(allocate(32), allocate(32));
  // CHECK: because: the kernel's body is not in view
  elsewhere<<<1, 32>>>(out);
  // CHECK-NEXT: rows ? ? ? undecided
  // CHECK-NEXT: because: the analysis did not reach it
  if (sizeof(int) == 1)
    rows<<<1, 1>>>(out);
}
