# The README's two commands, as a newcomer would run them, and the parts of .ci/run, side by side.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  race-and-test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15] # The second is Apple silicon.
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # GitHub sets CI, so these install what is missing without asking.
      - run: ./workshop race
      - run: ./workshop test

  part:
    strategy:
      fail-fast: false
      matrix:
        part: [style, debian, browser, newest, libcxx, tsan, fuzz, apple, tidy]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: debian:12
      options: --init --privileged # Or else io_uring, the debuggers and bubblewrap are refused.
    steps:
      # Debian 12's sanitizers cannot start with 32 bits of address randomisation.
      - run: echo 28 >/proc/sys/vm/mmap_rnd_bits
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$PWD"
      - run: ./workshop test --all ${{ matrix.part }}
