// One block for each element: too many for a Fermi GPU, and checked late or never.
// RUN: %cuda-lint --cuda-path=none %s -- -DCOUNT=80000 -DLATE
// RUN: %exits 1 %cuda-lint --cuda-path=none --gpu-arch=sm_20 %s -- -DCOUNT=80000 -DLATE | FileCheck %s --check-prefix=FERMI --implicit-check-not='.cu:{{[0-9:]+}} warning:'
// RUN: %exits 1 %cuda-lint --cuda-path=none --gpu-arch=sm_20 %s -- -DCOUNT=800 | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'
// RUN: %clang-tidy %s -- -DCOUNT=80000 | FileCheck %s --implicit-check-not='.cu:{{[0-9:]+}} warning:'

__global__ void negate(long *values) {
  if (blockIdx.x < COUNT)
    values[blockIdx.x] = -values[blockIdx.x];
}

static long results[COUNT];

int main() {
  long *values;
  cudaMalloc(&values, sizeof results);
  cudaMemcpy(values, results, sizeof results, cudaMemcpyHostToDevice);
  // FERMI: :[[@LINE+2]]:3: warning: the grid has 80000 blocks in x, {{.*}} [cuda-launch-limits]
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} [cuda-unchecked-launch]
  negate<<<COUNT, 1>>>(values);
  if (cudaMemcpy(results, values, sizeof results, cudaMemcpyDeviceToHost))
    return 1;
  int negatives = 0;
  for (long result : results)
    if (result < 0)
      ++negatives;
#ifdef LATE
  if (cudaGetLastError() != cudaSuccess)
    return 1;
#endif
  return negatives;
}
