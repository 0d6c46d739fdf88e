# Written by `scarlog init`, and removed by `scarlog uninstall`. You may edit it.
name: scarlog
on:
  pull_request:
permissions:
  contents: read
jobs:
  scarlog:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: pip install 'git+https://example.com/team/scarlog.git@v1'
      - name: Check
        env:
          BASE: ${{ github.base_ref }}
        run: scarlog check --base "origin/$BASE" --format github
