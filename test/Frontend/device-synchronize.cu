// Until CUDA 12, a kernel could wait for the kernels that it had launched.
// RUN: %cuda-lint --checks=-*,cuda-launch-limits %s

__global__ void child() {}

__global__ void parent() {
  child<<<1, 32>>>();
  cudaDeviceSynchronize();
}
