// Matrix products on the tensor cores of a warp.
#pragma once

#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

template <class T> struct __stored {
  typedef T type;
};
template <> struct __stored<precision::tf32> {
  typedef float type;
};

// A lane holds a 32nd of its tile, but always 16 halves of an operand.
template <class Use, int Rows, int Columns, int Depth, class T,
          class Layout = void>
struct fragment {
  enum {
    num_elements =
        __is_same(Use, accumulator) ? Rows * Columns / 32
        : __is_same(T, __half)
            ? 16
            : (__is_same(Use, matrix_a) ? Rows : Columns) * Depth / 32,
    num_storage_elements = num_elements
  };
  typedef T element_type;
  typedef typename __stored<T>::type storage_element_type;
  storage_element_type x[num_elements];
};

template <class Fragment>
__device__ void
fill_fragment(Fragment &tile,
              const typename Fragment::storage_element_type &value);
template <class Fragment, class T>
__device__ void load_matrix_sync(Fragment &tile, const T *src, unsigned stride);
template <class Fragment, class T>
__device__ void load_matrix_sync(Fragment &tile, const T *src, unsigned stride,
                                 layout_t layout);
template <class Fragment, class T>
__device__ void store_matrix_sync(T *dst, const Fragment &tile, unsigned stride,
                                  layout_t layout);
template <class Result, class Left, class Right, class Addend>
__device__ void mma_sync(Result &d, const Left &a, const Right &b,
                         const Addend &c, bool saturate = false);
__device__ float __float_to_tf32(float value);

} // namespace wmma
} // namespace nvcuda
