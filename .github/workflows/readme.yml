# The README's two commands, as a newcomer would run them. The full set of checks is .ci/run.
name: README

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
