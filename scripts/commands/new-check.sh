# new-check NAME
# Starts the check cuda-NAME: its source, its test and its page.

main() {
  local name word class='' template rule
  (($# == 1)) || fail "new-check takes one name, as in: ./dev new-check empty-kernel"
  name=${1#cuda-}
  # The build must be able to derive the name from the class again.
  [[ $name =~ ^[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*$ ]] ||
    fail "'$1' is not a name: use lower-case words that start with a letter, joined by '-'"
  for word in ${name//-/ }; do class+=${word^}; done
  name=cuda-$name class+=Check

  local -A files=(
    [Check.cpp]=lib/Checks/$class.cpp
    [test.cu]=test/Checks/$name.cu
    [page.md]=docs/checks/$name.md
  )
  cd "${root:?}" || exit
  for word in "${files[@]}" "test/Checks/$name"; do
    [[ ! -e $word ]] || fail "$word exists already"
  done
  printf -v rule '%*s' $((${#class} < 51 ? 51 - ${#class} : 0)) ''
  for template in Check.cpp test.cu page.md; do
    mkdir -p "$(dirname "${files[$template]}")"
    sed "s/@NAME@/$name/g; s/@CLASS@/$class/g; s/@RULE@/${rule// /-}/" \
      "scripts/new-check/$template.in" >"${files[$template]}"
    note "wrote ${files[$template]}"
  done
  ./dev docs
  note "it reports launches of a kernel named 'bad'; try: ./dev test --filter='$name|project'"
}
