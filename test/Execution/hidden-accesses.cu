// Accesses that are no plain load or store, each in bounds and one element out.
// REQUIRES: toolkit
// RUN: %cuda-lint --checks=-*,cuda-out-of-bounds,cuda-unguarded-thread-index --launches %s -- -arch=sm_80 -DSHORT=0 \
// RUN:   | FileCheck %s --check-prefix=FITS --implicit-check-not=undecided
// RUN: %exits 1 %cuda-lint --checks=-*,cuda-out-of-bounds,cuda-unguarded-thread-index %s -- -arch=sm_80 -DSHORT=1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <assert.h>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cub/block/block_store.cuh>
#include <cuda/atomic>
#include <mma.h>

__global__ void tensorCore(float *out) {
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sum;
  nvcuda::wmma::fill_fragment(sum, 0);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes
  nvcuda::wmma::store_matrix_sync(out, sum, 16, nvcuda::wmma::mem_row_major);
}

__global__ void blockStore(float *out) {
  using Store = cub::BlockStore<float, 64, 4>;
  __shared__ Store::TempStorage scratch;
  float items[4] = {};
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes
  Store(scratch).Store(out, items);
}

__global__ void copiesAhead(const float *in) {
  __shared__ float tile[256];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} reads
  cooperative_groups::memcpy_async(cooperative_groups::this_thread_block(), tile, in, sizeof tile);
}

__global__ void atomicView(float *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning:
  cuda::atomic_ref<float, cuda::thread_scope_device>(out[threadIdx.x]).fetch_add(1);
}

__global__ void pointerResult(float *out) {
  float sine;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes
  sincosf(1, &sine, &out[threadIdx.x]);
}

__global__ void assembly(float *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes
  asm volatile("st.global.f32 [%0], %1;" ::"l"(out + threadIdx.x), "f"(1.0f));
}

__global__ void jumpsBack(float *out) {
  int i = 0;
again:
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes element 255
  out[i] = 0;
  if (++i < 256) goto again;
}

__global__ void countsDown(float *out) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes
  for (unsigned i = 200; i >= 1 - SHORT; --i) out[i] = 0;
}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} writes element 255
__global__ void child(float *out) { out[threadIdx.x] = 0; }
__global__ void parent(float *out) { child<<<1, 256>>>(out); }

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: thread 255 of block 0 fails this assertion
__global__ void asserts(int n) { assert(threadIdx.x < n); }

int main() {
  float *v;
  cudaMalloc(&v, (256 - SHORT) * sizeof(float));
  // FITS-COUNT-11: fits
  tensorCore<<<1, 32>>>(v);
  blockStore<<<1, 64>>>(v);
  copiesAhead<<<1, 64>>>(v);
  atomicView<<<1, 256>>>(v);
  pointerResult<<<1, 256>>>(v);
  assembly<<<1, 256>>>(v);
  jumpsBack<<<1, 1>>>(v);
  countsDown<<<1, 1>>>(v);
  parent<<<1, 1>>>(v);
  asserts<<<1, 256>>>(256 - SHORT);
}
