//===- void_arithmetic.h - Arithmetic on a pointer to void ----------------===//
//
// nvcc and GCC count in bytes, and Clang refuses. After that error,
// lib/Frontend/Dialect/ErrorRecovery.cpp puts one of these macros behind the
// operator, so that `Data + 4` is parsed as `Data + Bytes() + 4`.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_VOID_ARITHMETIC_H
#define CUDALINT_COMPAT_VOID_ARITHMETIC_H

#define __CUDA_LINT_BYTES_PLUS ::__cuda_lint::Bytes() +
#define __CUDA_LINT_BYTES_MINUS ::__cuda_lint::Bytes() -

namespace __cuda_lint {
struct Bytes {};
template <class T> struct Bytewise {};

template <class T> __host__ __device__ Bytewise<T> operator+(T *, Bytes);
template <class T> __host__ __device__ Bytewise<T> operator-(T *, Bytes);
template <class T> __host__ __device__ T *operator+(Bytewise<T>, long);
template <class T> __host__ __device__ T *operator-(Bytewise<T>, long);
template <class T, class U>
__host__ __device__ long operator-(Bytewise<T>, U *);

// For `Data += 4`.
__host__ __device__ Bytes operator+(Bytes, long);
__host__ __device__ Bytes operator-(Bytes, long);
template <class T> __host__ __device__ T *&operator+=(T *&, Bytes);
template <class T> __host__ __device__ T *&operator-=(T *&, Bytes);
} // namespace __cuda_lint

#endif // CUDALINT_COMPAT_VOID_ARITHMETIC_H
