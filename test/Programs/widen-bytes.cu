// The sizes live in device variables that the host sets, and an index overflows
// before it is divided.
// RUN: %exits 1 %cuda-lint --cuda-path=none %s | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'
// RUN: %clang-tidy %s -- | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'

__device__ int rows, columns;

__global__ void widen(const char *bytes, short *words, int height, int width) {
  for (int slice = 0; slice < 512; ++slice) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-index-overflow]
    const int first = slice * (height * width) / 512;
    const int at = first + blockIdx.x * blockDim.x + threadIdx.x;
    words[at] = bytes[at];
  }
}

int main() {
  // CHECK: :[[@LINE+1]]:3: warning: host code writes {{.*}} 'rows'{{.*}} [cuda-device-var-host-access]
  rows = 4096;
  // CHECK: :[[@LINE+1]]:3: warning: host code writes {{.*}} 'columns'{{.*}} [cuda-device-var-host-access]
  columns = 2048;
  char *bytes;
  short *words;
  // CHECK: :[[@LINE+2]]:22: warning: host code reads {{.*}} 'rows'
  // CHECK: :[[@LINE+1]]:29: warning: host code reads {{.*}} 'columns'
  cudaMalloc(&bytes, rows * columns);
  cudaMalloc(&words, rows * columns * sizeof(short));
  // CHECK: :[[@LINE+2]]:3: warning: {{.*}} 'rows' and 'columns'{{.*}} [cuda-device-var-as-kernel-arg]
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-unchecked-launch]
  widen<<<64, 256>>>(bytes, words, rows, columns);
  cudaDeviceSynchronize();
}
