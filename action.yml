---
name: scarlog
description: >-
  Check a pull request's defect entries, rules and instruction files.
  Check out with fetch-depth 0 first.
inputs:
  base:
    description: >-
      The revision to compare with. By default, the pull request's base branch,
      or in a merge queue the commit before this pull request. Elsewhere the
      files alone are checked.
    default: ""
  strict:
    description: Set to true to fail on warnings too.
    default: "false"
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    # Python would import the repository's files from the current folder, or by
    # the job's PYTHONPATH. On a self-hosted runner it finds libpython only by
    # LD_LIBRARY_PATH, which `update-environment: false` leaves unset.
    - name: Install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        cd "$RUNNER_TEMP"
        unset PYTHONPATH PYTHONHOME
        libraries="${PYTHON%/*}/../lib"
        export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/scarlog"
        PATH="$RUNNER_TEMP/scarlog/bin:$RUNNER_TEMP/scarlog/Scripts:$PATH"
        python -I -m pip install --quiet "${GITHUB_ACTION_PATH}[ast]"
    - name: Check
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        BASE: ${{ inputs.base }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        TITLE: ${{ github.event.pull_request.title }}
        STRICT: ${{ inputs.strict }}
      run: |
        unset PYTHONPATH PYTHONHOME
        libraries="${PYTHON%/*}/../lib"
        export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        PATH="$RUNNER_TEMP/scarlog/bin:$RUNNER_TEMP/scarlog/Scripts:$PATH"
        base=${BASE:-${QUEUE_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}}
        options=(--format github)
        if [ -n "$base" ]; then options+=(--base "$base" --title "$TITLE"); fi
        if [ "$STRICT" = true ]; then options+=(--strict); fi
        scarlog check "${options[@]}"
