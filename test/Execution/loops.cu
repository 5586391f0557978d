// A turn is reached only if every earlier turn went on.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds %s | FileCheck %s --implicit-check-not=warning:

__device__ char v[100];

__global__ void right() {
  for (int i = 0; i != 100; ++i) v[i] = 0;
  for (int i = 99; i >= 0; --i) v[i] = 0;
  for (unsigned i = 100; i-- > 0;) v[i] = 0;
  for (char *p = v; p < v + 100; ++p) *p = 0;
  for (int i = 0;; ++i) {
    v[i] = 0;
    if (i == 99) break;
  }
  for (int i = 0; i < 1000; ++i) {
    if (v[i]) break;
  }
  for (int i = 0, j = 0; i < 200; ++i)
    if (i % 2) v[j++] = 0;
  int k = 0;
  do v[k] = 0; while (++k < 100);
  for (int s = 64; s > 0; s >>= 1) v[s] = 0;
}

__global__ void upTo() { for (int i = 0; i <= 100; ++i) v[i] = 0; }
// CHECK: [[@LINE-1]]:{{.*}} element 100 of
__global__ void downTo() { for (int i = 99; i >= -1; --i) v[i] = 0; }
// CHECK: [[@LINE-1]]:{{.*}} element -1 of
__global__ void secondVariable() { char *p = v; for (int i = 0; i < 51; ++i) { *p = 0; p += 2; } }
// CHECK: [[@LINE-1]]:{{.*}} element 100 of
__global__ void testsLast() { int k = 0; do v[k] = 0; while (k++ < 100); }
// CHECK: [[@LINE-1]]:{{.*}} element 100 of
__global__ void doubles() { for (int s = 1; s <= 128; s *= 2) v[s] = 0; }
// CHECK: [[@LINE-1]]:{{.*}} element 128 of
