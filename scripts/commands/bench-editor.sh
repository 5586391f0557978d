# bench-editor [--edits=N]
# Times cuda-clangd from an edit of a 500-line file to its diagnostics.

main() {
  configure
  compile cuda-lint cuda-clangd
  PYTHONPATH=${root:?}/scripts exec python3 -m editor.benchmark --programs "${build:?}/bin" "$@"
}
