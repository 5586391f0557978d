// A build of PyTorch for the CPU lacks this old name of the header.
#include <ATen/cuda/Atomic.cuh>
