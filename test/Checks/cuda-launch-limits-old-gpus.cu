// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-launch-limits' %s
// RUN: %{lint}
// RUN: %exits 1 %{lint} --gpu-arch=sm_86,sm_20 | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} --gpu-arch=sm_13 | FileCheck %s --check-prefixes=CHECK,SM13 --implicit-check-not=warning:
// RUN: %{lint} --gpu-arch=sm_20 -- -DASK

__global__ void work() {}

int main() {
  int blocks = 70000;
#ifdef ASK
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (blocks > device.maxGridSize[0])
    blocks = device.maxGridSize[0];
#endif
  // CHECK: :[[@LINE+1]]:3: warning: the grid has 70000 blocks in x, but sm_{{20|13}} allows at most 65535
  work<<<blocks, 1>>>();
  // SM13: :[[@LINE+1]]:3: warning: the block has 1024 threads in x, but sm_13 allows at most 512
  work<<<65535, 1024>>>();
}
