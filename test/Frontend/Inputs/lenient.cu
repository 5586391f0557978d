// What nvcc compiles, and Clang only with our plugin and headers. One parse is
// enough for all of it.

#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#if !__CUDACC__ || __NVCC__ != 1 || __CUDA_API_VER_MAJOR__ < 12
#error not nvcc
#endif

// Execution spaces.
#ifdef __CUDA_ARCH__
#define DEVICE_PASS __device__
#else
#define DEVICE_PASS
#endif
struct Point {
  DEVICE_PASS Point(int X) : X(X) {}
  DEVICE_PASS int twice() const { return 2 * X; }
  __device__ int thrice() const;
  int half() const;
  int X;
};
int Point::thrice() const { return 3 * X; }
__device__ int Point::half() const { return X / 2; }
int onHost() { return Point(1).twice(); }

__device__ int square(int X) { return X * X; }
template <class T> T squareOnHost(T X) { return square(X); }
int four() { return squareOnHost(2); }

int first();
__host__ __device__ int first() { return 1; }
__host__ __device__ int second();
int second() { return 2; }
template <class T> __device__ T same(T);
template <> int same<int>(int X) { return X; }
__host__ __device__ int fromBothSides() { return onHost(); }

struct Empty {
  Empty() {}
  int X;
};
struct Defaulted {
  __device__ Defaulted() = default;
} OnHost;

// Qualifiers.
__managed__ int Count;
__global__ void __cluster_dims__() anyCluster() {}
__global__ void __cluster_dims__(16) wideCluster() {
  cooperative_groups::this_cluster().sync();
}

// Templates.
template <class T> struct Table {
  template <class U> struct Row {
    typedef U Type;
  };
  int neverUsed() { return this->Missing; }
};
template <class T> __device__ T pad(T X, int By);
template <class T> __device__ T pad(T X, int By = 1) { return X + By; }
template <class T, int N> __device__ T sum() {
  typename Table<T>::Row<int>::Type Sum = 0;
  for (int N = 0; N < 2; ++N)
    Sum += pad(N);
  return Sum;
}

struct alignas(16) Wide {
  long Low, High;
};

__global__ void kernel(int *Out, __half2 *Pair, __nv_bfloat162 *Other, Wide *W) {
  __shared__ Empty Shared;
  __device__ __shared__ int Local;
  const auto Thread = threadIdx;
  Local = Shared.X = Thread.x;
  *Pair = {};
  *Other = {};
  *Pair = __half2_raw{};
  atomicCAS(W, W[1], atomicExch(W, W[2]));
#pragma unroll
  *Out = Point(Count).thrice() + Point(Local).half() + first() + second() +
         same(1) + sum<int, 1>();
  switch (*Out) {
  case 0:
    int Next = Out[1];
    *Out = Next;
    break;
  case 1:
    *Out = 0;
  }
}

// The traits of lambdas.
template <bool ForDevice, bool ForBoth, bool HasResult, class F> void expect(F) {
  static_assert(__nv_is_extended_device_lambda_closure_type(F) == ForDevice);
  static_assert(__nv_is_extended_host_device_lambda_closure_type(F) == ForBoth);
  static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(F) ==
                HasResult);
}
template <class T> void lambdas() {
  expect<true, false, false>([] __device__(T X) { return X; });
  expect<true, false, true>([] __device__(int X) -> int { return X; });
  expect<false, true, false>([] __host__ __device__ {});
  expect<false, false, false>([] {});
  expect<false, false, false>(T());
}
template void lambdas<int>();

// A library's definition may lack the sides too.
# 1 "library.h" 3
__host__ __device__ int third();
int third() { return 3; }
