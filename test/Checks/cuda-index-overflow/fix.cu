// RUN: grep -v '^ *//' %s > %t.cu
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow %t.cu > /dev/null
// RUN: %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow --fix %t.cu > /dev/null || true
// RUN: FileCheck %s < %t.cu
// RUN: %if nvcc %{ nvcc -cuda %t.cu -o %t.ii %}
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-index-overflow %t.cu | FileCheck %s --check-prefix=LEFT --implicit-check-not=warning:

__global__ void copy(const char *in, char *out, int span) {
  const int row = threadIdx.x;
  // CHECK: out[static_cast<long long>(row) * span] = in[static_cast<long long>(row) * span + 1];
  out[row * span] = in[row * span + 1];
}

#define AT(row, span) ((row) * (span))
__global__ void unsure(char *out, int span) {
  const int row = threadIdx.x;
  // CHECK: const int at = row * span;
  // LEFT: warning: 'row * span' reaches
  const int at = row * span;
  out[at] = 0;
  // CHECK: out[AT(row + 1, span)] = 0;
  // LEFT: warning: {{.*}} reaches
  out[AT(row + 1, span)] = 0;
}

int main() {
  int span = 10000000, rows = 300;
  char *in, *out;
  // CHECK: const size_t bytes = static_cast<long long>(rows) * span * sizeof(char);
  const size_t bytes = rows * span * sizeof(char);
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemset(in, 0, bytes);
  copy<<<1, 256>>>(in, out, span);
  unsure<<<1, 256>>>(out, span);
}
