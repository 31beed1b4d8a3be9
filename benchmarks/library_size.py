"""How small other people's libraries pack, each in a project with a small program that uses it.

    python -m benchmarks.library_size [--surveyed] [--peer FOLDER]

Sizes are of whole zips, as `build` writes them. The baseline is that of `code_size`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.code_size import baseline_text, line
from benchmarks.corpus import CHECKOUT
from benchmarks.library_corpus import HELD_OUT, SURVEYED, Library
from py13k_builder.bundle.archive import write_zip
from py13k_builder.project.project import open_project
from py13k_builder.scan.sources import scan
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.pack.deflate import deflate


def python(*words: str | Path, cwd: Path, **environment: str) -> bytes:
    command = [sys.executable, "-B", *map(str, words)]
    result = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True)
    if result.returncode:
        raise SystemExit(result.stderr.decode(errors="replace"))
    return result.stdout


def packed_size(checkout: Path, library: Library) -> int:
    """The size of the zip that a checkout builds, from a copy of its own, since a build may write settings."""
    with tempfile.TemporaryDirectory() as folder:
        return checked_size(checkout, library.vendor(Path(folder) / library.name))


def checked_size(checkout: Path, root: Path) -> int:
    archive, home = root.parent / "game.zip", str(root.parent)
    package = "py13k_builder" if (checkout / "builder" / "py13k_builder").exists() else "builder"
    folders = [checkout] if package == "builder" else [checkout, checkout / "builder", checkout / "compressor"]
    path = os.pathsep.join(map(str, folders))
    python("-m", package, "build", root, "-o", archive, "--budget", "1m", cwd=checkout, PYTHONPATH=path)
    if python(archive, cwd=root.parent, HOME=home, USERPROFILE=home) != python("main.py", cwd=root):
        raise SystemExit(f"{root.name}: the zip from {checkout} does not print what the source does")
    return archive.stat().st_size


def sizes(library: Library, checkouts: list[Path]) -> list[int]:
    """Of the source, the baseline and each checkout's zip."""
    with tempfile.TemporaryDirectory() as folder, deep_recursion():
        root = library.vendor(Path(folder) / library.name)
        sources = scan(open_project(root), ())
        source = sum(module.source_bytes for module in sources.modules.values())
        baseline = len(write_zip(deflate(baseline_text(sources))))
        return [source, baseline, *(packed_size(checkout, library) for checkout in checkouts)]


def size_line(name: str, row: list[int]) -> None:
    source, baseline, *zips = row
    line(name, source, baseline, *(cell for size in zips for cell in (size, f"**{size / baseline:.3f}**")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="FOLDER", help="another checkout, to measure beside this one")
    parser.add_argument("--surveyed", action="store_true", help="the libraries that the rules were worked out on")
    arguments = parser.parse_args()
    checkouts = {"py13k": CHECKOUT} | ({"Peer": arguments.peer.resolve()} if arguments.peer else {})
    line("Library", "Source", "Baseline", *(cell for name in checkouts for cell in (name, f"{name} / baseline")))
    line("---", *["---:"] * (2 + 2 * len(checkouts)))
    rows = []
    for library in SURVEYED if arguments.surveyed else HELD_OUT:
        rows.append(sizes(library, list(checkouts.values())))
        size_line(library.name, rows[-1])
    size_line("In sum", [sum(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
