// Sizes and buffers travel through the language and its library. Each kernel
// writes the element that it is told, so a finding shows the value that arrived.
// RUN: %exits 1 %cuda-lint --cuda-path=none --checks=-*,cuda-out-of-bounds %s | FileCheck %s --implicit-check-not='{{[0-9]:[0-9]+}}: warning:'

#include <array>
#include <functional>
#include <memory>
#include <stdlib.h>
#include <string.h>
#include <vector>

#define PROBE(name) __global__ void name(char *v, int at) { v[at] = 0; }

static char *buffer(size_t bytes) {
  char *p;
  cudaMalloc(&p, bytes);
  return p;
}

struct Base {
  virtual int size() const { return 1; }
  virtual ~Base() {}
};
struct Derived : Base {
  int extra = 10;
  explicit Derived(int n) { extra += n; }
  int size() const override { return extra; }
};
PROBE(classes) // CHECK: [[@LINE]]:1: warning: {{.*}} element 15 of {{.*}} has 3 elements
void viaClasses() {
  std::unique_ptr<Base> owner = std::make_unique<Derived>(5);
  classes<<<1, 1>>>(buffer(3), owner->size());
}

PROBE(lambdas) // CHECK: [[@LINE]]:1: warning: {{.*}} element 12 of
void viaLambdas() {
  int n = 1, twice = 2;
  auto set = [&n, twice](int value) { n = value * twice; };
  set(6);
  std::function<void()> start = [=] { lambdas<<<1, 1>>>(buffer(3), n); };
  start();
}

PROBE(containers) // CHECK: [[@LINE]]:1: warning: {{.*}} element 11 of {{.*}} has 3 elements
void viaContainers() {
  std::vector<int> sizes = {2, 4};
  sizes.push_back(5);
  int total = 0;
  for (int size : sizes)
    total += size;
  std::array<char *, 2> buffers = {buffer(100), buffer(sizes.size())};
  std::swap(buffers[0], buffers[1]);
  containers<<<1, 1>>>(buffers.front(), total);
}

PROBE(jumps) // CHECK: [[@LINE]]:1: warning: {{.*}} element 7 of
void viaJumps(int mode) {
  int at = 0;
  switch (mode) {
  case 1:
    at = 100;
    goto done;
  case 2:
    at = 3;
  case 3:
    at += 4;
    break;
  }
  jumps<<<1, 1>>>(buffer(5), at);
done:;
}

PROBE(byArray) // CHECK: [[@LINE]]:1: warning: {{.*}} element 8 of
PROBE(byConfig) // CHECK: [[@LINE]]:1: warning: {{.*}} element 9 of
PROBE(cooperative) // CHECK: [[@LINE]]:1: warning: {{.*}} element 8 of
void viaLaunchFunctions() {
  char *v = buffer(3);
  int at = 8;
  void *arguments[] = {&v, &at};
  cudaLaunchKernel((void *)byArray, 1, 1, arguments, 0, 0);
  cudaLaunchCooperativeKernel((void *)cooperative, 1, 1, arguments, 0, 0);
  cudaLaunchConfig_t config = {};
  config.gridDim = config.blockDim = 1;
  cudaLaunchKernelEx(&config, byConfig, v, 9L);
}

__constant__ int chosen;
__global__ void constants(char *v) { v[chosen] = 0; } // CHECK: [[@LINE]]:38: warning: {{.*}} element 6 of
void viaConstantMemory() {
  int at = 6;
  cudaMemcpyToSymbol(chosen, &at, sizeof at);
  constants<<<1, 1>>>(buffer(3));
}

// What is not followed is quiet.
void change(int *);
PROBE(escaped)
PROBE(loaded)
PROBE(summed)
PROBE(refused)
void unknowns(int n) {
  int at = 100, fromDevice = 100, count = 100;
  change(&at);
  escaped<<<1, 1>>>(buffer(3), at);
  cudaMemcpy(&fromDevice, buffer(4), 4, cudaMemcpyDeviceToHost);
  loaded<<<1, 1>>>(buffer(3), fromDevice);
  for (int i = 0; i < 99; ++i)
    count -= 1;
  summed<<<1, 1>>>(buffer(3), count);
  if (n > 2)
    abort();
  refused<<<1, 1>>>(buffer(3), n > 2 ? 100 : 0);
}

PROBE(options) // CHECK: [[@LINE]]:1: warning: {{.*}} element 64 of {{.*}} has 64 elements
int main(int argc, char **argv) {
  int n = 64;
  for (int i = 1; i < argc; ++i)
    if (!strcmp(argv[i], "-n"))
      n = atoi(argv[++i]);
  options<<<1, 1>>>(buffer(n), n);
}

PROBE(onlyRead) // CHECK: [[@LINE]]:1: warning: {{.*}} element 10 of {{.*}} has 3 elements
void viaReadsAndCaptures() {
  int kept = 1, byReference = 0, throughPointer = 0, inArm = 0;
  [&, copy = kept] { byReference = 2 * copy; }();
  int *pointer = &throughPointer;
  *pointer = 3;
  (kept ? inArm : throughPointer) = 4;
  onlyRead<<<1, 1>>>(buffer(3), kept + byReference + throughPointer + inArm);
}
