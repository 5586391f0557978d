// The driver API, cuFFT, and the runtime's constants and numbered names.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// DEFINE: %{lint} = %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s
// RUN: %{lint} --cuda-path=none | %{check}
// RUN: %if cuda-13-libraries %{ %{lint} | %{check} %}
// RUN: %if cuda-13-libraries %{ %{lint} -- -DCUDA_API_PER_THREAD_DEFAULT_STREAM | %{check} %}
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 | %{check} %}
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 -- -DCUDA_API_PER_THREAD_DEFAULT_STREAM | %{check} %}

#include <cuda.h>
#include <cufft.h>

#define CHECKED(Call) if (Call) return

void start(CUcontext Context, cudaDeviceProp Device, cudaStream_t Stream,
           cudaStreamCaptureStatus Status, int Value, size_t Count) {
  // CHECK: :[[@LINE+2]]:11: warning: this form of 'cuCtxCreate' was removed in CUDA 13
  // CHECK: note: pass the address of a zeroed 'CUctxCreateParams' as argument 2
  CHECKED(cuCtxCreate(&Context, 0, 0));
  // CHECK: :[[@LINE+1]]:3: warning: 'cuCtxCreate_v2' was removed in CUDA 13
  cuCtxCreate_v2(&Context, 0, 0);

  CHECKED(cudaGetDeviceProperties(&Device, 0));
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaGetDeviceProperties_v2' was removed in CUDA 13
  cudaGetDeviceProperties_v2(&Device, 0);
  // CHECK: :[[@LINE+1]]:34: warning: 'cudaDevAttrCooperativeMultiDeviceLaunch' was removed in CUDA 13
  cudaDeviceGetAttribute(&Value, cudaDevAttrCooperativeMultiDeviceLaunch, 0);
  // CHECK: :[[@LINE+1]]:11: warning: 'cudaCooperativeLaunchMultiDeviceNoPreSync' was removed in CUDA 13
  Value = cudaCooperativeLaunchMultiDeviceNoPreSync;

  cudaStreamGetCaptureInfo(Stream, &Status, 0, 0, 0, nullptr);
  // CHECK: :[[@LINE+2]]:3: warning: this form of 'cudaStreamGetCaptureInfo' was removed in CUDA 13
  // CHECK: note: pass a 'cudaGraphEdgeData' pointer, which may be null, as argument 6
  cudaStreamGetCaptureInfo(Stream, &Status, 0, 0, 0, &Count);
}

const char *describe(cufftResult Result) {
  switch (Result) {
  // CHECK: :[[@LINE+1]]:8: warning: 'CUFFT_PARSE_ERROR' was removed in CUDA 13
  case CUFFT_PARSE_ERROR:
    return "parse";
#if CUDART_VERSION < 13000
  case CUFFT_LICENSE_ERROR:
    return "licence";
#endif
#ifdef CUFFT_INCOMPLETE_PARAMETER_LIST
  case CUFFT_INCOMPLETE_PARAMETER_LIST:
#endif
  default:
    return "other";
  }
}
