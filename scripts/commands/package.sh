# package [deb] [conda]
# Makes a Debian package and a conda package, or the one that is named, in dist/.

dist=${root:?}/dist

make_deb() {
  configure
  ! has_conda_group build ||
    fail "a .deb needs Debian's LLVM, and this checkout builds with conda-forge's in ${toolchain:?}"
  require deb
  compile all
  cpack --config "${build:?}/CPackConfig.cmake" -B "$dist" >&2 || fail "CPack failed"
  rm -rf "$dist/_CPack_Packages"
}

# The package must link conda-forge's libraries. Where the usual build does not,
# it gets a toolchain and a build of its own.
make_conda() {
  local options=()
  require conda
  survey build
  if ! has_conda_group build; then
    toolchain=$toolchain/for-conda build=$build-conda options=(-DCUDA_LINT_TESTS=OFF)
    has_conda_group build || install_with_conda build ||
      fail "the conda package needs micromamba, mamba or conda, and conda-forge"
  fi
  configure "${options[@]}"
  compile all
  python3 "$root/packaging/conda_package.py" "$build" "$toolchain/build" "$dist" ||
    fail "the conda package could not be made"
}

main() {
  local kind
  (($#)) || set -- deb conda
  for kind; do
    [[ $kind == deb || $kind == conda ]] || fail "unknown package '$kind'; there are deb and conda"
  done
  for kind; do
    ("make_$kind")
  done
}
