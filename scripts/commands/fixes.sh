# fixes DIR [--only GLOB] [--option=OPTION] [--linter FILE] [--keep DIR] [--list]
# Lints real projects before and after commits that fixed a fault, and counts the catches.

main() {
  if [[ " $* " != *' --linter'[\ =]* && " $* " != *' --list '* ]]; then
    configure
    compile cuda-lint
  fi
  PYTHONPATH=${root:?}/scripts exec python3 -m corpus.fixes --linter "${build:?}/bin/cuda-lint" "$@"
}
