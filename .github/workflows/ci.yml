---
name: CI
"on":
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends, which the test data depends on
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0  # the upgrade test runs the first release
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install micromamba, which fetches the tools that some tests need
        if: runner.os != 'Windows'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install make
        if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: .ci/run
