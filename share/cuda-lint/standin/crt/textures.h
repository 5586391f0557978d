// Reading textures and writing surfaces on the device.
#pragma once

// A texture is read into a result, or through a pointer.
#define __STANDIN_TEXTURE(Name, ...)                                           \
  template <class T> __device__ T Name(cudaTextureObject_t, __VA_ARGS__);      \
  template <class T>                                                           \
  __device__ void Name(T *, cudaTextureObject_t, __VA_ARGS__);
__STANDIN_TEXTURE(tex1Dfetch, int x)
__STANDIN_TEXTURE(tex1D, float x)
__STANDIN_TEXTURE(tex2D, float x, float y)
__STANDIN_TEXTURE(tex3D, float x, float y, float z)
__STANDIN_TEXTURE(texCubemap, float x, float y, float z)
__STANDIN_TEXTURE(tex1DLayered, float x, int layer)
__STANDIN_TEXTURE(tex2DLayered, float x, float y, int layer)
__STANDIN_TEXTURE(tex1DLod, float x, float level)
__STANDIN_TEXTURE(tex2DLod, float x, float y, float level)
__STANDIN_TEXTURE(tex3DLod, float x, float y, float z, float level)
__STANDIN_TEXTURE(tex2Dgather, float x, float y, int component = 0)

#define __STANDIN_SURFACE(Name, ...)                                           \
  template <class T>                                                           \
  __device__ T Name##read(cudaSurfaceObject_t, __VA_ARGS__,                    \
                          cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);     \
  template <class T>                                                           \
  __device__ void Name##read(T *, cudaSurfaceObject_t, __VA_ARGS__,            \
                             cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);  \
  template <class T>                                                           \
  __device__ void Name##write(T, cudaSurfaceObject_t, __VA_ARGS__,             \
                              cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
__STANDIN_SURFACE(surf1D, int x)
__STANDIN_SURFACE(surf2D, int x, int y)
__STANDIN_SURFACE(surf3D, int x, int y, int z)
__STANDIN_SURFACE(surf1DLayered, int x, int layer)
__STANDIN_SURFACE(surf2DLayered, int x, int y, int layer)
