// CUDA 13 no longer has this header.
#include "../../removed/thrust_async.h"
