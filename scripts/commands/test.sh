# test [LIT_OPTION...]
# Builds, and runs the tests. With --filter=REGEX, only the lit tests that match.

main() {
  local results=${build:?}/test-results status=0
  configure
  compile all
  rm -rf "$results"
  mkdir -p "$results/unit"
  if [[ " $*" != *" --filter="* ]]; then
    GTEST_OUTPUT=json:$results/unit/ cmake --build "$build" --target check-unit || status=1
  fi
  "${llvm:?}/bin/lit" -sv --output "$results/lit.json" "$@" "$build/test" || status=1
  python3 "${root:?}/scripts/count_tests.py" "$results" "$status" | tee "$results/count"
  return "$status"
}
