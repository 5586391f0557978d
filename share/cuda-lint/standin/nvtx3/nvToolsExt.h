// The marks and ranges that profilers show.
#pragma once

#include <stdint.h>

typedef uint64_t nvtxRangeId_t;

extern "C" {
void nvtxMarkA(const char *text);
int nvtxRangePushA(const char *text);
int nvtxRangePop();
nvtxRangeId_t nvtxRangeStartA(const char *text);
void nvtxRangeEnd(nvtxRangeId_t range);
}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
