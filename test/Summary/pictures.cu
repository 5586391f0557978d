// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=cuda-*,-cuda-unchecked-* --format=html %s > %t.html
// RUN: sed -n '/<figcaption>/,/<\/figcaption>/p' %t.html | FileCheck %s

static float *allocate(size_t count) {
  float *data;
  cudaMalloc(&data, count * sizeof(float));
  return data;
}

// CHECK: data</code>: 1000 elements
// CHECK-NEXT: threads, 256 elements to a block
// CHECK-NEXT: past the edge: 1 element<
__global__ void shifted(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i + 1] = 0;
}

// CHECK: data</code>: 40 rows of 64 elements
// CHECK-NEXT: threads, 16&times;16 elements to a block
// CHECK-NEXT: past the edge: 512 elements
__global__ void unguarded(float *out, int width) {
  out[(blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

__global__ void plane(float *out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    out[y * width + x] = 0;
}

void launch(float *unknown) {
  shifted<<<4, 256>>>(allocate(1000), 1000);
  unguarded<<<dim3(4, 3), dim3(16, 16)>>>(allocate(64 * 40), 64);
  // CHECK: unknown</code>: 40 rows of 70 elements
  // CHECK: no thread: 240 elements
  plane<<<dim3(4, 3), dim3(16, 16)>>>(unknown, 70, 40);
}
