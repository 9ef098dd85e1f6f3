# A short, seeded run of each fuzzer. docs/developing.md says how to make a long one.

part_fuzz() {
  local folder seeds subject
  CXX=clang++-19 build_with fuzz fuzz
  folder=$(build_folder fuzz)
  for seeds in "$root"/tools/fuzz/seeds/*; do
    subject=${seeds##*/}
    # What it finds goes into the first folder, which starts empty so that each run is alike.
    rm -rf "$folder/found"
    mkdir "$folder/found"
    FUZZ=$subject "$folder/bin/fuzz" -seed=1 -runs=8000 -max_len=400 -timeout=60 \
      -artifact_prefix="$folder/" "$folder/found" "$seeds" >"$folder/fuzz.log" 2>&1 || {
      tail -n 60 "$folder/fuzz.log"
      return 1
    }
    echo "$subject: $(tail -n 1 "$folder/fuzz.log")"
  done
}
