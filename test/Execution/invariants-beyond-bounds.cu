// The steps may run out while the functions of a file are tried for what they set up.
// RUN: %cuda-lint --cuda-path=none --checks='-*,cuda-out-of-bounds' --launches %s | FileCheck %s

static float *cells;
static int total;

template <int Depth> void count(int by) {
  cudaMalloc(&cells, 64);
  total += by;
  if constexpr (Depth > 0) {
    count<Depth - 1>(by);
    count<Depth - 1>(by + 1);
    count<Depth - 1>(by + 2);
    count<Depth - 1>(by + 3);
  }
}

#define TWO(Name)                         \
  void Name##A(int by) { count<12>(by); } \
  int Name##B(int by) {                   \
    count<12>(by);                        \
    return total;                         \
  }
TWO(a) TWO(b) TWO(c) TWO(d) TWO(e) TWO(f) TWO(g) TWO(h)

__global__ void wipe(float *v) { v[threadIdx.x] = 0; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}} wipe {{.*}} undecided
void wipeAll() { wipe<<<1, 16>>>(cells); }
