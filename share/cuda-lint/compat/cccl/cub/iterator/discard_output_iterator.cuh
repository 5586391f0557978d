// CUDA 13 no longer has this header.
#include <cub/config.cuh>

#include "../../../removed/cub_iterators.h"
