// Each call has a form that nvcc 13 refuses, and for which there is no fix.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s | %{check}
// RUN: %if nvcc %{ not nvcc --cuda %s -o %t 2>&1 | FileCheck %s --check-prefix=NVCC %}
// REQUIRES: cuda-13-libraries

#include <cuda.h>

void runtime(float **To, float **From, size_t *Sizes, size_t Failed,
             cudaMemcpyAttributes How, cudaMemcpy3DBatchOp *Copies) {
  // NVCC: signatures.cu([[@LINE+3]]): error
  // CHECK: :[[@LINE+2]]:3: warning: this form of 'cudaMemcpyBatchAsync' was removed in CUDA 13
  // CHECK: note: leave out the argument for 'failIdx'
  cudaMemcpyBatchAsync(To, From, Sizes, 1, &How, Sizes, 1, &Failed, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cudaMemcpyBatchAsync' was removed in CUDA 13
  cudaMemcpyBatchAsync(To, From, Sizes, 1, How, &Failed, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cudaMemcpy3DBatchAsync' was removed in CUDA 13
  cudaMemcpy3DBatchAsync(1, Copies, &Failed, 0, 0);
}

void driver(CUdeviceptr *Data, size_t *Sizes, size_t Failed, CUgraphExec Run,
            CUgraph Graph, CUgraphNode Node, CUgraphExecUpdateResult Result) {
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cuMemAdvise' was removed in CUDA 13
  cuMemAdvise(*Data, 4, CU_MEM_ADVISE_SET_READ_MOSTLY, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cuMemPrefetchAsync' was removed in CUDA 13
  cuMemPrefetchAsync(*Data, 4, CU_DEVICE_CPU, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cuMemcpyBatchAsync' was removed in CUDA 13
  cuMemcpyBatchAsync(Data, Data, Sizes, 1, nullptr, Sizes, 1, &Failed, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cuMemcpy3DBatchAsync' was removed in CUDA 13
  cuMemcpy3DBatchAsync(1, nullptr, &Failed, 0, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cuGraphInstantiate' was removed in CUDA 12
  cuGraphInstantiate(&Run, Graph, nullptr, nullptr, 0);
  // NVCC: signatures.cu([[@LINE+2]]): error
  // CHECK: :[[@LINE+1]]:3: warning: this form of 'cuGraphExecUpdate' was removed in CUDA 12
  cuGraphExecUpdate(Run, Graph, &Node, &Result);
}
