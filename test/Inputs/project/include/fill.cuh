#pragma once

template <typename T> __global__ void fill(T *data, T value) {
  data[blockIdx.x * blockDim.x + threadIdx.x] = value;
}
