// The fix-its of cuda-unguarded-thread-index and cuda-out-of-bounds.
// RUN: grep -v '^ *//' %s > %t.cu
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index,cuda-out-of-bounds --fix %t.cu || true
// RUN: FileCheck %s < %t.cu
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index,cuda-out-of-bounds %t.cu
// RUN: %if nvcc %{ nvcc -c %t.cu -o %t.o %}

__global__ void paint(float *out, int width, int height) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = threadIdx.y + blockDim.y * blockIdx.y;
  out[row * width + col] = 1;
}
// CHECK: int row =
// CHECK-NEXT: {{^}}  if (col >= width || row >= height) return;{{$}}

__global__ void stage(double *out) {
  extern __shared__ double part[];
  part[threadIdx.x] = 1;
  out[threadIdx.x] = part[threadIdx.x];
}

void run(float *out, int width, int height) {
  paint<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(out, width, height);
  double *values;
  int threads = 64;
  cudaMalloc(&values, 60 + 4);
  stage<<<1, threads, threads>>>(values);
}
// CHECK: cudaMalloc(&values, (60 + 4) * sizeof(*values));
// CHECK-NEXT: stage<<<1, threads, threads * sizeof(double)>>>(values);
