// RUN: %exits 1 %cuda-lint --statistics %s 2>&1 >/dev/null | FileCheck %s

// CHECK:      Findings by check:
// CHECK-NEXT:   1 cuda-launch-limits
// CHECK-NEXT: Units analysed in full: 1 of 1 (100%)
// CHECK-NEXT: Launches followed: 1 of 2 (50%)
// CHECK-NEXT:   1 not followed in {{.*}}statistics.cu
// CHECK-NEXT: Accesses decided:
// CHECK:      Bounds hit: none

__global__ void seen() {}
__global__ void elsewhere();

int main() {
  seen<<<1, 1>>>();
  elsewhere<<<1, 2048>>>();
  return cudaGetLastError();
}
