# Publishes the book to GitHub Pages, and only when it is started by hand: see docs/book.md.
name: Book

on:
  workflow_dispatch:
    inputs:
      spoilers:
        description: Include the hints and solutions
        type: boolean
        default: true

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
          init-shell: none
      - if: ${{ !inputs.spoilers }}
        run: find . -name spoilers -type d -prune -exec rm -r {} +
      - run: PATH="$RUNNER_TEMP/bin:$PATH" ./workshop book
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/book

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
