# bench [--programs DIR] [--corpus DIR] [--sample N] [OPTION...]
# Measures time and memory beside Clang, clang-tidy and nvcc.

main() {
  configure
  compile cuda-lint cuda-lint-plugin
  PYTHONPATH=${root:?}/scripts exec python3 -m bench \
    --linter "${build:?}/bin/cuda-lint" --llvm "${llvm:?}" "$@"
}
