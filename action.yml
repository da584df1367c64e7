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
    - name: Install mom
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/mom"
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
        "$RUNNER_TEMP/mom/bin/mom" lint "${arguments[@]}"
