# bench-scaling
# Measures how time and memory grow with ten times the kernels, launches or statements.

main() {
  configure
  compile cuda-lint
  PYTHONPATH=${root:?}/scripts exec python3 -m bench.scaling --linter "${build:?}/bin/cuda-lint" "$@"
}
