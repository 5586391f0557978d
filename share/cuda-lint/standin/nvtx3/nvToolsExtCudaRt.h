// The names that profilers show for streams and events.
#pragma once

#include "../driver_types.h"
#include "nvToolsExt.h"

extern "C" {
void nvtxNameCudaStreamA(cudaStream_t stream, const char *name);
void nvtxNameCudaEventA(cudaEvent_t event, const char *name);
}
