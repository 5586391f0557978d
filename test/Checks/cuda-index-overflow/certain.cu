// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks=-*,cuda-index-overflow %s -- | FileCheck %s --implicit-check-not=warning:

template <typename T> static T *allocate(size_t count) {
  T *p;
  cudaMalloc(&p, count * sizeof(T));
  return p;
}

__global__ void column(char *out, int span) {
  const int row = threadIdx.x;
  // CHECK: :[[@LINE+2]]:7: warning: 'row * span' reaches 2550000000, which does not fit in 'int', and spoils an index into 'cells' [cuda-index-overflow]
  // CHECK: :[[@LINE+1]]:3: note: thread 255 of block 0 uses the wrong value here
  out[row * span] = 0;
}
void constants() {
  char *cells;
  // CHECK: :[[@LINE+3]]:3: note: launched with 1 block of 256 threads
  // CHECK: :[[@LINE+1]]:3: note: 2560000000 bytes allocated here
  cudaMalloc(&cells, 2560000000);
  column<<<1, 256>>>(cells, 10000000);
}

__global__ void resample(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    // CHECK: :[[@LINE+2]]:17: warning: 'i * 441' reaches {{[0-9]+}}, which does not fit in 'int'
    // CHECK: note: launched with 65536 blocks of 256 threads, when n = 16777216
    out[i] = in[i * 441 / 480];
}
void intermediate(const float *in, float *out, int n) {
  resample<<<(n + 255) / 256, 256>>>(in, out, n);
}

__global__ void widenedLate(char *out, size_t n) {
  // CHECK: :[[@LINE+1]]:20: warning: 'blockIdx.x * blockDim.x' reaches {{[0-9]+}}, which does not fit in 'unsigned int'
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
__global__ void stride(char *out, size_t n) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'i += 1024' reaches {{[0-9]+}}, which does not fit in 'int', and spoils a guard
  for (int i = threadIdx.x; i < n; i += 1024)
    out[i] = 0;
}
void largeBuffer() {
  const size_t n = 6000000000;
  char *out = allocate<char>(n);
  widenedLate<<<n / 1024, 1024>>>(out, n);
  stride<<<1, 1024>>>(out, n);
}

__global__ void narrow(char *screen) {
  // CHECK: :[[@LINE+2]]:29: warning: 'blockIdx.x * 320 + threadIdx.x' reaches 76799, which does not fit in 'unsigned short'
  // CHECK: note: keep the value in a wider type
  const unsigned short at = blockIdx.x * 320 + threadIdx.x;
  screen[at] = 0;
}
void smallType() { narrow<<<240, 320>>>(allocate<char>(320 * 240)); }

__global__ void bucket(int *counts) {
  const int i = threadIdx.x;
  // CHECK: :[[@LINE+1]]:10: warning: 'i * 16777619' reaches
  counts[i * 16777619 % 100] = 1;
}
void negativeRemainder() { bucket<<<1, 256>>>(allocate<int>(100)); }

__global__ void pick(const int *target, float *scores, int width) {
  const int row = blockIdx.x;
  // CHECK: :[[@LINE+1]]:10: warning: 'row * width' reaches 3276750000
  scores[row * width + target[row]] = 0;
}
void loadedColumn(const int *target, float *scores) { pick<<<65536, 1>>>(target, scores, 50000); }

__global__ void gridStride(char *out, long long n) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'i += blockDim.x * gridDim.x' reaches
  for (int i = threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    out[i] = 0;
}
void wrappedCounterGoesOn(char *out) { gridStride<<<1, 512>>>(out, 3000000000); }

__global__ void signedIndex(char *out, size_t n) {
  // CHECK: :[[@LINE+1]]:17: warning: 'blockIdx.x * blockDim.x + threadIdx.x' reaches {{[0-9]+}}, which does not fit in 'int'
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
void pastTwoGigabytes(char *out) { signedIndex<<<3000000, 1000>>>(out, 3000000000); }

__global__ void idle(float *) {}
void onTheHost(bool large) {
  const int side = large ? 2000 : 100;
  float *volume;
  // CHECK: :[[@LINE+1]]:23: warning: 'side * side * side' reaches 8000000000, which does not fit in 'int', and spoils the size of 'volume'
  cudaMalloc(&volume, side * side * side * sizeof(float));
  int rows = 70000, columns = 70000;
  // CHECK: :[[@LINE+1]]:11: warning: 'rows * columns' reaches 4900000000, which does not fit in 'int', and spoils the shape of a launch
  idle<<<(rows * columns + 255) / 256, 256>>>(volume);
}

__global__ void neverLaunched(char *out) {
  int side = 8192;
  for (int i = 0; i < 256; ++i)
    // CHECK: :[[@LINE+1]]:23: warning: 'i * (side * side)' reaches
    out[threadIdx.x + i * (side * side) / 256] = 0;
}
