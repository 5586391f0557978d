// Launches behind tests of the device, opt-ins and clusters.
// REQUIRES: toolkit
// RUN: %exits 1 %cuda-lint --checks='-*,cuda-launch-limits' --gpu-arch=sm_75,sm_90 %s | FileCheck %s --implicit-check-not=warning:

__global__ void a() {}
__global__ void b() {}
__global__ void c() {}
__global__ void d() {}
__global__ void e() {}
__global__ void f() {}
__global__ void g() {}
__global__ void __cluster_dims__(2, 1, 1) pairs() {}

template <typename Kernel> void optIn(Kernel kernel, int bytes) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

template <typename Kernel> cudaLaunchConfig_t clusters(Kernel, cudaLaunchAttribute &attribute, unsigned blocks) {
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim.x = blocks;
  attribute.val.clusterDim.y = attribute.val.clusterDim.z = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = 64;
  config.blockDim = 32;
  config.attrs = &attribute;
  config.numAttrs = 1;
  return config;
}

int main() {
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  if (card.major >= 9) {
    optIn(a, 131072);
    a<<<1, 32, 131072>>>();
  }
  if (card.major >= 7) {
    optIn(b, 131072);
    // CHECK: :[[@LINE+1]]:5: warning: the block needs 131072 bytes of shared memory, but sm_75 allows at most 65536
    b<<<1, 32, 131072>>>();
  }
  int most;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  optIn(c, most);
  c<<<1, 32, most>>>();
  if (most >= 100000)
    c<<<1, 32, 100000>>>();

  optIn(d, most + 1);
  // CHECK: :[[@LINE+1]]:3: warning: the kernel is opted in to 65537 bytes of shared memory, but sm_75 allows at most 65536, so the opt-in fails
  d<<<1, 32, 50000>>>();

  cudaKernel_t handle;
  cudaGetKernel(&handle, e);
  cudaKernelSetAttributeForDevice(handle, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000, 0);
  e<<<1, 32, 60000>>>();

  cudaLaunchAttribute attribute;
  cudaFuncSetAttribute(f, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  cudaLaunchConfig_t config = clusters(f, attribute, 16);
  cudaLaunchKernelEx(&config, f);
  // CHECK: :[[@LINE+1]]:3: warning: the cluster has 16 blocks, but current GPUs allow at most 8 without an opt-in
  cudaLaunchKernelEx(&config, g);
  config = clusters(f, attribute, 32);
  // CHECK: :[[@LINE+1]]:3: warning: the cluster has 32 blocks, but current GPUs allow at most 16
  cudaLaunchKernelEx(&config, f);
  config = clusters(pairs, attribute, 2);
  cudaLaunchKernelEx(&config, pairs);
  config = clusters(pairs, attribute, 4);
  // CHECK: :[[@LINE+1]]:3: warning: the cluster has 4 blocks in x, but the kernel's __cluster_dims__ say 2
  cudaLaunchKernelEx(&config, pairs);

  // An opt-in holds for one GPU.
  cudaSetDevice(1);
  // CHECK: :[[@LINE+1]]:3: warning: the block needs 60000 bytes of shared memory, but current GPUs allow at most 49152 without an opt-in
  e<<<1, 32, 60000>>>();
}
