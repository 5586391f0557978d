// DEFINE: %{lint} = %cuda-lint --cuda-path=none --checks='-*,cuda-host-pointer-on-device'
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %{lint} %s | %{expect}
// RUN: %clang-tidy --checks='-*,cuda-host-pointer-on-device' %s -- | %{expect}
// RUN: %exits 1 %{lint} --strict %s | %{expect} --check-prefixes=CHECK,STRICT
// RUN: %exits 1 %{lint} %s --config='{CheckOptions: {cuda-host-pointer-on-device.PageableAccess: true}}' \
// RUN:   | %{expect} --check-prefix=SHARING
// SHARING: warning: {{.*}} is null
// SHARING: warning: {{.*}} was never set

#include <stdlib.h>

__global__ void fill(int *out) { out[threadIdx.x] = 1; }

void direct() {
  int *heap = (int *)malloc(128);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' writes 'heap', which is host memory
  fill<<<1, 32>>>(heap);
  // CHECK: note: the kernel writes it here
  // CHECK: note: 128 bytes allocated here
  // CHECK: note: pass a copy in memory from 'cudaMalloc'
  int stack[32];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' writes 'stack', which is on the host's stack
  fill<<<1, 32>>>(stack);
}

struct List { int *items; };
__global__ void fillList(const List *list) { list->items[threadIdx.x] = 1; }

void inCopiedStruct() {
  int *items = new int[32];
  List list{items}, *copy;
  cudaMalloc(&copy, sizeof list);
  cudaMemcpy(copy, &list, sizeof list, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fillList' writes 'items', which is host memory
  fillList<<<1, 32>>>(copy);
  // CHECK: note: the pointer is stored in memory that the kernel reads
}

__global__ void fillByReference(List &list) { list.items[threadIdx.x] = 1; }

void byReference(int *device) {
  List list{device};
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fillByReference' reads 'list', which is on the host's stack
  fillByReference<<<1, 32>>>(list);
  // CHECK: note: take 'list' by value
}

template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Owner {
  int *items;
  void byPointer() {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'each' reads 'owner', which is on the host's stack
    each<<<1, 32>>>([this] __device__(int i) { items[i] = 1; });
    // CHECK: note: capture device pointers by value
  }
  void byValue() { each<<<1, 32>>>([*this] __device__(int i) { items[i] = 1; }); }
};

void capturedThis(int *device) {
  Owner owner{device};
  owner.byPointer();
  owner.byValue();
}

__global__ void gather(const int *wanted, const int *from, int *to) {
  if (wanted[threadIdx.x])
    to[threadIdx.x] = from[threadIdx.x];
}

void behindData(int *wanted, int *to) {
  int from[32] = {};
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'gather' reads 'from'
  gather<<<1, 32>>>(wanted, from, to);
  // The data may rule an optional buffer out.
  // STRICT: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'gather' reads through a pointer that is null
  gather<<<1, 32>>>(wanted, nullptr, to);
}

static void reserve(int *p) { cudaMalloc(&p, 128); }

void nothing() {
  int *null = nullptr, *unset;
  reserve(null);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' writes through a pointer that is null
  fill<<<1, 32>>>(null);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: kernel 'fill' writes through a pointer that was never set
  fill<<<1, 32>>>(unset);
}

__global__ void optional(int *out, const int *bias, bool biased) {
  if (bias && biased)
    out[threadIdx.x] = bias[threadIdx.x];
}

void quiet(int *device, bool wanted) {
  int *pinned, *managed, *registered = (int *)malloc(128), unused[32], *maybe = nullptr;
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);
  cudaHostRegister(registered, 128, 0);
  fill<<<1, 32>>>(pinned);
  fill<<<1, 32>>>(managed);
  fill<<<1, 32>>>(registered);
  optional<<<1, 32>>>(device, nullptr, true);
  optional<<<1, 32>>>(device, unused, false);
  if (wanted)
    cudaMalloc(&maybe, 128);
  fill<<<1, 32>>>(maybe);
}
