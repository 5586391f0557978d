// Templates and overloads, which the comparison of declarations cannot judge,
// take the calls that programs make: on either side, and on old and new GPUs.
//
// RUN: %with-standins --cuda-device-only --cuda-gpu-arch=sm_90 %s
// RUN: %with-standins --cuda-device-only --cuda-gpu-arch=sm_52 %s
// RUN: %with-standins --cuda-host-only -std=c++14 %s
// RUN: %if nvcc %{ nvcc -arch=sm_90 --expt-relaxed-constexpr -ptx %s -o %t %}

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <mma.h>
#include <type_traits>

namespace cg = cooperative_groups;

#define HAS_TYPE(Type, ...) \
  static_assert(std::is_same<decltype(__VA_ARGS__), Type>::value, #__VA_ARGS__)

__constant__ float weights[4];

__global__ void language(float *out, int n, size_t count) {
  dim3 thread = threadIdx;
  uint3 block = blockIdx;
  assert(thread.x + block.x < warpSize);
  printf("%d\n", std::min(n, 3) + std::max(n, 4));
  out[0] = std::sqrt(out[1]) + std::pow(out[2], 2) + rsqrtf(out[3]) + __expf(out[4]);
  HAS_TYPE(unsigned, min(n, thread.x));
  HAS_TYPE(size_t, max(count, count));
  HAS_TYPE(double, max(out[0], 1.0));
  HAS_TYPE(float, rsqrt(out[0]));
  delete[] new int[n];
  std::free(malloc(count));
  atomicAdd(out, __shfl_down_sync(__activemask(), __ldg(out), 1));
  __syncthreads();
}

__global__ void halves(half2 *pairs, half *out, nv_bfloat16 *wide) {
  half2 pair = __hfma2(pairs[0], make_half2(1.0f, 2.0f), pairs[1] * pairs[2]);
  out[0] += pair.x > pair.y ? __low2half(pair) : half(0);
  wide[0] = __float2bfloat16(float(out[1]) + __half22float2(pair).y);
}

__global__ void groups(float *out) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  static_assert(decltype(warp)::size() == 32, "");
  float sum = cg::reduce(warp, out[block.thread_rank()], cg::plus<float>());
  out[warp.meta_group_rank()] = warp.shfl_xor(sum, 1) + cg::inclusive_scan(warp, sum);
  cg::thread_group half = cg::tiled_partition(block, 16);
  half.sync();
  cg::sync(cg::this_grid());
}

__global__ void libraries(float *out, const half *in, cudaTextureObject_t image) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  out[0] = curand_uniform(&state) + tex2D<float4>(image, 0.5f, 0.5f).w;

  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  static_assert(a.num_elements == 16 && c.num_elements == 8, "");
  fill_fragment(c, 0.0f);
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in, 16);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}

void host(float *values, cudaStream_t stream) {
  float *buffer;
  size_t pitch;
  int grid, block;
  cudaMalloc(&buffer, 16);
  cudaMallocPitch(&buffer, &pitch, 16, 16);
  cudaMallocAsync(&buffer, 16, stream);
  cudaMemcpyToSymbol(weights, values, sizeof weights);
  cudaGraphAddMemcpyNodeToSymbol(nullptr, nullptr, nullptr, 0, weights, values,
                                 sizeof weights, 0, cudaMemcpyHostToDevice);
  cudaGraphAddMemcpyNodeFromSymbol(nullptr, nullptr, nullptr, 0, values, weights,
                                   sizeof weights, 0, cudaMemcpyDeviceToHost);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, groups);
  cudaFuncSetAttribute(groups, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);

  void *arguments[] = {&buffer};
  cudaLaunchConfig_t config = {};
  groups<<<grid, block, 0, stream>>>(buffer);
  cudaLaunchKernel(groups, grid, block, arguments);
  cudaLaunchCooperativeKernel((void *)groups, grid, block, arguments);
  cudaLaunchKernelEx(&config, language, buffer, 1, 2);
}
