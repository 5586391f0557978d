// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow %s | count 0
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow --strict %s | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks=-*,cuda-index-overflow --config='{CheckOptions: {cuda-index-overflow.StrictMode: true}}' %s -- | FileCheck %s --implicit-check-not=warning:

__global__ void firstOfRow(float *out, int columns) {
  const int row = blockIdx.x;
  // CHECK: :[[@LINE+1]]:7: warning: 'row * columns' can reach {{[0-9]+}}, which does not fit in 'int'
  out[row * columns] = 0;
}
void product(float *out, int rows, int columns) { firstOfRow<<<rows, 1>>>(out, columns); }

__global__ void widened(char *out, size_t n) {
  // CHECK: :[[@LINE+1]]:20: warning: 'blockIdx.x * blockDim.x' can reach
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
void globalIndex(char *out, size_t n) { widened<<<(n + 255) / 256, 256>>>(out, n); }

float *cleared(int rows, int columns) {
  float *matrix;
  // CHECK: :[[@LINE+2]]:23: warning: 'rows * columns' can reach 4294967296, which does not fit in 'int', and spoils the size of 'matrix'
  // CHECK: note: the wrong value takes effect here, when rows = 65536, columns = 65536
  cudaMalloc(&matrix, rows * columns * sizeof(float));
  cudaMemset(matrix, 0, 4);
  return matrix;
}

__global__ void touch(float *out) { *out = 0; }
void layerOfALostBuffer(float **onDevice, int layer, int size) {
  float *all;
  cudaMemcpy(&all, onDevice, sizeof all, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE+1]]:25: warning: 'layer * size' can reach
  touch<<<1, 1>>>(all + layer * size);
  touch<<<1, 1>>>(all + size_t(layer) * size);
}

// CHECK: :[[@LINE+1]]:73: warning: 'row * width' can reach
__device__ float firstOf(const float *v, int row, int width) { return v[row * width]; }
__global__ void sameProductTwice(float *v, int width) {
  const int row = blockIdx.x;
  const float first = firstOf(v, row, width);
  // CHECK: :[[@LINE+1]]:5: warning: 'row * width' can reach
  v[row * width + 1] = first;
}
void eachFunction(float *v, int rows, int width) { sameProductTwice<<<rows, 1>>>(v, width); }

void maskOfPairs(int n) {
  long *mask;
  const int words = (n + 63) / 64;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'n * words' can reach
  cudaMalloc(&mask, n * words * sizeof(long));
  cudaMemset(mask, 0, sizeof(long));
}
