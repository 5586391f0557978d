// What the two 16-bit floating-point types have in common, as macros.
#pragma once

#include "../cuda_runtime.h"

#define __STANDIN_BOTH __host__ __device__

#define __STANDIN_CONVERTS(S, Other)                                           \
  __STANDIN_BOTH S(Other);                                                     \
  __STANDIN_BOTH operator Other() const;
#define __STANDIN_ASSIGNS(S, Other)                                            \
  __STANDIN_CONVERTS(S, Other)                                                 \
  __STANDIN_BOTH S &operator=(Other);
#define __STANDIN_INTEGER_CONVERSIONS(S)                                       \
  __STANDIN_ASSIGNS(S, short)                                                  \
  __STANDIN_ASSIGNS(S, unsigned short)                                         \
  __STANDIN_ASSIGNS(S, int)                                                    \
  __STANDIN_ASSIGNS(S, unsigned)                                               \
  __STANDIN_ASSIGNS(S, long long)                                              \
  __STANDIN_ASSIGNS(S, unsigned long long)                                     \
  __STANDIN_CONVERTS(S, long)                                                  \
  __STANDIN_CONVERTS(S, unsigned long)                                         \
  __STANDIN_BOTH operator char() const;                                        \
  __STANDIN_BOTH operator signed char() const;                                 \
  __STANDIN_BOTH operator unsigned char() const;                               \
  __STANDIN_BOTH operator bool() const;
#define __STANDIN_FLOAT_CONVERSIONS(S)                                         \
  __STANDIN_ASSIGNS(S, float)                                                  \
  __STANDIN_BOTH S(double);                                                    \
  __STANDIN_BOTH S &operator=(double);
