# Configures and builds with CMake. All output goes to standard error, which
# leaves standard output to the program that is run next.

build=${CUDA_LINT_BUILD:-${root:?}/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# configure [CMAKE_OPTION...]: a configured folder keeps its settings.
configure() {
  local options=("$@")
  require build
  if [[ ! -f $build/CMakeCache.txt ]]; then
    options=(-G Ninja
      -DCMAKE_C_COMPILER="${llvm:?}/bin/clang" -DCMAKE_CXX_COMPILER="$llvm/bin/clang++"
      -DCMAKE_{EXE,MODULE}_LINKER_FLAGS=-fuse-ld=lld -DLLVM_ROOT="$llvm" "$@")
  elif (($# == 0)) && [[ -f $build/cmake_install.cmake ]]; then
    return
  fi
  cmake -S "$root" -B "$build" "${options[@]}" >&2 || fail "CMake could not configure $build"
}

# compile [TARGET...]
compile() {
  cmake --build "$build" --parallel "$jobs" --target "${@:-all}" >&2 || fail "the build failed"
}
