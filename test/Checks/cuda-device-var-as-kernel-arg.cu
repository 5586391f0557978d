// RUN: %exits 1 %cuda-lint --cuda-path=none --checks='-*,cuda-device-var-*' %s -- -rdc=true | FileCheck %s --implicit-check-not=warning:
// RUN: %clang-tidy --checks='-*,cuda-device-var-*' %s -- | FileCheck %s --implicit-check-not=warning:

struct Totals { int hits, misses; };
struct Job { const float *table; int count; };
struct Twice { __device__ int operator()(int x) const { return 2 * x; } };

__device__ int size = 7;
__device__ int depth;
__device__ float table[8];
__constant__ float rows[4][8];
__device__ Totals totals;
__managed__ int shared_count;
__constant__ const int fixed = 3;
__device__ Twice twice;

__global__ void byValue(int) {}
__global__ void byAddress(const void *) {}
__global__ void both(const float *, int) {}
__global__ void byJob(Job) {}
__global__ void byFunctor(Twice) {}

void direct() {
  // CHECK: :[[@LINE+3]]:3: warning: kernel 'byValue' is passed the host's shadow of 'size', not the device's variable [cuda-device-var-as-kernel-arg]
  // CHECK: note: 'size' is declared __device__ here
  // CHECK: note: name the variable in the kernel, or pass the value from 'cudaMemcpyFromSymbol'
  byValue<<<1, 1>>>(size * 2);
  // CHECK: :[[@LINE+3]]:3: warning: kernel 'byAddress' {{.*}} of 'rows',
  // CHECK: note: 'rows' is declared __constant__ here
  // CHECK: note: {{.*}} the address from 'cudaGetSymbolAddress'
  byAddress<<<1, 1>>>(rows[1] + 2);
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} of 'totals',
  byAddress<<<1, 1>>>(&totals.misses);
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} of 'table' and 'size', not the device's variables
  both<<<1, 1>>>(table, size);
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}} of 'fixed',
  byAddress<<<1, 1>>>(&fixed);
  if (false)
    // CHECK: :[[@LINE+1]]:5: warning: {{.*}} of 'table',
    byAddress<<<1, 1>>>(table);
}

template <typename Kernel, typename... Arguments>
void launch(Kernel kernel, Arguments... arguments) {
  kernel<<<1, 1>>>(arguments...);
}

void indirect() {
  Job job{table, 8};
  // CHECK: :[[@LINE+1]]:3: warning: kernel 'byJob' {{.*}} of 'table',
  byJob<<<1, 1>>>(job);
  // CHECK: :[[@LINE+2]]:3: warning: kernel 'byAddress' {{.*}} of 'rows',
  // CHECK: note: the kernel is launched here
  launch(byAddress, &rows[0][0]);
  const int copy = size;
  // CHECK: :[[@LINE+1]]:3: warning: kernel 'byValue' {{.*}} of 'size',
  byValue<<<1, 1>>>(copy + 1);
  void *arguments[] = {&depth};
  // CHECK: :[[@LINE+1]]:3: warning: kernel 'byValue' {{.*}} of 'depth',
  cudaLaunchKernel((void *)byValue, 1, 1, arguments, 0, 0);
}

void correct() {
  float *address;
  cudaGetSymbolAddress((void **)&address, table);
  both<<<1, 1>>>(address, sizeof table / sizeof table[0]);
  int value;
  cudaMemcpyFromSymbol(&value, size, sizeof size);
  byValue<<<1, 1>>>(value);
  byValue<<<1, 1>>>(shared_count);
  byAddress<<<1, 1>>>(&shared_count);
  byValue<<<1, 1>>>(fixed);
  byFunctor<<<1, 1>>>(twice);
}

__global__ void parent() { both<<<1, 1>>>(table, size); }
