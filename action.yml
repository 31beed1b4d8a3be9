name: py13k size gate
description: Build a py13k game, and fail if its zip is over budget or has grown too much.

inputs:
  project:
    description: The project's folder, or one .py file.
    default: "."
  budget:
    description: The most that the zip may weigh, such as 13k. By default, the project's own budget.
    default: ""
  max-growth:
    description: The most that the zip may grow, such as 200, or 0. By default, growth is only shown.
    default: ""
  baseline:
    description: A file of saved --json output to measure growth from, in place of building `base`.
    default: ""
  base:
    description: The commit, branch or tag to build and measure growth from. By default, the pull request's base.
    default: ${{ github.event.pull_request.base.sha }}
  python-version:
    description: The Python to build with. The job's own Python stays as it is.
    default: "3.11"

outputs:
  zip:
    description: The zip's absolute path. Empty if it was over budget, and so not written.
    value: ${{ steps.gate.outputs.zip }}
  bytes:
    description: The zip's size.
    value: ${{ steps.gate.outputs.bytes }}
  growth:
    description: The bytes gained since the baseline, negative if it shrank. Empty with no baseline.
    value: ${{ steps.gate.outputs.growth }}
  passes:
    description: Whether it is within both the budget and the growth limit, as true or false.
    value: ${{ steps.gate.outputs.passes }}
  json:
    description: The path of a file with the build's --json output, which can be a later run's baseline.
    value: ${{ steps.gate.outputs.json }}
  markdown:
    description: The path of a file with the job summary's tables.
    value: ${{ steps.gate.outputs.markdown }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install py13k from this action's checkout
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        folder="$RUNNER_TEMP/py13k-$RANDOM$RANDOM"
        cd "$GITHUB_ACTION_PATH"
        "$PYTHON" -m venv "$folder"
        python="$folder/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$folder/Scripts/python.exe"; fi
        "$python" -m pip install --quiet --disable-pip-version-check --constraint constraints.txt .
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: gate
      name: Build, and check the size
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        PYTHONIOENCODING: utf-8
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_MAX_GROWTH: ${{ inputs.max-growth }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_BASE: ${{ inputs.base }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_BRANCH: ${{ github.event.pull_request.base.ref }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      # -P keeps the game's own modules off the path.
      run: |
        "$PYTHON" -P -m py13k_builder.cli.action
