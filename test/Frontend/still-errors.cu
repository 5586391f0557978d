// The errors that look most like those that we let pass, and that nvcc gives.
// RUN: %exits 2 %cuda-lint --checks=-*,cuda-launch-limits %s \
// RUN:   | FileCheck %s --implicit-check-not=error:

int OnHost;
int onHost();

// CHECK: :[[@LINE+1]]:{{.*}} error: reference to __host__ function 'onHost'
__device__ int callsHost() { return onHost(); }

// CHECK: :[[@LINE+1]]:{{.*}} error: reference to __host__ variable 'OnHost'
__global__ void readsHost(int *Out) { *Out = OnHost; }

template <class T> struct Table {
  // CHECK: :[[@LINE+1]]:{{.*}} error: no member named 'Missing'
  int used() { return this->Missing; }
  // CHECK: :[[@LINE+1]]:{{.*}} error: use of undeclared identifier 'Unknown'
  int unused() { return Unknown; }
};
int Used = Table<int>().used();

// CHECK: :[[@LINE+1]]:{{.*}} error: no matching function for call to 'atomicExch'
__global__ void narrow(char2 *Pair) { atomicExch(Pair, Pair[1]); }
