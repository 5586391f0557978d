// DEFINE: %{lint} = %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s
// RUN: %{lint} | FileCheck %s --implicit-check-not=warning:
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 | FileCheck %s --implicit-check-not=warning: %}
// REQUIRES: toolkit

#include <cub/warp/warp_reduce.cuh>

__global__ void reduce(float *Data) {
  using Reduce = cub::WarpReduce<float>;
  __shared__ Reduce::TempStorage Storage;
  Data[0] = Reduce(Storage).Sum(Data[0]);
  // CHECK: :[[@LINE+1]]:50: warning: 'cub::Max' was removed in CUDA 13
  Data[1] = Reduce(Storage).Reduce(Data[1], cub::Max());
}
