name: scarlog
description: Check a pull request's defect entries, rules and instruction files. Check out with fetch-depth 0 first.
inputs:
  base:
    description: The revision to compare with. By default, the pull request's base branch; elsewhere the files alone are checked.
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
    - name: Install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/scarlog"
        PATH="$RUNNER_TEMP/scarlog/bin:$RUNNER_TEMP/scarlog/Scripts:$PATH"
        python -m pip install --quiet "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
      run: |
        PATH="$RUNNER_TEMP/scarlog/bin:$RUNNER_TEMP/scarlog/Scripts:$PATH"
        base=${BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
        options=(--format github)
        if [ -n "$base" ]; then options+=(--base "$base"); fi
        if [ "$STRICT" = true ]; then options+=(--strict); fi
        scarlog check "${options[@]}"
