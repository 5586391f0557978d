namespace cub {
struct DeviceReduce {
  static cudaError_t Sum(int *);
};
} // namespace cub
