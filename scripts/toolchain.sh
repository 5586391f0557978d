# Finds or installs the tools of scripts/packages.txt. It needs only Bash and
# coreutils, as it runs before anything is installed.

toolchain=${root:?}/.toolchain

# The folder with LLVM's bin, include and lib.
llvm=${CUDA_LINT_LLVM:-/usr/lib/llvm-22}
# Where the Python is that runs lit, and so has the modules that lit sees.
export Python3_ROOT_DIR=/usr

is_present() {
  case $1 in
    llvm:*) [[ -e $llvm/${1#llvm:} ]] ;;
    header:*) [[ -e /usr/include/${1#header:} || -e /usr/local/include/${1#header:} ]] ;;
    /*) [[ -e $1 ]] ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# survey GROUP: fills missing, debian_packages (for what is missing) and
# conda_packages (for the whole group, since libraries from two sources do not
# link together).
survey() {
  local group sign debian conda
  missing=() debian_packages=() conda_packages=()
  while read -r group sign debian conda; do
    [[ $group == "$1" ]] || continue
    [[ $conda == - ]] || conda_packages+=("$conda")
    is_present "$sign" && continue
    missing+=("${sign#*:}")
    [[ " ${debian_packages[*]} " == *" $debian "* ]] || debian_packages+=("$debian")
  done <"$root/scripts/packages.txt"
}

debian_has_all() { [[ " ${debian_packages[*]} " != *" - "* ]]; }

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [[ ${CUDA_LINT_APT-} != no ]] || return 1
  command -v apt-get >/dev/null && debian_has_all || return 1
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  note "installing with apt: ${debian_packages[*]}"
  # One unreachable source fails the update, though the others may be enough.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${debian_packages[@]}" >&2
}

# The list of packages is written last, so an interrupted install starts anew.
install_with_conda() {
  local prefix=$toolchain/$1 conda
  ((${#conda_packages[@]})) || return 1
  conda=$(type -P micromamba || type -P mamba || type -P conda) || return 1
  note "installing from conda-forge into $prefix: ${conda_packages[*]}"
  rm -rf "$prefix"
  # With --quiet, micromamba would not say why it fails.
  "$conda" create --yes --prefix "$prefix" \
    --override-channels --channel conda-forge "${conda_packages[@]}" >&2 ||
    fail "${conda##*/} could not install them; its reason is above"
  echo "${conda_packages[*]}" >"$prefix/packages"
}

has_conda_group() {
  [[ -f $toolchain/$1/packages && $(<"$toolchain/$1/packages") == "${conda_packages[*]}" ]]
}

use_conda_group() {
  local prefix=$toolchain/$1
  if [[ $1 == build ]]; then
    llvm=$prefix Python3_ROOT_DIR=$prefix
    export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
  else
    # Last, so that its Python does not replace the one that the build uses.
    export PATH=$PATH:$prefix/bin
  fi
}

explain_missing() {
  note "missing: ${missing[*]}"
  if debian_has_all; then
    note "on Debian 12, install them with:"
    note "  sudo apt-get update && sudo apt-get install ${debian_packages[*]}"
  fi
  ((${#conda_packages[@]})) || exit 2
  note "with micromamba or conda on the path, ./dev needs no root, and installs from conda-forge:"
  fail "  ${conda_packages[*]}"
}

# require GROUP: makes the group's tools usable, or ends the script.
require() {
  survey "$1"
  if ! has_conda_group "$1"; then
    ((${#missing[@]})) || return 0
    if install_with_apt; then
      survey "$1"
      ((${#missing[@]})) || return 0
    fi
    install_with_conda "$1" || explain_missing
  fi
  use_conda_group "$1"
}