#define __STANDIN_RAW_CONVERSIONS(S)                                           \
  S() = default;                                                               \
  __STANDIN_BOTH constexpr S(const S##_raw &raw) : __x(raw.x) {}               \
  __STANDIN_BOTH S &operator=(const S##_raw &);                                \
  __STANDIN_BOTH operator S##_raw() const;

#define __STANDIN_PAIR_TYPE(S, P)                                              \
  struct __align__(4) P {                                                      \
    S x, y;                                                                    \
    P() = default;                                                             \
    __STANDIN_BOTH constexpr P(const S &low, const S &high)                    \
        : x(low), y(high) {}                                                   \
    __STANDIN_BOTH P(const P##_raw &);                                         \
    __STANDIN_BOTH operator P##_raw() const;                                   \
  };

#define __STANDIN_BINARY_OPERATOR(T, Plain, Compound)                          \
  __STANDIN_BOTH T operator Plain(const T &, const T &);                       \
  __STANDIN_BOTH T &operator Compound(T &, const T &);
#define __STANDIN_SIGN_OPERATOR(T, Sign, Step)                                 \
  __STANDIN_BOTH T operator Sign(const T &);                                   \
  __STANDIN_BOTH T &operator Step(T &);                                        \
  __STANDIN_BOTH T operator Step(T &, int);
#define __STANDIN_RELATION(T, Relation)                                        \
  __STANDIN_BOTH bool operator Relation(const T &, const T &);
#define __STANDIN_OPERATORS(T)                                                 \
  __STANDIN_BINARY_OPERATOR(T, +, +=)                                          \
  __STANDIN_BINARY_OPERATOR(T, -, -=)                                          \
  __STANDIN_BINARY_OPERATOR(T, *, *=)                                          \
  __STANDIN_BINARY_OPERATOR(T, /, /=)                                          \
  __STANDIN_SIGN_OPERATOR(T, +, ++)                                            \
  __STANDIN_SIGN_OPERATOR(T, -, --)                                            \
  __STANDIN_RELATION(T, ==)                                                    \
  __STANDIN_RELATION(T, !=)                                                    \
  __STANDIN_RELATION(T, <)                                                     \
  __STANDIN_RELATION(T, <=)                                                    \
  __STANDIN_RELATION(T, >)                                                     \
  __STANDIN_RELATION(T, >=)

// Two is empty for a single value and 2 for a pair.
#define __STANDIN_ARITHMETIC(T, Two)                                           \
  __STANDIN_BOTH T __hadd##Two(T, T), __hsub##Two(T, T), __hmul##Two(T, T),    \
      __h##Two##div(T, T), __hadd##Two##_rn(T, T), __hsub##Two##_rn(T, T),     \
      __hmul##Two##_rn(T, T), __hadd##Two##_sat(T, T),                         \
      __hsub##Two##_sat(T, T), __hmul##Two##_sat(T, T), __hmin##Two(T, T),     \
      __hmax##Two(T, T), __hneg##Two(T), __habs##Two(T);                       \
  __device__ T __hfma##Two(T, T, T), __hfma##Two##_sat(T, T, T),               \
      __hfma##Two##_relu(T, T, T);                                             \
  __device__ T h##Two##sqrt(T), h##Two##rsqrt(T), h##Two##rcp(T),              \
      h##Two##log(T), h##Two##log2(T), h##Two##log10(T), h##Two##exp(T),       \
      h##Two##exp2(T), h##Two##exp10(T), h##Two##sin(T), h##Two##cos(T),       \
      h##Two##tanh(T), h##Two##ceil(T), h##Two##floor(T), h##Two##trunc(T),    \
      h##Two##rint(T);

#define __STANDIN_COMPARISON(S, P, Name)                                       \
  __STANDIN_BOTH bool __h##Name(S, S), __hb##Name##2(P, P);                    \
  __STANDIN_BOTH P __h##Name##2(P, P);                                         \
  __STANDIN_BOTH unsigned __h##Name##2_mask(P, P);

#define __STANDIN_MOVES(T)                                                     \
  __device__ T __shfl_sync(unsigned, T, int, int = 32),                        \
      __shfl_xor_sync(unsigned, T, int, int = 32),                             \
      __shfl_up_sync(unsigned, T, unsigned, int = 32),                         \
      __shfl_down_sync(unsigned, T, unsigned, int = 32);                       \
  __device__ T __ldg(const T *), __ldca(const T *), __ldcg(const T *),         \
      __ldcs(const T *), __ldcv(const T *), __ldlu(const T *);                 \
  __device__ void __stwb(T *, T), __stcg(T *, T), __stcs(T *, T),              \
      __stwt(T *, T);                                                          \
  __device__ T atomicAdd(T *, T);

#define __STANDIN_ROUNDINGS(Where, Result, Name, From)                         \
  Where Result Name##_rn(From), Name##_rz(From), Name##_rd(From),              \
      Name##_ru(From);
#define __STANDIN_INTEGER_CASTS(S, name, Integer, integer)                     \
  __STANDIN_ROUNDINGS(__STANDIN_BOTH, S, __##integer##2##name, Integer)        \
  __STANDIN_ROUNDINGS(__STANDIN_BOTH, Integer, __##name##2##integer, S)

// S is the single type, P the pair, and name what the functions call S.
#define __STANDIN_FUNCTIONS(S, P, name)                                        \
  __STANDIN_ARITHMETIC(S, )                                                    \
  __STANDIN_ARITHMETIC(P, 2)                                                   \
  __STANDIN_COMPARISON(S, P, eq)                                               \
  __STANDIN_COMPARISON(S, P, ne)                                               \
  __STANDIN_COMPARISON(S, P, lt)                                               \
  __STANDIN_COMPARISON(S, P, le)                                               \
  __STANDIN_COMPARISON(S, P, gt)                                               \
  __STANDIN_COMPARISON(S, P, ge)                                               \
  __STANDIN_MOVES(S)                                                           \
  __STANDIN_MOVES(P)                                                           \
  __STANDIN_INTEGER_CASTS(S, name, short, short)                               \
  __STANDIN_INTEGER_CASTS(S, name, unsigned short, ushort)                     \
  __STANDIN_INTEGER_CASTS(S, name, int, int)                                   \
  __STANDIN_INTEGER_CASTS(S, name, unsigned, uint)                             \
  __STANDIN_INTEGER_CASTS(S, name, long long, ll)                              \
  __STANDIN_INTEGER_CASTS(S, name, unsigned long long, ull)                    \
  __STANDIN_ROUNDINGS(__STANDIN_BOTH, S, __float2##name, float)                \
  __STANDIN_BOTH S __float2##name(float), __double2##name(double),             \
      __low2##name(P), __high2##name(P), __short_as_##name(short),             \
      __ushort_as_##name(unsigned short);                                      \
  __STANDIN_BOTH P make_##name##2(S, S), __halves2##name##2(S, S),             \
      __##name##2##name##2(S), __float2##name##2_rn(float),                    \
      __floats2##name##2_rn(float, float), __float22##name##2_rn(float2),      \
      __low2##name##2(P), __high2##name##2(P), __lows2##name##2(P, P),         \
      __highs2##name##2(P, P), __lowhigh2highlow(P);                           \
  __STANDIN_BOTH float __##name##2float(S), __low2float(P), __high2float(P);   \
  __STANDIN_BOTH float2 __##name##22float2(P);                                 \
  __STANDIN_BOTH short __##name##_as_short(S);                                 \
  __STANDIN_BOTH unsigned short __##name##_as_ushort(S);                       \
  __STANDIN_BOTH bool __hisnan(S);                                             \
  __STANDIN_BOTH int __hisinf(S);
