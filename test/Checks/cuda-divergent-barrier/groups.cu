// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-divergent-barrier %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void fullMask(int *v) {
  if (threadIdx.x < 16)
    v[threadIdx.x] = __shfl_xor_sync(~0U, v[threadIdx.x], 1);
  // CHECK: :[[@LINE-1]]:22: warning: thread 0 of block 0 reaches this warp operation, but thread {{.*}} of block 0, which it waits for, does not
  // CHECK: note: let all lanes come here, or name only those that do
  __syncthreads();
}

__global__ void fittingMasks(int *v) {
  int t = threadIdx.x;
  if (t < 16)
    v[t] = __shfl_xor_sync(0xffff, v[t], 1);
  if (t < 32)
    v[t] = __shfl_xor_sync(~0U, v[t], 1);
  unsigned mask = __ballot_sync(~0U, t < 20);
  if (t < 20)
    v[t] = __shfl_xor_sync(mask, v[t], 1);
}

__global__ void returnedLanes(int *v) {
  if (threadIdx.x >= 16)
    return;
  v[threadIdx.x] = __shfl_xor_sync(~0U, v[threadIdx.x], 1);
}

__global__ void absentLanes() {
  if (threadIdx.x < 48)
    __syncwarp();
}

__global__ void bothBranches() {
  if (threadIdx.x % 2)
    __syncwarp();
  else
    __syncwarp();
}

__global__ void tiles() {
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (threadIdx.x < 8)
    tile.sync();
  __syncthreads();
}

__global__ void partOfATile() {
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (threadIdx.x < 4)
    tile.sync();
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} reaches this warp operation
  __syncthreads();
}

__global__ void partOfTheGrid() {
  if (blockIdx.x == 0)
    cg::this_grid().sync();
  // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 reaches this barrier, but thread 0 of block 1 does not
}

void run(int *v) {
  fullMask<<<1, 64>>>(v);
  fittingMasks<<<1, 64>>>(v);
  returnedLanes<<<1, 64>>>(v);
  absentLanes<<<1, 48>>>();
  bothBranches<<<1, 64>>>();
  tiles<<<1, 64>>>();
  partOfATile<<<1, 64>>>();
  cudaLaunchCooperativeKernel((void *)partOfTheGrid, dim3(2), dim3(64), nullptr);
}
