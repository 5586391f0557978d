// The C++ overloads of the runtime API.
#pragma once

#include "../cuda_runtime_api.h"

// Allocation, for a pointer of any type.
template <class T> cudaError_t cudaMalloc(T **pointer, size_t bytes);
template <class T>
cudaError_t cudaMallocManaged(T **pointer, size_t bytes,
                              unsigned flags = cudaMemAttachGlobal);
template <class T>
cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0);
cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned flags);
template <class T>
cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags);
template <class T>
cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned flags);
template <class T>
cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width,
                            size_t height);
template <class T>
cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream);
template <class T>
cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool,
                            cudaStream_t stream);
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                            cudaStream_t stream);
template <class T>
cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t bytes,
                                    cudaMemPool_t pool, cudaStream_t stream);
template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer,
                                     size_t bytes = 0,
                                     unsigned flags = cudaMemAttachSingle);

// Symbols, by name.
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *src, size_t bytes,
                               size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice);
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *dst, const T &symbol, size_t bytes,
                                 size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(
    const T &symbol, const void *src, size_t bytes, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0);
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(
    void *dst, const T &symbol, size_t bytes, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0);
template <class T>
cudaError_t
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                               const cudaGraphNode_t *after, size_t afterCount,
                               const T &symbol, const void *src, size_t bytes,
                               size_t offset, cudaMemcpyKind kind);
template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
    size_t afterCount, void *dst, const T &symbol, size_t bytes, size_t offset,
    cudaMemcpyKind kind);
template <class T>
cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol);
template <class T>
cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol);

// Kernels, by name.
template <class T>
cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = 0);
template <class T>
cudaError_t
cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                            size_t sharedBytes = 0, cudaStream_t stream = 0);
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                               void (*kernel)(Parameters...),
                               Arguments &&...arguments);
template <class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                               cudaKernel_t kernel, Arguments &&...arguments);
template <class T> cudaError_t cudaGetKernel(cudaKernel_t *handle, T *kernel);
template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel);
template <class T>
cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute,
                                 int value);
template <class T>
cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config);
template <class T>
cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config);
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                          int blockSize,
                                                          size_t sharedBytes);
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int blockSize, size_t sharedBytes, unsigned flags);
template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes,
                                                      T *kernel, int blocks,
                                                      int blockSize);
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize,
                                               T kernel, size_t sharedBytes = 0,
                                               int blockLimit = 0);
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(
    int *gridSize, int *blockSize, T kernel, size_t sharedBytes = 0,
    int blockLimit = 0, unsigned flags = 0);
template <class Function, class T>
cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize,
                                               T kernel, Function sharedBytes,
                                               int blockLimit = 0);
template <class T>
cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *size, T *kernel,
                                     const cudaLaunchConfig_t *config);
template <class T>
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                                           const cudaLaunchConfig_t *config);

// The rest.
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 cudaGraphNode_t *errorNode, char *log,
                                 size_t logBytes);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphNode_t *errorNode,
                                cudaGraphExecUpdateResult *result);
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDescHalf();
cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t xsize,
                                   size_t ysize);
cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth);
cudaPos make_cudaPos(size_t x, size_t y, size_t z);
