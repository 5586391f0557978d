// The other checks see code that uses removed names, and its barriers hold.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// DEFINE: %{lint} = %exits 1 %cuda-lint --checks=-cuda-removed-api,-cuda-unchecked-launch %s
// RUN: %{lint} | %{check}
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 | %{check} %}
// REQUIRES: cuda-13-libraries

#include <cooperative_groups.h>
#include <cub/grid/grid_barrier.cuh>
#include <cub/util_ptx.cuh>

__global__ void mirror(float *Data, cub::GridBarrier Everyone) {
  __shared__ float Tile[256];
  const unsigned Mine = blockIdx.x * 256 + threadIdx.x;
  Tile[threadIdx.x] = Data[Mine] + cub::LaneId();
  cub::CTA_SYNC();
  Data[Mine] = Tile[255 - threadIdx.x];
  Everyone.Sync();
  const float Other = Data[511 - Mine];
  cooperative_groups::this_multi_grid().sync();
  Data[Mine] = Other;
}

__global__ void fill(float *Data) {
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-{{out-of-bounds|unguarded-thread-index}}]
  Data[threadIdx.x + CUB_MAX(1, 400)] = cub::LaneId();
}

int main() {
  float *Data;
  cudaMalloc(&Data, 512 * sizeof(float));
  cub::GridBarrierLifetime Everyone;
  Everyone.Setup(2);
  mirror<<<2, 256>>>(Data, Everyone);
  fill<<<1, 256>>>(Data);
}
