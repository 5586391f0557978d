// CUDA 13 no longer has this header. The prelude declares what it held.
