// A GPU that is newer than our table and than Clang has its own macros, and the
// limits of the nearest older one.
// RUN: %exits 1 %cuda-lint --checks=-*,cuda-launch-limits %s -- -arch=sm_130f \
// RUN:   | FileCheck %s --implicit-check-not=error:

static_assert(__CUDA_ARCH__ == 1300 && __CUDA_ARCH_FAMILY_SPECIFIC__ == 1300);

__global__ void kernel() {}

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-launch-limits]
void launch() { kernel<<<1, 2048>>>(); }
