// Clang's CUDA wrapper includes this header of cuRAND, which a small toolkit
// lacks. The wrapper uses nothing from it.
