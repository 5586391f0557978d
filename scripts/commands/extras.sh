# extras
# Installs what a few tests need and are skipped without, such as a browser.

main() {
  require extras
  require deb
  require conda
}
