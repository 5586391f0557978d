# build [CMAKE_OPTION...]
# Installs what is missing, and builds everything into build/.

main() {
  configure "$@"
  compile all
}
