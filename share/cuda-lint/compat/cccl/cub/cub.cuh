// All of CUB included its iterators.
#include_next <cub/cub.cuh>

#include "../../removed/cub_iterators.h"
