# bench-project [--files N N] [-j N]
# Measures how time and memory grow from a project of 200 files to one of 2,000.

main() {
  configure
  compile cuda-lint
  PYTHONPATH=${root:?}/scripts exec python3 -m bench.project --linter "${build:?}/bin/cuda-lint" "$@"
}
