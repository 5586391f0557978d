// What nvcc accepts and stock Clang does not.
// RUN: %cuda-lint --checks=-*,cuda-launch-limits %s
// RUN: %if cuda12 %{ %cuda-lint --checks=-*,cuda-launch-limits --cuda-path=%cuda12 %s %}
// REQUIRES: toolkit

#include <cub/block/block_reduce.cuh>
#include <cuda/pipeline>
#include <omp.h>
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvToolsExt.h>
#endif

static_assert(__CUDACC_VER_MAJOR__ * 1000 <= CUDART_VERSION, "");

__global__ void child(float *Data) {
  using Reduce = cub::BlockReduce<float, 32>;
  __shared__ Reduce::TempStorage Storage;
  register float Value = __ldcs(Data);
  __stcs(Data, Reduce(Storage).Reduce(Value, cub::Max()));
}

__global__ void parent(float *Data) {
  __shared__ cuda::barrier<cuda::thread_scope_block> Barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> State;
  unsigned Lane;
  asm volatile("mov.u32 %0, %laneid; mov.u32 %r7, %%warpid;" : "=r"(Lane));
  child<<<1, 32>>>(Data);
}

// A program's own function is preferred to nvcc's.
static short max(short A, short B) { return A < B ? B : A; }


int host(int N, size_t Size, double Scale) {
  static_assert(sizeof(max(short(1), short(2))) == sizeof(short), "");
  float Narrowed[] = {Scale};
  return min(N, 4u) + max(Size, Size) + isfinite(Narrowed[0]) + clock() +
         omp_get_thread_num();
}
