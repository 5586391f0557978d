// Methods and functions without a caller start from what their class or file sets up.
// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-out-of-bounds'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} %s | %{expect}
// RUN: %{lint} --launches %s | FileCheck %s --check-prefix=TABLE

__global__ void oneTooMany(float *cells, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread {{.*}} writes element [[END:[0-9]+]] of 'cells', which has [[END]] elements
  if (i <= n) cells[i] = 0;
}
__global__ void wipe(float *cells, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) cells[i] = 0;
}

class Strip {
public:
  explicit Strip(int n) : length(n) { cudaMalloc(&cells, length * sizeof(float)); }
  void wipeTooMuch() { oneTooMany<<<length / 64 + 1, 64>>>(cells, length); }
  // TABLE: :[[@LINE+1]]:{{[0-9]+}} wipe {{.*}} fits
  void wipeAll() { wipe<<<(length + 63) / 64, 64>>>(cells, length); }

private:
  float *cells;
  int length;
};

// Whoever owns this one may replace its buffer.
struct OpenStrip {
  OpenStrip() { cudaMalloc(&cells, 16 * sizeof(float)); }
  void adopt(float *other) { cells = other; }
  // TABLE: :[[@LINE+1]]:{{[0-9]+}} wipe {{.*}} {{needs|undecided}}
  void wipeAll() { wipe<<<1, 64>>>(cells, 64); }
  float *cells;
};

// The globals of a file without 'main' are treated like members.
static float *levels;
static int levelCount;
void setUpLevels(int n) {
  levelCount = n;
  cudaMalloc(&levels, n * sizeof(float));
}
__global__ void shiftLevels(float *levels, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread {{.*}} writes element [[END:[0-9]+]] of 'levels', which has [[END]] elements
  if (i < n) levels[i + 1] = 0;
}
void shiftAllLevels() { shiftLevels<<<(levelCount + 63) / 64, 64>>>(levels, levelCount); }
// TABLE: :[[@LINE+1]]:{{[0-9]+}} wipe {{.*}} fits
void wipeAllLevels() { wipe<<<(levelCount + 63) / 64, 64>>>(levels, levelCount); }
