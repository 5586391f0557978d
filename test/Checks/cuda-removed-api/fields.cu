// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// DEFINE: %{lint} = %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s
// RUN: %{lint} --cuda-path=none | %{check}
// RUN: %{lint} | %{check}
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 | %{check} %}
// Stock clang-tidy has the fields only from a toolkit that still declares them.
// RUN: %if cuda12 && toolkit %{ %clang-tidy --checks=-*,cuda-removed-api %s -- \
// RUN:   -I"$(dirname "$(find %cuda12 -name driver_types.h -print -quit)")" | %{check} %}

struct Processor {
  int clockRate;
};

int speed(const cudaDeviceProp &Device, Processor Own) {
  // CHECK: :[[@LINE+2]]:30: warning: 'cudaDeviceProp::clockRate' was removed in CUDA 13
  // CHECK: note: use 'cudaDeviceGetAttribute' with 'cudaDevAttrClockRate'
  return [&] { return Device.clockRate + Device.major + Own.clockRate; }();
}
