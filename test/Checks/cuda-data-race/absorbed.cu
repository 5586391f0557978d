// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race,cuda-unguarded-thread-index %s | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-data-race %s | FileCheck %s --check-prefix=ALONE --implicit-check-not=warning:

// Surplus threads run into the next row: the missing guard is the cause.
__global__ void brighten(float *image, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  image[y * width + x] += 1;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-unguarded-thread-index]
  // ALONE: :[[@LINE-2]]:3: warning: {{.*}} [cuda-data-race]
}

void run() {
  float *image;
  int width = 100, height = 10;
  cudaMalloc(&image, width * height * sizeof(float));
  brighten<<<dim3((width + 63) / 64, height), 64>>>(image, width);
}
