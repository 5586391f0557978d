# docs
# Writes the README's table of checks from the pages in docs/checks.

main() {
  python3 "${root:?}/scripts/check_table.py" "$root" || fail "the table was not written"
}
