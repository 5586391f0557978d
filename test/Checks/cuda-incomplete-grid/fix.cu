// RUN: grep -v '^ *//' %s > %t.cu
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-incomplete-grid --fix %t.cu > /dev/null || true
// RUN: FileCheck %s < %t.cu
// RUN: %if nvcc %{ nvcc -cuda %t.cu -o %t.ii %}
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-incomplete-grid,cuda-unguarded-thread-index %t.cu | FileCheck %s --check-prefix=LEFT --implicit-check-not=warning:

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

#define THREADS 256
void direct(float *out, int n) {
  // CHECK: clear<<<(n + THREADS - 1) / THREADS, THREADS>>>(out, n);
  clear<<<n / THREADS, THREADS>>>(out, n);
}

void throughVariables(float *out, int n) {
  dim3 block(128);
  // CHECK: dim3 grid(ceil(double((n + block.x - 1) / block.x)));
  dim3 grid(ceil(double(n / block.x)));
  clear<<<grid, block>>>(out, n);
}

int usedElsewhere(float *out, int n) {
  // CHECK: const int blocks = n / 64;
  const int blocks = n / 64;
  // LEFT: :[[#]]:3: warning: no thread writes
  clear<<<blocks, 64>>>(out, n);
  return blocks;
}

__global__ void unguarded(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void noGuard() {
  int n = 1000;
  // CHECK: unguarded<<<n / 32, 32>>>
  // LEFT: warning: {{.*}} rounds 1000 / 32 down
  unguarded<<<n / 32, 32>>>(allocate(n));
}
