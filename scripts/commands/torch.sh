# torch [oldest]
# Installs PyTorch's headers for the tests, and prints where they are.

main() {
  local packages=('libtorch=2.14=cpu*' pybind11-global python) conda prefix
  [[ ${1-} != oldest ]] || packages=('pytorch=2.0.0=cpu*py310*' 'python=3.10')
  prefix=${toolchain:?}/torch-${1:-newest}
  if [[ ! -f $prefix/packages || $(<"$prefix/packages") != "${packages[*]}" ]]; then
    conda=$(type -P micromamba || type -P mamba || type -P conda) ||
      fail "PyTorch comes from conda-forge, which needs micromamba or conda on the path"
    rm -rf "$prefix"
    "$conda" create --yes --no-deps --prefix "$prefix" \
      --override-channels --channel conda-forge "${packages[@]}" >&2
    echo "${packages[*]}" >"$prefix/packages"
  fi
  echo "$prefix"
}
