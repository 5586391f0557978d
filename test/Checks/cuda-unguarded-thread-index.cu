// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks=-*,cuda-unguarded-thread-index %s -- | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index --strict %s | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=warning:

#define X int(blockIdx.x * blockDim.x + threadIdx.x)
#define Y int(blockIdx.y * blockDim.y + threadIdx.y)

__global__ void noGuard(const float *in, float *out) {
  out[X] = in[X];
  // CHECK: :[[@LINE-1]]:3: warning: thread 255 of block 3 writes element 1023 of 'result', which has 1000 elements [cuda-unguarded-thread-index]
  // CHECK: note: launched with 4 blocks of 256 threads
  // CHECK: note: 4000 bytes allocated here
}

__global__ void andForOr(float *out, int w, int h) {
  if (X >= w && Y >= h)
    return;
  out[Y * w + X] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: thread ({{.*}}) of block ({{.*}}) writes element {{.*}} of 'result', which has 1000 elements
}

__global__ void oneOfTwo(float *out, int w) {
  if (X < w)
    out[Y * w + X] = 0;
  // CHECK: :[[@LINE-1]]:5: warning: thread (7,15) of block (2,1) writes element 1279 of 'result'
}

__global__ void onlyLoads(const float *in, float *sum) {
  atomicAdd(sum, in[X]);
  // CHECK: :[[@LINE-1]]:18: warning: thread 255 of block 3 reads element 1023 of 'source'
}

__device__ bool inside(int i, int n) { return i < n; }
__global__ void byHelper(float *out, int n) { if (inside(X, n)) out[X] = 0; }
__global__ void byClamp(float *out, int n) { out[min(X, n - 1)] = 0; }
__global__ void byModulo(float *out, int n) { out[X % n] = 0; }
__global__ void byLoop(float *out, int n) { for (int i = X; i < n; i += gridDim.x * blockDim.x) out[i] = 0; }
__global__ void byFlag(float *out, int n) { bool on = true; if (X >= n) on = false; if (on) out[X] = 0; }
__global__ void everyThread(float *out) { out[X] = 0; }
__global__ void perBlock(float *out) { if (threadIdx.x == 255) out[X / 256] = 0; }

void knownBuffers() {
  float *source, *result, *padded;
  cudaMalloc(&source, 4000);
  cudaMalloc(&result, 4000);
  cudaMalloc(&padded, 4096);
  noGuard<<<4, 256>>>(source, result);
  andForOr<<<dim3(3, 2), dim3(16, 16)>>>(result, 40, 25);
  oneOfTwo<<<dim3(3, 2), dim3(16, 16)>>>(result, 40);
  onlyLoads<<<4, 256>>>(source, result);
  everyThread<<<4, 250>>>(result);
  everyThread<<<(1000 + 255) / 256, 256>>>(padded);
}

void guardedWithUnknownBuffers(float *out, int n, int live) {
  int blocks = (n + 255) / 256;
  byHelper<<<blocks, 256>>>(out, n);
  byHelper<<<blocks, 256>>>(out, live);
  byClamp<<<blocks, 256>>>(out, n);
  byClamp<<<blocks, 256>>>(out, live);
  byModulo<<<blocks, 256>>>(out, n);
  byLoop<<<blocks, 256>>>(out, n);
  byFlag<<<blocks, 256>>>(out, n);
  perBlock<<<blocks, 256>>>(out);
  everyThread<<<n / 256, 256>>>(out);
  everyThread<<<n, 256>>>(out);
  if (n % 256 == 0)
    everyThread<<<blocks, 256>>>(out);
}

__global__ void sum(float *out) { out[X] = 1; }
// CHECK: :[[@LINE-1]]:35: warning: thread 255 of block {{.*}} of 'out', although the grid is rounded up from only {{.*}} items
// CHECK: note: launched with {{.*}}, when n =
__global__ void plusOne(float *out) { out[X] = 1; }
// CHECK: :[[@LINE-1]]:39: warning:
__global__ void viaFloat(float *out) { out[X] = 1; }
// CHECK: :[[@LINE-1]]:40: warning:
__global__ void viaRemainder(float *out) { out[X] = 1; }
// CHECK: :[[@LINE-1]]:44: warning:
__global__ void wholeTiles(float *out) { out[blockIdx.x * 512 + threadIdx.x + 256] = 1; }
// STRICT: :[[@LINE-1]]:42: warning:

void unknownBuffers(float *out, int n) {
  sum<<<(n + 255) / 256, 256>>>(out);
  plusOne<<<(n - 1) / 256 + 1, 256>>>(out);
  viaFloat<<<ceilf(n / 256.0f), 256>>>(out);
  viaRemainder<<<n % 256 ? n / 256 + 1 : n / 256, 256>>>(out);
  wholeTiles<<<(n + 511) / 512, 256>>>(out);
}

