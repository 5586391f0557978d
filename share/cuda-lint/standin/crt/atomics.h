// Atomic operations on the built-in types.
#pragma once

#define __STANDIN_SCOPES(Type, Name, ...)                                      \
  __device__ Type Name(Type *address, __VA_ARGS__);                            \
  __device__ Type Name##_block(Type *address, __VA_ARGS__);                    \
  __device__ Type Name##_system(Type *address, __VA_ARGS__);
#define __STANDIN_ATOMIC(Type, Name) __STANDIN_SCOPES(Type, Name, Type value)
#define __STANDIN_INTEGER_ATOMICS(Type)                                        \
  __STANDIN_ATOMIC(Type, atomicAdd)                                            \
  __STANDIN_ATOMIC(Type, atomicExch)                                           \
  __STANDIN_ATOMIC(Type, atomicMin)                                            \
  __STANDIN_ATOMIC(Type, atomicMax)                                            \
  __STANDIN_ATOMIC(Type, atomicAnd)                                            \
  __STANDIN_ATOMIC(Type, atomicOr)                                             \
  __STANDIN_ATOMIC(Type, atomicXor)                                            \
  __STANDIN_SCOPES(Type, atomicCAS, Type expected, Type value)

__STANDIN_INTEGER_ATOMICS(int)
__STANDIN_INTEGER_ATOMICS(unsigned)
__STANDIN_INTEGER_ATOMICS(unsigned long long)
__STANDIN_ATOMIC(int, atomicSub)
__STANDIN_ATOMIC(unsigned, atomicSub)
__STANDIN_ATOMIC(unsigned, atomicInc)
__STANDIN_ATOMIC(unsigned, atomicDec)
__STANDIN_ATOMIC(long long, atomicMin)
__STANDIN_ATOMIC(long long, atomicMax)
__STANDIN_ATOMIC(long long, atomicAnd)
__STANDIN_ATOMIC(long long, atomicOr)
__STANDIN_ATOMIC(long long, atomicXor)
__STANDIN_ATOMIC(float, atomicAdd)
__STANDIN_ATOMIC(float, atomicExch)

// Older programs define this one themselves for the GPUs that lack it.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
__STANDIN_ATOMIC(double, atomicAdd)
#endif
