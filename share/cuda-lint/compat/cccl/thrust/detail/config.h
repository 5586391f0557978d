// Each header of Thrust includes this one.
#include_next <thrust/detail/config.h>

#include "../../../removed/thrust.h"
