# guards DIR
# Deletes guards from kernels of the pinned projects in DIR, and counts the findings.

main() {
  configure
  compile cuda-lint
  PYTHONPATH=${root:?}/scripts exec python3 -m corpus.guards --linter "${build:?}/bin/cuda-lint" "$@"
}
