//===- references.h - Texture and surface references ----------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_REFERENCES_H) &&                          \
    !defined(__CUDA_LINT_WITHOUT_REFERENCES) && CUDART_VERSION >= 12000
#define CUDALINT_COMPAT_REMOVED_REFERENCES_H

#pragma clang system_header

#include "../removed_mark.h"

struct __CUDA_LINT_REMOVED textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
};

struct __CUDA_LINT_REMOVED surfaceReference {
  cudaChannelFormatDesc channelDesc;
};

// Clang's attributes let both sides use a variable of these types.
template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) __CUDA_LINT_REMOVED texture
    : textureReference {
  texture() = default;
  texture(int, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp,
          cudaChannelFormatDesc = cudaChannelFormatDesc());
};

template <class T, int Shape = 1>
struct __attribute__((device_builtin_surface_type)) __CUDA_LINT_REMOVED surface
    : surfaceReference {};

// Each function took a reference as a pointer in C, and as itself in C++.
#define __CUDA_LINT_BINDINGS(Texture, Surface, Format)                         \
  __CUDA_LINT_REMOVED cudaError_t cudaBindTexture(                             \
      size_t *, Texture, const void *, Format, size_t = ~0U);                  \
  __CUDA_LINT_REMOVED cudaError_t cudaBindTexture2D(                           \
      size_t *, Texture, const void *, Format, size_t, size_t, size_t);        \
  __CUDA_LINT_REMOVED cudaError_t cudaBindTextureToArray(                      \
      Texture, cudaArray_const_t, Format);                                     \
  __CUDA_LINT_REMOVED cudaError_t cudaBindTextureToMipmappedArray(             \
      Texture, const cudaMipmappedArray *, Format);                            \
  __CUDA_LINT_REMOVED cudaError_t cudaBindSurfaceToArray(                      \
      Surface, cudaArray_const_t, Format);                                     \
  __CUDA_LINT_REMOVED cudaError_t cudaUnbindTexture(Texture);                  \
  __CUDA_LINT_REMOVED cudaError_t cudaGetTextureAlignmentOffset(size_t *,      \
                                                                Texture);
__CUDA_LINT_BINDINGS(const textureReference *, const surfaceReference *,
                     const cudaChannelFormatDesc *)
__CUDA_LINT_BINDINGS(const textureReference &, const surfaceReference &,
                     const cudaChannelFormatDesc &)
#undef __CUDA_LINT_BINDINGS

__CUDA_LINT_REMOVED cudaError_t cudaBindTexture(size_t *,
                                                const textureReference &,
                                                const void *, size_t = ~0U);
__CUDA_LINT_REMOVED cudaError_t cudaBindTexture2D(size_t *,
                                                  const textureReference &,
                                                  const void *, size_t, size_t,
                                                  size_t);
__CUDA_LINT_REMOVED cudaError_t cudaBindTextureToArray(const textureReference &,
                                                       cudaArray_const_t);
__CUDA_LINT_REMOVED cudaError_t cudaBindTextureToMipmappedArray(
    const textureReference &, const cudaMipmappedArray *);
__CUDA_LINT_REMOVED cudaError_t cudaBindSurfaceToArray(const surfaceReference &,
                                                       cudaArray_const_t);
__CUDA_LINT_REMOVED cudaError_t
cudaGetTextureReference(const textureReference **, const void *);
__CUDA_LINT_REMOVED cudaError_t
cudaGetSurfaceReference(const surfaceReference **, const void *);

