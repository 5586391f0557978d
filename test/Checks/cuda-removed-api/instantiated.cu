// Stock clang-tidy instantiates the libraries' bodies, so our iterators and
// functors must do all that those ask of them.
// RUN: %clang-tidy --checks=-*,cuda-removed-api %s -- --cuda-gpu-arch=sm_80 -D__CUDACC_VER_MAJOR__=13 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// REQUIRES: cuda-13-libraries

#include <cub/device/device_reduce.cuh>
#include <cub/iterator/constant_input_iterator.cuh>
#include <thrust/count.h>
#include <thrust/execution_policy.h>

void reduce(int *Out, size_t Bytes) {
  // CHECK: warning: 'thrust::unary_function' was removed
  struct Twice : thrust::unary_function<int, int> {
    __host__ __device__ int operator()(int X) const { return 2 * X; }
  };
  // CHECK: warning: 'cub::CountingInputIterator' was removed
  using Numbers = cub::CountingInputIterator<int>;
  cub::TransformInputIterator<int, Twice, Numbers> Even(Numbers(0), Twice());
  cub::DeviceReduce::Reduce(nullptr, Bytes, Even, Out, 8, cub::Max(), 0);
  cub::DeviceReduce::Sum(nullptr, Bytes, cub::ConstantInputIterator<int>(1),
                         cub::DiscardOutputIterator<>(), 8);
  // CHECK: warning: 'thrust::not1' was removed
  thrust::count_if(thrust::device, Even, Even + 8, thrust::not1(Twice()));
}
