# run [OPTION...] PATH...
# Builds cuda-lint if it is out of date, and runs it.

main() {
  configure
  compile cuda-lint
  exec "${build:?}/bin/cuda-lint" "$@"
}
