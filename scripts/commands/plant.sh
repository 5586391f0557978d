# plant TABLE [--count N] [--seed N] [--project GLOB] [--cuda-only] [--list]
# Plants faults in copies of real projects, one at a time, and counts the findings.

main() {
  configure
  compile cuda-lint
  PYTHONPATH=${root:?}/scripts exec python3 -m corpus.plant --linter "${build:?}/bin/cuda-lint" "$@"
}
