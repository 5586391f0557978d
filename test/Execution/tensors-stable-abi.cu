// The stable ABI's tensor has a shape too. Its headers are small, and exclude ATen's.
// REQUIRES: toolkit, torch
// RUN: %exits 1 %cuda-lint --torch-path=%torch --checks='-*,cuda-out-of-bounds,cuda-torch-*' --launches %s > %t
// RUN: FileCheck %s --implicit-check-not=warning: < %t
// RUN: FileCheck %s --check-prefix=ROW < %t

#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

using torch::stable::Tensor;
using torch::stable::accelerator::DeviceGuard;

static cudaStream_t streamOf(const Tensor &x) {
  void *stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(x.get_device_index(), &stream));
  return static_cast<cudaStream_t>(stream);
}

__global__ void fill(float *to, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) to[i] = 0;
}
void right(Tensor x) {
  STD_TORCH_CHECK(x.is_contiguous());
  const DeviceGuard guard(x.get_device_index());
  // ROW: abi.cu:[[@LINE+1]]:{{.*}} fits
  fill<<<1, 32, 0, streamOf(x)>>>(x.mutable_data_ptr<float>(), x.numel());
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} of 'out', which has 10 elements [cuda-out-of-bounds]
__global__ void intoSmall(float *to) { to[threadIdx.x] = 0; }
Tensor tooSmall(Tensor x) {
  const DeviceGuard guard(x.get_device_index());
  Tensor out = torch::stable::new_empty(x, {10});
  intoSmall<<<1, 32, 0, streamOf(x)>>>(out.mutable_data_ptr<float>());
  return out;
}

// CHECK: :[[@LINE+1]]:6: warning: {{.*}}[cuda-torch-device-guard]
void careless(Tensor x) {
  // CHECK: :[[@LINE+3]]:3: warning: {{.*}}[cuda-torch-stream]
  // CHECK: :[[@LINE+2]]:{{[0-9]+}}: warning: {{.*}}[cuda-torch-contiguous]
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}}[cuda-torch-dtype]
  fill<<<1, 32>>>(static_cast<float *>(x.data_ptr()), x.numel());
}
