// CUDA 13 no longer has this header.
#include <thrust/detail/config.h>
