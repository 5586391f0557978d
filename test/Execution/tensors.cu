// Sizes that come from tensors are inputs, the same at each call, and launches
// are followed into the lambdas of a dispatch on the element type.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-unguarded-thread-index,cuda-out-of-bounds,cuda-unchecked-launch %s | FileCheck %s --implicit-check-not=warning:

#include "Inputs/tensor.h"

template <typename T> __global__ void guarded(T *out, const T *in, long n) {
  long i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i];
}
at::Tensor right(const at::Tensor &a) {
  at::Tensor in = a.contiguous(), out = at::empty_like(in);
  AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "right", [&] {
    guarded<<<(in.numel() + 255) / 256, 256>>>(out.data_ptr<scalar_t>(), in.data_ptr<scalar_t>(), in.numel());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return out;
}

template <typename T> __global__ void whole(T *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void divisible(at::Tensor &a) {
  TORCH_CHECK(a.numel() % 256 == 0);
  AT_DISPATCH_FLOATING_TYPES(a.scalar_type(), "divisible", [&] {
    whole<<<(a.numel() + 255) / 256, 256>>>(a.data_ptr<scalar_t>());
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

template <typename T> __global__ void bare(T *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
// CHECK: [[@LINE-1]]:{{.*}} warning: {{.*}} rounded up from only {{.*}}[cuda-unguarded-thread-index]
void anySize(at::Tensor &a) {
  AT_DISPATCH_FLOATING_TYPES(a.scalar_type(), "anySize", [&] {
    bare<<<(a.numel() + 255) / 256, 256>>>(a.data_ptr<scalar_t>());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
}

__global__ void columns(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
// CHECK: [[@LINE-1]]:{{.*}} warning: {{.*}} rounded up from only {{.*}}[cuda-unguarded-thread-index]
void checksAnotherSize(at::Tensor &a) {
  TORCH_CHECK(a.size(0) % 256 == 0);
  columns<<<(a.size(1) + 255) / 256, 256>>>(a.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

void unchecked(at::Tensor &a) {
  guarded<<<(a.numel() + 255) / 256, 256>>>(a.data_ptr<float>(), a.data_ptr<float>(), a.numel());
  // CHECK: [[@LINE-1]]:{{.*}} warning: {{.*}}[cuda-unchecked-launch]
}
