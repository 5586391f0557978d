#!/usr/bin/env bash
# The entry of the pre-commit hook. It runs the cuda-lint on the path, or else
# one that it builds, once, inside pre-commit's clone of this repository.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

# The mark is made last, so an interrupted build is taken up again.
set_up() {
  local log=$build/set-up.log
  [[ ! -f $build/ready ]] || return 0
  # pre-commit holds a hook's output back until it ends.
  { echo "cuda-lint is not installed: building it once, see $log" >/dev/tty; } 2>/dev/null || true
  if ! CUDA_LINT_APT=no CUDA_LINT_BUILD=$build "$root/dev" run --version >"$log" 2>&1; then
    tail -n 20 "$log" | cut -c 1-300 >&2
    echo "cuda-lint is not on the path, and could not be built; the log is $log" >&2
    exit 2
  fi
  touch "$build/ready"
}

if ! program=$(type -P cuda-lint); then
  program=$build/bin/cuda-lint
  mkdir -p "$build"
  # All of a user's repositories share this clone.
  { flock 9 && set_up; } 9>"$build/lock"
fi
exec "$program" --affected "$@"
