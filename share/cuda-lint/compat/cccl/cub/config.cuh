// Each header of CUB includes this one.
#include_next <cub/config.cuh>

#include "../../removed/cub.h"
