// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-launch-limits %s | FileCheck %s --implicit-check-not=warning:
// RUN: %if toolkit %{ %exits 1 %cuda-lint --checks=-*,cuda-launch-limits %s -- -arch=sm_90 | FileCheck %s --implicit-check-not=warning: %}

__global__ void __cluster_dims__(2, 1, 1) pairs() {}
__global__ void __cluster_dims__(4, 4) sixteen() {}

void launches() {
  pairs<<<4, 32>>>();
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}3{{.*}}cluster
  pairs<<<3, 32>>>();
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}cluster{{.*}}16
  sixteen<<<dim3(4, 4), 32>>>();
}
