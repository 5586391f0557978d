// A build of PyTorch for the CPU lacks this header. What it defines matters
// only to the linker.
