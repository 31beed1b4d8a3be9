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
  # Everything, drawing included. It also fails if dist/ is stale or over budget.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  # These runners are not known to have OpenGL 3.3, so they run what needs no window.
  headless:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - name: Test the codecs, the linker, the gate and the game's rules
        run: >-
          python -m pytest --numprocesses 2
          tests/compressor/mesh tests/compressor/pack tests/compressor/python
          tests/builder/link/test_link.py tests/builder/bundle/test_names.py tests/builder/cli/test_check.py
          tests/game/test_enemies.py tests/game/test_flight.py tests/game/test_lasers.py tests/game/test_world.py
      - name: Start a project, and build it
        run: |
          py13k init "$RUNNER_TEMP/comet"
          py13k build "$RUNNER_TEMP/comet" --budget 8k
      - name: Aether builds to the committed bytes here too
        run: |
          py13k build --output "$RUNNER_TEMP/aether.zip"
          cmp dist/aether.zip "$RUNNER_TEMP/aether.zip"

  # The action, used as a game's repository would use it.
  size:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - name: Aether
        uses: ./
      - name: The starter
        uses: ./
        with:
          project: examples/starter
          budget: 4k
