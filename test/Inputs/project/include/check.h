#pragma once
#include <cstdlib>
#include <cuda_runtime.h>

inline void endUnless(cudaError_t status) {
  if (status != cudaSuccess)
    std::exit(1);
}

#define DEMO_TRY(call) endUnless(call)
