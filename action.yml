name: mom
description: Find hypothetical, leading, opinion and pricing questions in interview scripts.
inputs:
  paths:
    description: Files or folders, one a line.
    default: .
  format:
    description: github, sarif, markdown, json or text.
    default: github
  output:
    description: A file for the report. Without one, it goes to the log.
    default: ""
  fail-on:
    description: warning, error or never. Without it, the configuration decides.
    default: ""
runs:
  using: composite
  steps:
    # The runner's own python3 may be too old. This leaves it on the path for the steps that follow.
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    - name: Install mom
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/mom"
        "$RUNNER_TEMP/mom/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Lint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
      run: |
        arguments=(--format "$INPUT_FORMAT")
        if [ -n "$INPUT_OUTPUT" ]; then arguments+=(--output "$INPUT_OUTPUT"); fi
        if [ -n "$INPUT_FAIL_ON" ]; then arguments+=(--fail-on "$INPUT_FAIL_ON"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$INPUT_PATHS"
        if [ "${arguments[*]: -1}" = "--" ]; then arguments+=(.); fi
        "$RUNNER_TEMP/mom/bin/mom" lint "${arguments[@]}"
