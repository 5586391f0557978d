// The device side of the language: thread indices, the C library and maths.
#pragma once

// Clang brings most of it. Its headers work only in this order: the device's
// overloads are declared before the standard library's, and defined after.
// clang-format off
#include <__clang_cuda_math_forward_declares.h>

#ifndef __CUDACC__
#define __CUDACC__
#endif
#include <climits>
#include <cmath>
#include <cstdlib>
#include <stdlib.h>
#include <string.h>

#include "../cuda.h"
#include "../builtin_types.h"
#include "../vector_functions.h"
#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include "atomics.h"
#include "intrinsics.h"
#include "maths.h"
#include "textures.h"
// clang-format on

extern "C" {
__device__ int printf(const char *format, ...);
__device__ int vprintf(const char *format, const char *arguments);
__device__ void *malloc(size_t bytes) __attribute__((nothrow, malloc));
__device__ void free(void *pointer) __attribute__((nothrow));
__device__ void __assert_fail(const char *condition, const char *file,
                              unsigned line, const char *function);

// Clang turns the <<< >>> of a launch into a call of this.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                     size_t sharedBytes = 0, void *stream = 0);
}

namespace std {
using ::free;
using ::malloc;
} // namespace std

#define __STANDIN_CONVERSIONS(Type)                                            \
  __device__ inline Type::operator dim3() const { return dim3(x, y, z); }      \
  __device__ inline Type::operator uint3() const { return {x, y, z}; }
__STANDIN_CONVERSIONS(__cuda_builtin_threadIdx_t)
__STANDIN_CONVERSIONS(__cuda_builtin_blockIdx_t)
__STANDIN_CONVERSIONS(__cuda_builtin_blockDim_t)
__STANDIN_CONVERSIONS(__cuda_builtin_gridDim_t)

// clang-format off
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_intrinsics.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on

#include <ctype.h>
#include <math.h>
#include <new>
#include <time.h>
#include <utility>
