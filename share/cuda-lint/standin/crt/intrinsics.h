// The intrinsics that Clang leaves to the toolkit.
#pragma once

#define __STANDIN_ADDRESS_SPACE(Space, space)                                  \
  __device__ unsigned __is##Space(const void *pointer);                        \
  __device__ size_t __cvta_generic_to_##space(const void *pointer);            \
  __device__ void *__cvta_##space##_to_generic(size_t address);
__STANDIN_ADDRESS_SPACE(Global, global)
__STANDIN_ADDRESS_SPACE(Shared, shared)
__STANDIN_ADDRESS_SPACE(Constant, constant)
__STANDIN_ADDRESS_SPACE(Local, local)
__STANDIN_ADDRESS_SPACE(GridConstant, grid_constant)

__device__ int syncthreads_count(bool predicate);
__device__ bool syncthreads_and(bool predicate);
__device__ bool syncthreads_or(bool predicate);

#define __STANDIN_DOT_PRODUCTS(Word, Pair, Quad)                               \
  __device__ Word __dp4a(Word a, Word b, Word sum);                            \
  __device__ Word __dp4a(Quad a, Quad b, Word sum);                            \
  __device__ Word __dp2a_lo(Word a, Word b, Word sum);                         \
  __device__ Word __dp2a_lo(Pair a, Quad b, Word sum);                         \
  __device__ Word __dp2a_hi(Word a, Word b, Word sum);                         \
  __device__ Word __dp2a_hi(Pair a, Quad b, Word sum);
__STANDIN_DOT_PRODUCTS(int, short2, char4)
__STANDIN_DOT_PRODUCTS(unsigned, ushort2, uchar4)

__device__ void cudaGridDependencySynchronize();
__device__ void cudaTriggerProgrammaticLaunchCompletion();
