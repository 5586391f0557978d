// Code that suits every toolkit and GPU is quiet, whichever it is parsed for.
// RUN: %cuda-lint --checks=-*,cuda-removed-api %s
// RUN: %if cuda12 %{ %cuda-lint --checks=-*,cuda-removed-api --cuda-path=%cuda12 %s %}
// RUN: %clang-tidy --checks=-*,cuda-removed-api %s -- | count 0
// REQUIRES: toolkit

#if __CUDA_ARCH__ >= 700
#define BALLOT(Vote) __ballot_sync(~0u, Vote)
#else
#define BALLOT(Vote) __ballot(Vote)
#endif

__global__ void read(float *Out, cudaTextureObject_t Object) {
  *Out = tex1Dfetch<float>(Object, BALLOT(1));
}

void prefetch(float *Data, cudaStream_t Stream) {
  cudaStreamCaptureStatus Status;
  cudaStreamGetCaptureInfo(Stream, &Status);
#if CUDART_VERSION >= 13000
  cudaMemPrefetchAsync(Data, 64, {cudaMemLocationTypeDevice, 0}, 0);
#else
  cudaMemPrefetchAsync(Data, 64, 0);
#endif
}
