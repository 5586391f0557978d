// DEFINE: %{lint} = %cuda-lint --checks=-*,cuda-removed-api --cuda-path=none %s
// RUN: %{lint} --gpu-arch=sm_61
// RUN: %{lint} -- -arch=sm_50
// RUN: %exits 1 %{lint} --gpu-arch=sm_61,sm_100 | FileCheck %s
// RUN: %exits 1 %{lint} --gpu-arch=any | FileCheck %s
// RUN: %clang-tidy --checks=-*,cuda-removed-api %s -- --cuda-gpu-arch=sm_61 | count 0
// RUN: %clang-tidy --checks=-*,cuda-removed-api %s -- --cuda-gpu-arch=sm_70 | FileCheck %s

__global__ void vote(unsigned *Out) {
#if __CUDA_ARCH__ >= 300
  // CHECK: :[[@LINE+1]]:10: warning: '__ballot' does not exist from sm_70 on
  *Out = __ballot(1);
#endif
}
