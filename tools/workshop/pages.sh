# What in the pages is made from the code: snippets, outputs, timelines and slides.

command_refresh() {
  need_packages pages
  if [ "${1:-}" = --run ]; then build all; else build check_pages; fi
  cd "$root" && exec "$bin/check_pages" --refresh "$@"
}

command_figures() {
  [ $# -eq 0 ] || refuse "figures takes no options"
  need_node
  build steps
  node "$root/tools/figures/draw.js" "$bin" "$root/docs/figures"
  echo "Redrew docs/figures/timeline_*.svg." >&2
}

# render_slides FILE [MARP OPTION...]
render_slides() {
  local folder=$root/docs/slides out=$root/build/slides
  need_node_modules "$folder"
  mkdir -p "$out/deck" "$out/figures"
  cp "$root"/docs/figures/*.svg "$out/figures"
  cp "$folder"/node_modules/@fontsource/m-plus-code-latin/files/*-latin-400-normal.woff2 "$out/deck/code.woff2"
  # Marp would take the comments that are meant for the pages' checker for speaker's notes.
  grep -vE '^<!-- [a-z][a-z ]*: ' "$folder/slides.md" >"$out/deck/slides.md"
  "$folder/node_modules/.bin/marp" --no-config --no-stdin "$out/deck/slides.md" -o "$@"
}

command_slides() {
  local out=$root/build/slides
  case $#:${1:-} in
    0:)
      render_slides "$out/deck/index.html"
      echo "Open ${out#"$PWD"/}/deck/index.html. In it, P shows the speaker's notes."
      ;;
    1:--pdf)
      # A browser prints it, and has to read the figures and the font.
      render_slides "$out/slides.pdf" --pdf --allow-local-files
      echo "Open ${out#"$PWD"/}/slides.pdf."
      ;;
    *) refuse "slides takes only --pdf" ;;
  esac
}
