# Builds the game, and fails if it is over its budget or a pull request adds more than `max-growth` to it.
name: Size

on:
  push:
    branches: [main, master]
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
      - name: Fetch py13k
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
