# install [PREFIX]
# Builds, and installs into PREFIX (default: ~/.local).

main() {
  (($# <= 1)) || fail "install takes one folder"
  configure
  compile all
  cmake --install "${build:?}" --prefix "${1:-$HOME/.local}" >&2 || fail "the installation failed"
}
