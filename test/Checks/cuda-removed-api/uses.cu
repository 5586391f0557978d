// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// DEFINE: %{lint} = %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s
// RUN: %{lint} --cuda-path=none | %{check}
// RUN: %{lint} | %{check}
// RUN: %if cuda12 %{ %{lint} --cuda-path=%cuda12 | %{check} %}
// RUN: %clang-tidy --checks=-*,cuda-removed-api %s -- | %{check}

// CHECK: :[[@LINE+2]]:9: warning: 'texture' was removed in CUDA 12 [cuda-removed-api]
// CHECK: note: use a texture object from 'cudaCreateTextureObject'
typedef texture<float> Floats;
Floats Line;

__global__ void read(float *Out, cudaTextureObject_t Object) {
  // CHECK: :[[@LINE+1]]:12: warning: this form of 'tex1Dfetch' was removed in CUDA 12
  Out[0] = tex1Dfetch(Line, 3);
  // CHECK: :[[@LINE+2]]:12: warning: '__shfl_down' does not exist from sm_70 on
  // CHECK: note: use '__shfl_down_sync', with the mask
  Out[1] = __shfl_down(Out[0], 1) + __shfl_down_sync(~0u, Out[0], 1);
}

#define FINISH() (cudaThreadSynchronize(), cudaThreadSynchronize())

template <class T> void release() {
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaUnbindTexture' was removed in CUDA 12
  cudaUnbindTexture(Line);
}

struct Processor {
  void cudaThreadExit();
};

void prepare(float *Data, Processor Own) {
  release<int>();
  release<float>();
  Own.cudaThreadExit();
  // CHECK: :[[@LINE+2]]:3: warning: 'cudaThreadSynchronize' was removed in CUDA 13
  // CHECK: note: use 'cudaDeviceSynchronize'
  FINISH();
  // CHECK: :[[@LINE+2]]:3: warning: this form of 'cudaMemPrefetchAsync' was removed in CUDA 13
  // CHECK: note: name the device with a 'cudaMemLocation'
  cudaMemPrefetchAsync(Data, 64, 0);
  // CHECK: :[[@LINE+1]]:15: warning: 'cudaThreadExit' was removed in CUDA 13
  auto Exit = cudaThreadExit;
}
