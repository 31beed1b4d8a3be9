# Builds the game, and fails if it is over its budget or a pull request adds more than `max-growth` to it.
# On a tag, it also makes the release, with a program for each of Linux, Windows and macOS.
name: Size

on:
  push:
    branches: [main, master]
    tags: ["**"]
  pull_request:

permissions:
  contents: read

env:
  # FILL IN: the https address of py13k's git repository, and the commit or tag to use.
  PY13K_URL: ""
  PY13K_REF: ""

jobs:
  size:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5

      # The folder is hidden, so it never travels with a game's data files.
      - &fetch
        name: Fetch py13k
        shell: bash
        run: |
          if [ -z "$PY13K_URL" ] || [ -z "$PY13K_REF" ]; then
            echo "::error::Fill in PY13K_URL and PY13K_REF in .github/workflows/size.yml, to say where py13k comes from."
            exit 1
          fi
          git init --quiet .py13k-action
          git -C .py13k-action fetch --quiet --depth 1 -- "$PY13K_URL" "$PY13K_REF"
          git -C .py13k-action checkout --quiet FETCH_HEAD

      - id: size
        uses: ./.py13k-action
        with:
          max-growth: 1k

      - uses: actions/upload-artifact@v4
        with:
          name: game
          path: ${{ steps.size.outputs.zip }}

  # Verifies the game and films it. Add `--replay FILE` for pictures of a play of your own.
  release:
    if: github.ref_type == 'tag'
    needs: size
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - *fetch

      - &python
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      # If the game uses libraries other than pygame, moderngl and numpy, list them in requirements.txt.
      - &install
        name: Install py13k, and the game's libraries
        shell: bash
        run: |
          python -P -m pip install --quiet --constraint .py13k-action/constraints.txt "./.py13k-action[standalone]"
          if [ -f requirements.txt ]; then python -P -m pip install --quiet --requirement requirements.txt; fi

      - &opengl
        name: Install an OpenGL that needs no GPU
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libegl1 libgl1 libgl1-mesa-dri libxi6

      - run: py13k release

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          include-hidden-files: true

  # Windows' and macOS's runners may have no OpenGL 3.3, so these take the verified zip's pictures and play nothing.
  standalone:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        # A program for Linux needs a system at least as new as the one that made it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - *fetch
      - *python
      - *install
      - *opengl

      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist/release

      - run: py13k release --standalone --reuse

      - uses: actions/upload-artifact@v4
        with:
          name: standalone-${{ runner.os }}
          path: |
            dist/release/*-linux-*.tar.gz
            dist/release/*-windows-*.zip
            dist/release/*-macos-*.zip