__global__ void neverLaunched(float *out, int n) { out[X] = n; }
// STRICT: :[[@LINE-1]]:52: warning: kernel 'neverLaunched' writes 'out' at the global thread index and never tests that index
__global__ void neverLaunchedButGuarded(float *out, int n) { if (X < n) out[X] = n; }
__global__ void neverLaunchedOneBlock(float *out) { out[threadIdx.x] = 0; }

__global__ void squareTile(float *out, int n) { out[(blockIdx.y * 16 + threadIdx.x / 16) * n + blockIdx.x * 16 + threadIdx.x % 16] = 0; }
// STRICT: :[[@LINE-1]]:49: warning:
void rowOfThreads(float *out, int n) { squareTile<<<dim3((n + 15) / 16, (n + 15) / 16), 256>>>(out, n); }

dim3 planGrid(size_t items);
__global__ void planned(float *out) { out[X] = 0; }
// CHECK: :[[@LINE-1]]:39: warning: kernel 'planned' writes 'out' at the global thread index
__global__ void handedIn(float *out) { out[X] = 0; }
void unseenGrids(float *out, int n, dim3 grid) {
  planned<<<planGrid(n), 256>>>(out);
  handedIn<<<grid, 256>>>(out);
}

__global__ void shifted(float *out, unsigned start) { out[start + unsigned(X)] = 0; }
// CHECK: :[[@LINE-1]]:55: warning:
void unsignedOffset(float *out, int n, unsigned start) { shifted<<<(n + 255) / 256, 256>>>(out, start); }

__global__ void tallTile(float *out, int n) { out[blockIdx.y * 64 * n + X] = 0; }
// STRICT: :[[@LINE-1]]:47: warning:
void tileAsWideAsTheBlock(float *out, int n) { tallTile<<<dim3((n + 127) / 128, (n + 63) / 64), 128>>>(out, n); }

__global__ void variableBlock(float *out) { out[X] = 0; }
// CHECK: :[[@LINE-1]]:45: warning:
void blockByDevice(float *out, int n, bool small) {
  int threads = small ? 64 : 256;
  variableBlock<<<(n + threads - 1) / threads, threads>>>(out);
}

__global__ void throughLost(float *out) { out[X] = 0; }
// CHECK: :[[@LINE-1]]:43: warning: {{.*}} of 'out', although the grid is rounded up
__global__ void guardedThroughLost(float *out, int n) { if (X < n) out[X] = 0; }
void lostPointer(float **onDevice, int n) {
  float *out;
  cudaMemcpy(&out, onDevice, sizeof out, cudaMemcpyDeviceToHost);
  throughLost<<<(n + 255) / 256, 256>>>(out);
  guardedThroughLost<<<(n + 255) / 256, 256>>>(out, n);
}

__global__ void takenApart(float *out, int w) { out[X / w * (w + 2) + X % w] = 0; }
// CHECK: :[[@LINE-1]]:49: warning: kernel 'takenApart' writes
__global__ void underData(float *v, int w) {
  float sum = 0;
  for (int k = 0; k < w; ++k) sum += v[X * w + k];
  if (sum < 0) v[X * w] = 0;
}
// CHECK: :[[@LINE-2]]:16: warning: kernel 'underData' writes
__global__ void wrapsAround(float *out, int w) { out[X % w] = 0; }
__global__ void testsTheRow(float *out, int w, int h) { if (X / w < h) out[X] = 0; }
__global__ void testsALoadedCount(float *out, const int *count) { if (X < *count) out[X] = 0; }
void plannedElsewhere(float *out, int n, int w, const int *count) {
  takenApart<<<planGrid(n), 256>>>(out, w);
  underData<<<planGrid(n), 256>>>(out, w);
  wrapsAround<<<planGrid(n), 256>>>(out, w);
  testsTheRow<<<planGrid(n), 256>>>(out, w, n / w);
  testsALoadedCount<<<planGrid(n), 256>>>(out, count);
}

__global__ void rowAndColumn(float *out, int w) { out[X / w * w + X % w] = 0; }
// CHECK: :[[@LINE-1]]:51: warning: {{.*}} although the grid is rounded up
__global__ void guardsOnlyRows(float *out, int w, int h) {
  for (int r = 0; r < 4; ++r)
    if (Y * 4 + r < h)
      out[(Y * 4 + r) * w + X] = 0;
  // CHECK: :[[@LINE-1]]:7: warning: {{.*}} although the grid is rounded up
}
void raggedEdges(float *out, int n, int w, int h) {
  rowAndColumn<<<(n + 255) / 256, 256>>>(out, w);
  guardsOnlyRows<<<dim3((w + 63) / 64, (h + 15) / 16), dim3(64, 4)>>>(out, w, h);
}

int option(char name);
__global__ void oneOptionAtATime(float *out) { out[X] = 0; }
// CHECK: :[[@LINE-1]]:48: warning: {{.*}} although the grid is rounded up
void roundDefault(float *out, const char *names, int channels) {
  int length = 1024;
  for (; *names; ++names)
    if (*names == 'l')
      length = option('l');
  oneOptionAtATime<<<(length * channels + 255) / 256, 256>>>(out);
}
