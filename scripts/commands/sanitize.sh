# sanitize FOLDER [--mutants N] [--sample N] [--seed N] [-- FLAG...]
# Lints the .cu files in FOLDER, and mutations of them, under ASan and UBSan.

main() {
  build=${build:?}/sanitized
  configure -DCUDA_LINT_TESTS=OFF -DCMAKE_BUILD_TYPE=Sanitized \
    -DCMAKE_CXX_FLAGS_SANITIZED='-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all'
  compile cuda-lint
  exec python3 "${root:?}/scripts/mutate.py" --linter "$build/bin/cuda-lint" "$@"
}
