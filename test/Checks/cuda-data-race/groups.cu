// REQUIRES: toolkit
// RUN: %exits 1 %cuda-lint --checks=-cuda-unchecked-launch --gpu-arch=sm_90 %s | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void indexIsNoBarrier(int *out) {
  __shared__ int s[64];
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  int i = cg::this_grid().thread_index().x;
  out[i] = s[63 - threadIdx.x];
}

__global__ void indexInABranch(int *out) {
  if (threadIdx.x == 0)
    out[cg::this_grid().thread_index().x] = 1;
}

__global__ void writesBeforeArrival(int *out) {
  __shared__ int s[64];
  auto block = cg::this_thread_block();
  s[threadIdx.x] = threadIdx.x;
  auto token = block.barrier_arrive();
  block.barrier_wait(std::move(token));
  out[threadIdx.x] = s[63 - threadIdx.x];
}

__global__ void writesAfterArrival(int *out) {
  __shared__ int s[64];
  auto block = cg::this_thread_block();
  auto token = block.barrier_arrive();
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  block.barrier_wait(std::move(token));
  out[threadIdx.x] = s[63 - threadIdx.x];
}

__global__ void readsBeforeWait(int *out) {
  __shared__ int s[64];
  auto block = cg::this_thread_block();
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  auto token = block.barrier_arrive();
  out[threadIdx.x] = s[63 - threadIdx.x];
  block.barrier_wait(std::move(token));
}

__global__ void withinTiles(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  cg::tiled_partition<8>(cg::this_thread_block()).sync();
  out[threadIdx.x] = s[threadIdx.x ^ 7];
}

__global__ void acrossTiles(int *out) {
  __shared__ int s[32];
  s[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} of 's'
  cg::tiled_partition<8>(cg::this_thread_block()).sync();
  out[threadIdx.x] = s[threadIdx.x ^ 8];
}

void run(int *out) {
  indexIsNoBarrier<<<4, 64>>>(out);
  indexInABranch<<<4, 64>>>(out);
  writesBeforeArrival<<<1, 64>>>(out);
  writesAfterArrival<<<1, 64>>>(out);
  readsBeforeWait<<<1, 64>>>(out);
  withinTiles<<<1, 32>>>(out);
  acrossTiles<<<1, 32>>>(out);
}
