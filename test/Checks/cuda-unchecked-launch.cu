// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-unchecked-launch' %s
// RUN: %exits 1 %{lint} | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not=warning:
// RUN: %clang-tidy --checks='-*,cuda-unchecked-launch' %s -- | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not=warning:
// RUN: %exits 1 %{lint} --config="{CheckOptions: {cuda-unchecked-launch.CheckedBy: 'other;fin.*', cuda-unchecked-launch.CheckedByCaller: 'ops::.*'}}" \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %{lint} --config="{CheckOptions: {cuda-unchecked-launch.CheckedByCaller: '.*'}}"
// RUN: %exits 2 %{lint} --config="{CheckOptions: {cuda-unchecked-launch.CheckedBy: 'a('}}" 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: 'a(' in the option CheckedBy is not a regular expression

#include <stdlib.h>

#define TRY(call) do { if ((call) != cudaSuccess) abort(); } while (0)

__global__ void work() {}
void finish();
void checkCudaErrors(const char *);

void onlySynchronised() {
  // CHECK: :[[@LINE+4]]:3: warning: the launch of 'work' is not checked for errors [cuda-unchecked-launch]
  // CHECK: :[[@LINE+4]]:7: note: checking 'cudaDeviceSynchronize' is not enough: it succeeds after a launch that was refused
  // CHECK: note: no caller of 'onlySynchronised' is in view; if callers check, add "cuda-unchecked-launch.CheckedByCaller: '.*'" to CheckOptions
  // CHECK: note: add 'TRY(cudaGetLastError());' after the launch
  work<<<1, 1>>>();
  TRY(cudaDeviceSynchronize());
}

void checkedBefore() {
  TRY(cudaGetLastError());
  // CHECK: :[[@LINE+1]]:3: warning:
  work<<<1, 1>>>();
}

void returnsEarly(int mode) {
  // CHECK: :[[@LINE+2]]:3: warning: the launch of 'work' is not checked for errors on every path
  // CHECK: :[[@LINE+4]]:7: note: this check is not always reached
  work<<<1, 1>>>();
  if (mode == 2)
    return;
  TRY(cudaGetLastError());
}

void cleared() {
  // CHECK: :[[@LINE+2]]:3: warning:
  // CHECK: :[[@LINE+2]]:9: note: this call clears the error, and its result is dropped
  work<<<1, 1>>>();
  (void)cudaGetLastError();
  TRY(cudaGetLastError());
}

void storedOnly() {
  // CHECK: :[[@LINE+1]]:3: warning:
  work<<<1, 1>>>();
  cudaError_t status = cudaGetLastError();
  status = cudaDeviceSynchronize();
  TRY(status);
}

void statusDropped() {
  // CHECK: :[[@LINE+2]]:3: warning:
  // CHECK: note: test the status that the call returns
  cudaLaunchKernel((void *)work, 1, 1, nullptr, 0, 0);
}

void checkedElsewhere() {
  // PLAIN: :[[@LINE+1]]:3: warning:
  work<<<1, 1>>>();
  finish();
}

namespace ops {
void checkedByItsCaller() {
  // PLAIN: :[[@LINE+1]]:3: warning:
  work<<<1, 1>>>();
}
} // namespace ops

static void start() { work<<<1, 1>>>(); }
static void verify() { TRY(cudaPeekAtLastError()); }

void checkedLate(int turns, bool again) {
  start();
  for (int i = 0; i < turns; ++i)
    work<<<1, 1>>>();
  if (again)
    work<<<1, 1>>>();
  cudaPeekAtLastError();
  verify();
}

void checkedUnderTheSameCondition(int n) {
  if (n > 4)
    work<<<1, 1>>>();
  if (n > 0)
    TRY(cudaGetLastError());
}

void checkedInALoop(int turns) {
  work<<<1, 1>>>();
  for (int i = 0; i < turns; ++i) {
    work<<<1, 1>>>();
    if (i == turns - 1)
      TRY(cudaGetLastError());
  }
}

cudaError_t returned(bool broken) {
  work<<<1, 1>>>();
  if (broken)
    exit(1);
  if (cudaError_t status = cudaDeviceSynchronize())
    return status;
  return cudaGetLastError();
}

void statusUsed() { TRY(cudaLaunchKernel((void *)work, 1, 1, nullptr, 0, 0)); }

void checkedByName() {
  work<<<1, 1>>>();
  checkCudaErrors("work");
}

// The form of PyTorch's launch check.
void describeFailure(int status, const char *file);
#define LAUNCH_CHECK() do { const cudaError_t e = cudaGetLastError(); describeFailure(static_cast<int>(e), __FILE__); } while (0)

void handedOn() {
  work<<<1, 1>>>();
  LAUNCH_CHECK();
}

int main(int argc, char **) {
  work<<<1, 1>>>();
  if (argc > 3)
    return 1;
  TRY(cudaGetLastError());
}
