# shellcheck shell=bash disable=SC2154
# The course as a web site: see docs/book.md.

# Debian has no mdBook, so unless a recent one is installed, it comes from conda-forge.
need_mdbook() {
  command -v mdbook >/dev/null || need_packages book
  mdbook=$(command -v mdbook) && [[ $("$mdbook" --version) == *" v0.5."* ]] && return
  mdbook=$build/mdbook/bin/mdbook
  [ ! -x "$mdbook" ] || return 0
  command -v micromamba >/dev/null || refuse "the book needs mdBook 0.5, or micromamba to fetch it: see docs/book.md"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$build/mdbook" mdbook=0.5 >&2
}

# make_book [--any-times]: from the programs that are in $bin.
make_book() {
  need_mdbook
  node "$root/tools/book/record.js" "$bin" "$build/replays" "$@"
  node "$root/tools/book/bind.js" "$mdbook" "$build/replays" "$build/book"
}

test_book() {
  make_book --any-times # Other tests are keeping the machine busy.
  UNBLOCK_MDBOOK=$mdbook node --test "$root"/tools/book/tests/*.test.js
}

command_book() {
  [ $# -eq 0 ] || refuse "book takes no options"
  need_mdbook
  need_node_modules "$root/tools"
  # shellcheck disable=SC2046 # Each name is one word.
  build unblock $(node "$root/tools/book/programs.js")
  make_book
  echo "Open ${build#"$PWD"/}/book/index.html."
}
