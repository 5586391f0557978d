// One fault gives one finding: its cause's, or else the one that follows.
// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none %s
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} --checks='-cuda-unchecked-launch' | %{expect} --check-prefix=CAUSE
// RUN: %{lint} --checks='-*,cuda-memcpy-size,cuda-stream-order,cuda-host-pointer-on-device' | %{expect} --check-prefix=EFFECT

void ownAddress(const int *host) {
  int *device;
  cudaMalloc(&device, 64);
  // CAUSE: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuda-memcpy-direction]
  // EFFECT: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-memcpy-size]
  cudaMemcpy(&device, host, 64, cudaMemcpyHostToDevice);
}

__global__ void twice(int *data) {
  // CAUSE: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-{{unguarded-thread-index|out-of-bounds}}]
  data[blockIdx.x * blockDim.x + threadIdx.x] *= 2;
}

void halves() {
  int *data;
  cudaStream_t streams[2];
  cudaMalloc(&data, 200 * sizeof(int));
  cudaMemset(data, 0, 200 * sizeof(int));
  for (int i = 0; i < 2; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 2; ++i)
    // EFFECT: :[[@LINE+1]]:{{.*}} warning: {{.*}} in another stream {{.*}} [cuda-stream-order]
    twice<<<(100 + 63) / 64, 64, 0, streams[i]>>>(data + 100 * i);
}

__device__ int *shared;
__global__ void fill() { shared[threadIdx.x] = 1; }

int main() {
  // CAUSE: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-device-var-host-access]
  cudaMalloc(&shared, 128);
  fill<<<1, 32>>>();
}
