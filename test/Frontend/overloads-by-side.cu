// Code for Clang may have one function for each side, and any program may have
// its own of the C library's on the device.
// RUN: %cuda-lint --checks=-*,cuda-launch-limits %s

__device__ char side() { return 0; }
long side() { return 0; }

__host__ long declared();
__device__ char declared();

struct Both {
  __device__ char side();
  long side();
};
__device__ char Both::side() { return 0; }
long Both::side() { return 0; }

__device__ size_t strlen(const char *) { return 0; }
__device__ unsigned htonl(unsigned X) { return X; }
#include <arpa/inet.h>

__device__ void onDevice() {
  static_assert(sizeof(side()) + sizeof(declared()) + sizeof(Both().side()) == 3);
}
void onHost() {
  static_assert(sizeof(side()) + sizeof(declared()) + sizeof(Both().side()) ==
                3 * sizeof(long));
}