namespace __cuda_lint {
template <int Bytes> struct Floats;
template <> struct Floats<1> {
  typedef float Type;
};
template <> struct Floats<2> {
  typedef float2 Type;
};
template <> struct Floats<4> {
  typedef float4 Type;
};

template <class T> char (&channels(T *, int))[sizeof(T) / sizeof(((T *)0)->x)];
template <class T> char (&channels(T *, long))[1];

// What a read gives: the element, or a float for each of its channels.
template <class T, cudaTextureReadMode> struct Texel {
  typedef T Type;
};
template <class T>
struct Texel<T, cudaReadModeNormalizedFloat>
    : Floats<sizeof(channels((T *)0, 0))> {};

// What a gather gives: one channel of four texels.
template <class T> struct Four {
  typedef float4 Type;
};
#define __CUDA_LINT_FOUR(Scalar, Name)                                         \
  template <> struct Four<Scalar> {                                            \
    typedef Name##4 Type;                                                      \
  };                                                                           \
  template <> struct Four<Name##1> : Four<Scalar> {};                          \
  template <> struct Four<Name##2> : Four<Scalar> {};                          \
  template <> struct Four<Name##4> : Four<Scalar> {};
__CUDA_LINT_FOUR(char, char)
__CUDA_LINT_FOUR(unsigned char, uchar)
__CUDA_LINT_FOUR(short, short)
__CUDA_LINT_FOUR(unsigned short, ushort)
__CUDA_LINT_FOUR(int, int)
__CUDA_LINT_FOUR(unsigned, uint)
#undef __CUDA_LINT_FOUR
} // namespace __cuda_lint

#define __CUDA_LINT_READ(Name, ...)                                            \
  template <class T, int Shape, cudaTextureReadMode Mode>                      \
  __device__ __CUDA_LINT_REMOVED                                               \
      typename __cuda_lint::Texel<T, Mode>::Type Name(texture<T, Shape, Mode>, \
                                                      __VA_ARGS__);
#define __CUDA_LINT_READS(Name, Gradient, ...)                                 \
  __CUDA_LINT_READ(Name, __VA_ARGS__)                                          \
  __CUDA_LINT_READ(Name##Lod, __VA_ARGS__, float)                              \
  __CUDA_LINT_READ(Name##Grad, __VA_ARGS__, Gradient, Gradient)
__CUDA_LINT_READ(tex1Dfetch, int)
__CUDA_LINT_READS(tex1D, float, float)
__CUDA_LINT_READS(tex2D, float2, float, float)
__CUDA_LINT_READS(tex3D, float4, float, float, float)
__CUDA_LINT_READS(tex1DLayered, float, float, int)
__CUDA_LINT_READS(tex2DLayered, float2, float, float, int)
__CUDA_LINT_READS(texCubemap, float4, float, float, float)
__CUDA_LINT_READS(texCubemapLayered, float4, float, float, float, int)
#undef __CUDA_LINT_READS
#undef __CUDA_LINT_READ

template <class T, int Shape, cudaTextureReadMode Mode>
__device__ __CUDA_LINT_REMOVED
    typename __cuda_lint::Four<typename __cuda_lint::Texel<T, Mode>::Type>::Type
    tex2Dgather(texture<T, Shape, Mode>, float, float, int = 0);

#define __CUDA_LINT_SURFACE(Name, ...)                                         \
  template <class T, int Shape>                                                \
  __device__ __CUDA_LINT_REMOVED T Name##read(                                 \
      surface<void, Shape>, __VA_ARGS__,                                       \
      cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                         \
  template <class T, int Shape>                                                \
  __device__ __CUDA_LINT_REMOVED void Name##read(                              \
      T *, surface<void, Shape>, __VA_ARGS__,                                  \
      cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                         \
  template <class T, int Shape>                                                \
  __device__ __CUDA_LINT_REMOVED void Name##write(                             \
      T, surface<void, Shape>, __VA_ARGS__,                                    \
      cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
__CUDA_LINT_SURFACE(surf1D, int)
__CUDA_LINT_SURFACE(surf2D, int, int)
__CUDA_LINT_SURFACE(surf3D, int, int, int)
__CUDA_LINT_SURFACE(surf1DLayered, int, int)
__CUDA_LINT_SURFACE(surf2DLayered, int, int, int)
__CUDA_LINT_SURFACE(surfCubemap, int, int, int)
__CUDA_LINT_SURFACE(surfCubemapLayered, int, int, int)
#undef __CUDA_LINT_SURFACE

#endif // CUDALINT_COMPAT_REMOVED_REFERENCES_H
