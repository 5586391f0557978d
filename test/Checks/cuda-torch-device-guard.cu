// REQUIRES: toolkit, torch
// DEFINE: %{lint} = %cuda-lint --checks='-*,cuda-torch-device-guard'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} --torch-path=%torch %s | %{expect}
// RUN: %if old_torch %{ %exits 1 %{lint} --torch-path=%old_torch %s | %{expect} %}
// RUN: %exits 1 %{lint} --torch-path=%torch --strict %s | %{expect} --check-prefixes=CHECK,STRICT

// The fixes leave nothing but the faults that have none, which come last.
// RUN: rm -rf %t && mkdir %t && sed '/^ *\/\//d' %s > %t/copy.cu
// RUN: %exits 1 %{lint} --torch-path=%torch --fix %t/copy.cu
// RUN: FileCheck %s --check-prefix=FIXED < %t/copy.cu
// RUN: sed -i '/^namespace by_hand/,$d' %t/copy.cu
// RUN: %{lint} --torch-path=%torch %t/copy.cu
// RUN: %if old_torch %{ %{lint} --torch-path=%old_torch %t/copy.cu %}

#include <ATen/ATen.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

template <typename T> __global__ void twice(T *data, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) data[i] *= 2;
}
static void launch(const at::Tensor &t) { twice<<<1, 32>>>(t.data_ptr<float>(), t.numel()); }

// CHECK: :[[@LINE+4]]:6: warning: 'noGuard' launches on the memory of 'x' without making its device the current one [cuda-torch-device-guard]
// CHECK: note: this runs on whichever GPU is current
// FIXED-LABEL: void noGuard(
// FIXED-NEXT: {{^}}  const c10::OptionalDeviceGuard tensor_device_guard(at::device_of(x));
void noGuard(at::Tensor x) {
  launch(x);
}

// CHECK: :[[@LINE+3]]:12: warning: 'dispatched' launches on the memory of 'like'
// FIXED-LABEL: at::Tensor dispatched(
// FIXED-NEXT: tensor_device_guard(at::device_of(like));
at::Tensor dispatched(const at::Tensor &like) {
  at::Tensor out = at::ones({64}, like.options());
  AT_DISPATCH_FLOATING_TYPES(out.scalar_type(), "dispatched", [&] {
    twice<<<1, 32>>>(out.data_ptr<scalar_t>(), 64);
  });
  return out;
}

// CHECK: :[[@LINE+1]]:6: warning: 'temporary' launches
void temporary(at::Tensor x) {
  c10::cuda::CUDAGuard{x.device()};
  launch(x);
}

// CHECK: :[[@LINE+1]]:6: warning: 'blockHasEnded' launches
void blockHasEnded(at::Tensor x) {
  if (x.is_cuda()) {
    const c10::cuda::CUDAGuard guard(x.device());
  }
  launch(x);
}

// CHECK: :[[@LINE+1]]:6: warning: 'tooLate' launches
void tooLate(at::Tensor x) {
  launch(x);
  const c10::cuda::CUDAGuard guard(x.device());
}

void guarded(at::Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  launch(x);
}

void optionalGuard(at::Tensor x) {
  const c10::cuda::OptionalCUDAGuard guard(at::device_of(x));
  launch(x);
}

void streamGuard(at::Tensor x) {
  const c10::cuda::CUDAStreamGuard guard(c10::cuda::getCurrentCUDAStream(x.get_device()));
  launch(x);
}

void setsDevice(at::Tensor x) {
  cudaSetDevice(x.get_device());
  launch(x);
}

void compares(at::Tensor x) {
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  launch(x);
}

at::Tensor onCurrentDevice(int64_t n) {
  at::Tensor out = at::ones({n}, at::device(at::kCUDA).dtype(at::kFloat));
  launch(out);
  return out;
}

namespace by_hand {

// CHECK: :[[@LINE+3]]:6: warning: 'ifGiven' launches on the memory of 'bias.value()'
// FIXED-LABEL: void ifGiven(
// FIXED-NEXT: if (bias) launch(*bias);
void ifGiven(const c10::optional<at::Tensor> &bias) {
  if (bias) launch(*bias);
}

void prepare(const at::Tensor &);
// STRICT: :[[@LINE+1]]:6: warning: 'preparedOutOfView' launches
void preparedOutOfView(at::Tensor x) {
  prepare(x);
  launch(x);
}

} // namespace by_hand
