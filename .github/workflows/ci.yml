name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init # Reaps the processes that tests kill.
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git bzip2
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4 # Debian 12's is too old.
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2 # It fetches Emscripten and Python's tools.
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
