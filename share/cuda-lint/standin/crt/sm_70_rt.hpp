// What came with compute capability 7.0. Clang includes this file by name.
#pragma once

#define __STANDIN_MATCH(Type)                                                  \
  __device__ unsigned __match_any_sync(unsigned mask, Type value);             \
  __device__ unsigned __match_all_sync(unsigned mask, Type value, int *all);
__STANDIN_MATCH(int)
__STANDIN_MATCH(unsigned)
__STANDIN_MATCH(long)
__STANDIN_MATCH(unsigned long)
__STANDIN_MATCH(long long)
__STANDIN_MATCH(unsigned long long)
__STANDIN_MATCH(float)
__STANDIN_MATCH(double)

__device__ void __nanosleep(unsigned nanoseconds);
__device__ unsigned short atomicCAS(unsigned short *address,
                                    unsigned short expected,
                                    unsigned short value);
