// Old code for CUB, Thrust and cooperative groups, as programs write it.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// DEFINE: %{lint} = %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s
// RUN: %{lint} | %{check}
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 | %{check} %}
// A build may name the toolkit's folders itself.
// RUN: %{lint} -- -isystem %headers-of-toolkit -isystem %headers-of-toolkit/cccl | %{check}
// REQUIRES: cuda-13-libraries

#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
// CHECK: :[[@LINE+2]]:10: warning: 'cub/iterator/counting_input_iterator.cuh' was removed in CUDA 13
// CHECK: note: use <thrust/iterator/counting_iterator.h>
#include <cub/iterator/counting_input_iterator.cuh>
// CHECK: :[[@LINE+1]]:10: warning: 'thrust/async/reduce.h' was removed
#include <thrust/async/reduce.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
// CHECK: :[[@LINE+1]]:10: warning: 'thrust/system/cuda/experimental/pinned_allocator.h' was removed in CUDA 12
#include <thrust/system/cuda/experimental/pinned_allocator.h>

// CHECK: :[[@LINE+1]]:54: warning: '{{.*}}::pinned_allocator' was removed in CUDA 12
thrust::host_vector<int, thrust::cuda::experimental::pinned_allocator<int>> Pinned(4);

// CHECK: :[[@LINE+1]]:25: warning: 'thrust::unary_function' was removed in CUDA 13
struct Square : thrust::unary_function<int, float> {
  __host__ __device__ result_type operator()(int X) const { return X * X; }
};

// CHECK: :[[@LINE+1]]:43: warning: 'thrust::binary_function' was removed
template <class T> struct Never : thrust::binary_function<T, T, T> {};

// CHECK: :[[@LINE+1]]:13: warning: 'CUB_MAX' was removed in CUDA 13
int Scratch[CUB_MAX(4, 8)];

__global__ void reduce(float *Data) {
  using Reduce = cub::WarpReduce<float>;
  __shared__ Reduce::TempStorage Storage;
  Data[0] = Reduce(Storage).Sum(Data[0]);
  // CHECK: :[[@LINE+1]]:50: warning: 'cub::Max' was removed in CUDA 13
  Data[1] = Reduce(Storage).Reduce(Data[1], cub::Max());
  // CHECK: :[[@LINE+2]]:18: warning: 'cub::LaneId' was removed in CUDA 13
  // CHECK: note: use 'cuda::ptx::get_sreg_laneid'
  Data[2] = cub::LaneId();
  // CHECK: :[[@LINE+1]]:33: warning: 'cooperative_groups::this_multi_grid' was removed in CUDA 13
  Data[3] = cooperative_groups::this_multi_grid().grid_rank();
}

void sum(float *Out, int *Keys, bool *Flags, size_t Bytes, cudaStream_t Stream) {
  // CHECK: :[[@LINE+1]]:8: warning: 'cub::CountingInputIterator' was removed
  cub::CountingInputIterator<int> Numbers(0);
  // CHECK: :[[@LINE+1]]:8: warning: 'cub::TransformInputIterator' was removed
  cub::TransformInputIterator<float, Square, decltype(Numbers)> Squares(Numbers + 1, {});
  cub::DeviceReduce::Sum(nullptr, Bytes, Squares, Out, 8, Stream);
  cub::DeviceReduce::Reduce(nullptr, Bytes, Flags, Flags, 8, thrust::logical_or<bool>(), false);
  // CHECK: :[[@LINE+2]]:22: warning: this form of 'cub::DeviceReduce::Sum' was removed in CUDA 13
  // CHECK: note: leave out the argument for 'debug_synchronous'
  cub::DeviceReduce::Sum(nullptr, Bytes, Squares, Out, 8, Stream, true);
  // CHECK: :[[@LINE+1]]:25: warning: this form of 'cub::DeviceRadixSort::SortKeys' was removed
  cub::DeviceRadixSort::SortKeys<int>(nullptr, Bytes, Keys, Keys + 8, 8, 0, 32, 0, false);
}

float count(thrust::device_vector<int> &Values) {
  // CHECK: :[[@LINE+1]]:70: warning: 'thrust::identity' was removed
  int Count = thrust::count_if(Values.begin(), Values.end(), thrust::identity<int>());
  // CHECK: :[[@LINE+1]]:31: warning: 'thrust::async::reduce' was removed
  auto Total = thrust::async::reduce(thrust::device, Values.begin(), Values.end());
  return Count + Total.get();
}
