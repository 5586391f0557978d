// What Clang parses only with a token more or less. The analysis still sees
// through it, at the places of the source.
// RUN: %exits 1 %cuda-lint --checks=-*,cuda-out-of-bounds,cuda-launch-limits,cuda-*-pointer-* %s \
// RUN:   | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %if nvcc %{ nvcc -w -c %s -o %t.o %}

template <class T> struct Cells {
  template <int N> __device__ static void clear(T *Data) {
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}}element 8 {{.*}}[cuda-out-of-bounds]
    Data[N] = 0;
  }
  template <int N> __device__ T scaled(T X) const { return X * N; }
};
#define CLEAR_FIRST(Data) Cells<T>::clear<0>(Data)

template <class T> __global__ void kernel(T *Data, Cells<T> Some) {
  Cells<T>::clear<8>(Data);
  CLEAR_FIRST(Data);
  Data[1] = Some.scaled<2>(Data[1]);
}

template <int Width> struct Tile {
  template <int Step> __device__ int advance(int At) const { return At + Step * Width; }
};
template <int Width, int Step> __device__ int next(const Tile<Width> &Own) { return Own.advance<Step>(0); }
__global__ void tiled(int *Data) { *Data = next<2, 4>(Tile<2>()); }

#pragma unroll
__global__ void loops(int *Data) {
  if (Data > 0) {
#pragma unroll(-1)
    for (int I = 0; I < 4; ++I) {
      Data[I] = 0;
#pragma unroll
    }
  }
}

void copyTail(void *To, const void *From, size_t Bytes) {
  To += 4;
  cudaMemcpy(To + Bytes - 1, From + 2, 1, cudaMemcpyDefault);
}

#ifdef __x86_64__
static unsigned long long __rdtsc() { return 0; }
#endif

int main() {
  int *Data;
  cudaMalloc(&Data, 8 * sizeof(int));
  kernel<<<1, 1>>>(Data, Cells<int>());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}2048{{.*}}[cuda-launch-limits]
  loops<<<{1, 1}, {64, 32}>>>(Data);
  copyTail(Data, Data + 4, 4);
}
