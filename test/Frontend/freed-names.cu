// New code may use the names that CUDA has given up.
// RUN: %cuda-lint %s

unsigned texture;
struct surface {};
