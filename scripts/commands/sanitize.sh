# sanitize FOLDER [--mutants N] [--sample N] [--seed N] [-- FLAG...]
# Lints the .cu files in FOLDER, and mutations of them, under ASan and UBSan.

main() {
  require sanitize
  build=${build:?}/sanitized
  configure -DCUDA_LINT_TESTS=OFF -DCUDA_LINT_SANITIZE=ON
  compile cuda-lint
  exec python3 "${root:?}/scripts/mutate.py" --linter "$build/bin/cuda-lint" "$@"
}
