// The device API of cuRAND. A generator's state has its true size, and no more.
#pragma once

#include "curand.h"

#include <math.h>

#define CURAND_KERNEL_H_

#define __STANDIN_GENERATOR(State, Bytes, Alignment, Word)                     \
  typedef struct __align__(Alignment) State {                                  \
    char __state[Bytes];                                                       \
  } State##_t;                                                                 \
  __device__ Word curand(State *);                                             \
  __device__ float curand_uniform(State *), curand_normal(State *),            \
      curand_log_normal(State *, float mean, float deviation);                 \
  __device__ double curand_uniform_double(State *),                            \
      curand_normal_double(State *),                                           \
      curand_log_normal_double(State *, double mean, double deviation);        \
  __device__ unsigned curand_poisson(State *, double lambda);
#define __STANDIN_PSEUDO_RANDOM(State, Bytes, Alignment)                       \
  __STANDIN_GENERATOR(State, Bytes, Alignment, unsigned)                       \
  __device__ void curand_init(unsigned long long seed,                         \
                              unsigned long long sequence,                     \
                              unsigned long long offset, State *);             \
  __device__ void skipahead(unsigned long long, State *),                      \
      skipahead_sequence(unsigned long long, State *);                         \
  __device__ float2 curand_normal2(State *);                                   \
  __device__ double2 curand_normal2_double(State *);
#define __STANDIN_QUASI_RANDOM(State, Bytes, Word)                             \
  __STANDIN_GENERATOR(State, Bytes, sizeof(Word), Word)                        \
  __device__ void curand_init(Word *directions, Word offset, State *);

__STANDIN_PSEUDO_RANDOM(curandStateXORWOW, 48, 8)
__STANDIN_PSEUDO_RANDOM(curandStateMRG32k3a, 48, 8)
__STANDIN_PSEUDO_RANDOM(curandStatePhilox4_32_10, 64, 16)
__STANDIN_QUASI_RANDOM(curandStateSobol32, 140, unsigned)
__STANDIN_QUASI_RANDOM(curandStateSobol64, 536, unsigned long long)
typedef curandStateXORWOW curandState, curandState_t;

__device__ uint4 curand4(curandStatePhilox4_32_10 *);
__device__ float4 curand_uniform4(curandStatePhilox4_32_10 *);
__device__ float4 curand_normal4(curandStatePhilox4_32_10 *);
