// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds --format=json %s | FileCheck %s

// Instantiations count once, as they are written.
// CHECK: "statistics"
// CHECK-DAG: "launches": 3
// CHECK-DAG: "launchesFollowed": 2
// CHECK-DAG: "accessesDecided": 4
// CHECK-DAG: "accessesUndecided": 1

template <typename T> __global__ void copy(const T *in, T *out) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void shifted(float *known, float *unknown) { known[threadIdx.x + 1] = unknown[int(unknown[0])]; }
__global__ void elsewhere();

template <typename T> static void run() {
  T *data;
  cudaMalloc(&data, 64 * sizeof(T));
  copy<<<1, 32>>>(data, data + 32);
}

void launchAll(float *unknown) {
  run<int>();
  run<double>();
  float *known;
  cudaMalloc(&known, 32 * sizeof(float));
  shifted<<<1, 32>>>(known, unknown);
  elsewhere<<<1, 1>>>();
}
