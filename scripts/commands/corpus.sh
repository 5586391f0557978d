# corpus DIR [OPTION...]
# Lints the pinned projects in DIR, and holds the findings against the verdicts.

main() {
  configure
  compile cuda-lint
  PYTHONPATH=${root:?}/scripts exec python3 -m corpus --linter "${build:?}/bin/cuda-lint" "$@"
}
