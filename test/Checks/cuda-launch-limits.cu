// DEFINE: %{lint} = %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-launch-limits' %s
// DEFINE: %{tidy} = %clang-tidy --checks='-*,cuda-launch-limits' %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} | %{check}
// RUN: %{tidy} -- | %{check}
// RUN: %{lint} --strict | %{check} --check-prefixes=CHECK,STRICT
// RUN: %{lint} -- -arch=sm_86 | %{check} --check-prefixes=CHECK,SM86
// RUN: %{tidy} -- --cuda-gpu-arch=sm_86 | %{check} --check-prefixes=CHECK,SM86
// RUN: %{tidy} --config='{CheckOptions: {GpuArch: "sm_90,sm_86"}}' -- | %{check} --check-prefixes=CHECK,SM86
// RUN: not %{tidy} --config='{CheckOptions: {GpuArch: sm_2}}' -- | FileCheck %s --check-prefix=BROKEN
// BROKEN: unknown GPU architecture 'sm_2' in the option GpuArch

#include <assert.h>
#include <stdlib.h>

__global__ void work() {}
template <int Most> __global__ void __launch_bounds__(Most) bounded() {}
template <typename T> __global__ void staged(T *out) {
  extern __shared__ char dynamic[];
  __shared__ T fixed[4];
  *out = fixed[0] = dynamic[0];
}
constexpr auto MaxShared = cudaFuncAttributeMaxDynamicSharedMemorySize;

static dim3 square(int side) { return dim3(side, side); }

void shapes() {
  // CHECK: :[[@LINE+2]]:3: warning: the grid has 65536 blocks in y, but current GPUs allow at most 65535 [cuda-launch-limits]
  // CHECK: :[[@LINE+1]]:3: note: the grid has 70000 blocks in z
  work<<<dim3(1, 65536, 70000), 1>>>();
  // CHECK: :[[@LINE+1]]:3: warning: the block has 65 threads in z, but current GPUs allow at most 64
  work<<<1, dim3(1, 1, 65)>>>();
  // CHECK: :[[@LINE+3]]:3: warning: the block has 1089 threads, but current GPUs allow at most 1024
  // CHECK: note: launched with 1 block of 33x33 threads
  // CHECK: note: use smaller blocks, and more of them
  work<<<1, square(33)>>>();
  int n = 100;
  // CHECK: :[[@LINE+1]]:3: warning: the grid has 0 blocks in x, so the launch fails
  work<<<n / 128, 128>>>();
  // CHECK: :[[@LINE+1]]:3: warning: the block has 0 threads in y, so the launch fails
  cudaLaunchKernel((void *)work, 1, dim3(4, 0), nullptr, 0, 0);
  for (int threads = 64; threads <= 256; threads *= 2)
    // CHECK: :[[@LINE+2]]:5: warning: the block has 256 threads, but the kernel's __launch_bounds__ allow at most 128
    // CHECK: note: the bound is set here
    bounded<128><<<1, threads>>>();

  work<<<dim3(65536, 65535, 65535), square(32)>>>();
  bounded<128><<<1, dim3(1, 2, 64)>>>();
  if (n / 128 > 0)
    work<<<n / 128, 128>>>();
}

void inLambda() {
  // CHECK: :[[@LINE+1]]:34: warning: the block has 2000 threads in x
  auto start = [](int threads) { work<<<1, threads>>>(); };
  start(64);
  start(2000);
}

void cluster() {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim.x = 4;
  attribute.val.clusterDim.y = attribute.val.clusterDim.z = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = 10;
  config.blockDim = 32;
  config.attrs = &attribute;
  config.numAttrs = 1;
  // CHECK: :[[@LINE+1]]:3: warning: the grid's extent in x is 10, which is no multiple of the cluster's 4
  cudaLaunchKernelEx(&config, work);
  config.gridDim = 12;
  cudaLaunchKernelEx(&config, work);
  attribute.val.clusterDim.x = 12;
  // CHECK: :[[@LINE+1]]:3: warning: the cluster has 12 blocks, but current GPUs allow at most 8 without an opt-in
  cudaLaunchKernelEx(&config, work);
}

void everyInput(int depth) {
  // CHECK: :[[@LINE+1]]:3: warning: when depth = 1, the block has 1056 threads
  work<<<1, dim3(32, 33, depth)>>>();
}

struct Image { int width, height; };

void someInputs(int rows, int n, const Image &image) {
  // STRICT: :[[@LINE+1]]:3: warning: when rows = 65536, the grid has 65536 blocks in y
  work<<<dim3(1, rows), 32>>>();
  // STRICT: :[[@LINE+1]]:3: warning: when n = 0, the grid has 0 blocks in x
  work<<<(n + 31) / 32, 32>>>();
  // STRICT: :[[@LINE+1]]:3: warning: when {{.*}}height = 65536, the grid
  work<<<dim3(1, image.height), 32>>>();
  work<<<dim3((image.width + 15) / 16, (image.height + 15) / 16), square(16)>>>();
  if (rows < 1)
    return;
  work<<<dim3(1, rows < 65535 ? rows : 65535), 32>>>();
  assert(rows <= 1024);
  work<<<1, rows>>>();
}

void prepare() { cudaFuncSetAttribute(staged<char>, MaxShared, 65536); }
void optedInElsewhere(char *out) { staged<<<1, 1, 65536>>>(out); }
void allowLargeShared(const void *kernel);

int main(int argc, char **argv) {
  const int threads = argc > 1 ? atoi(argv[1]) : 2048;
  // CHECK: :[[@LINE+1]]:3: warning: the block has 2048 threads in x
  work<<<1, threads>>>();

  staged<int><<<1, 1, 49152 - 16>>>(nullptr);
  // CHECK: :[[@LINE+2]]:3: warning: the block needs 49168 bytes of shared memory, but current GPUs allow at most 49152 without an opt-in
  // CHECK: note: the kernel's own __shared__ variables take 16 of them
  staged<int><<<1, 1, 49152>>>(nullptr);
  cudaFuncSetAttribute(staged<int>, MaxShared, 65536);
  staged<int><<<1, 1, 65536>>>(nullptr);
  // CHECK: :[[@LINE+1]]:3: warning: the launch asks for 70000 bytes of dynamic shared memory, but the kernel is opted in to only 65536
  staged<int><<<1, 1, 70000>>>(nullptr);
  // CHECK: :[[@LINE+2]]:3: warning: the block needs 65568 bytes
  // CHECK: note: this opt-in is for another kernel of that name
  staged<double><<<1, 1, 65536>>>(nullptr);
  allowLargeShared((const void *)staged<short>);
  staged<short><<<1, 1, 65536>>>(nullptr);

  cudaFuncSetAttribute(work, MaxShared, 232448);
  // SM86: :[[@LINE+1]]:3: warning: the block needs 232448 bytes of shared memory, but sm_86 allows at most 101376
  work<<<1, 1, 232448>>>();
  // CHECK: :[[@LINE+1]]:3: warning: the block needs 232449 bytes of shared memory, but {{current GPUs allow at most 232448|sm_[0-9]+}}
  work<<<1, 1, 232449>>>();
}
