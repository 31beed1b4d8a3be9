"""How small code packs, beside python-minifier with zopfli, lzma and Roadroller, and what each costs to start.

    python -m benchmarks.code_size

Every size is a whole zip with code alone in it: no models, shaders or data files, and no tuning file.
"""

import ast
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import python_minifier

from benchmarks.corpus import CACHE, CHECKOUT, MEASURED
from benchmarks.process import Usage, measure
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.packing import Assets
from py13k_builder.bundle import pipeline
from py13k_builder.bundle.archive import write_zip
from py13k_builder.project.project import Project, open_project
from py13k_builder.project.settings import DEFAULT_STARTUP, Config, Setting
from py13k_builder.scan.sources import Sources
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.pack.choose import pack
from py13k_compressor.pack.deflate import deflate
from py13k_compressor.pack.packed import Packed
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.program import walk

ROADROLLER = "roadroller@2.1.0"
# Unpack and compile, as a player's Python would, but stop short of running the game.
UNPACK_ONLY = """
import sys, zipfile
scope = {"exec": lambda code, *_: compile(code, "", "exec"), "__file__": ""}
exec(zipfile.ZipFile(sys.argv[1]).read("__main__.py"), scope)
"""


@dataclass(frozen=True)
class Row:
    name: str
    minified: int
    sizes: dict[str, int]
    starts: dict[str, Usage]


def baseline_text(sources: Sources) -> bytes:
    """Every module that the game uses, through python-minifier, joined."""
    used = {m.file: "\n".join(m.lines) for m in sources.modules.values() if m.source_bytes}
    options = {"rename_globals": True, "remove_literal_statements": True, "hoist_literals": False}
    texts = [python_minifier.minify(text, **options) for text in used.values()]  # type: ignore[arg-type]
    return "\n".join(texts).encode()


def linked_text(prepared: pipeline.Prepared) -> bytes:
    """Each asset gives way to its path, which is what the baseline has in its place."""
    program = prepared.program.copy()
    for node in walk(*program.trees):
        if isinstance(node, ast.Constant) and (file := program.origin(node).file) in prepared.surroundings.assets:
            node.value = file
    return pipeline.assembled(replace(prepared, program=program), Choices())[0].code.text


def as_built(text: bytes) -> Packed:
    """With the default allowance, and the player's cache."""
    return pack(text, allowance=DEFAULT_STARTUP, cache_name="00")


def roadroller(text: bytes, folder: Path) -> Path:
    """Its default effort, in text mode. The script that comes out is JavaScript, to be zipped like any other."""
    tool = CACHE / "node_modules" / ".bin" / "roadroller"
    if not tool.exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", CACHE, ROADROLLER], check=True)
    (folder / "code.txt").write_bytes(text)
    subprocess.run(
        [tool, "-q", "-O1", "-t", "text", "-a", "write", "code.txt", "-o", "packed.js"], cwd=folder, check=True
    )
    return folder / "packed.js"


def row(name: str, project: Project, folder: Path) -> Row:
    no_files = Setting("", project.entry.setting.origin, value=[])
    project = replace(project, config=Config(project.config.settings | {"include": no_files}))
    with patch.object(Assets, "folder", lambda *_, on_disk: GameFolder() if on_disk else None):
        prepared = pipeline.prepare(project)
    baseline, linked = baseline_text(prepared.plan.sources), linked_text(prepared)
    zips = {"lzma": write_zip(pack(baseline, "lzma")), "py13k": write_zip(as_built(linked))}
    rolled = roadroller(linked, folder).read_bytes()
    (folder / "run.js").write_bytes(b"document={write(){}};" + rolled)
    starts = {"Roadroller": measure(["node", folder / "run.js"])}
    (folder / "game.zip").write_bytes(zips["py13k"])
    starts["py13k"] = measure(["env", f"HOME={os.devnull}", sys.executable, "-c", UNPACK_ONLY, folder / "game.zip"])
    sizes = {
        "Baseline": write_zip(deflate(baseline)),
        "lzma": zips["lzma"],
        "Roadroller": write_zip(deflate(roadroller(baseline, folder).read_bytes())),
        "Linked, zopfli": write_zip(deflate(linked)),
        "Linked, Roadroller": write_zip(deflate(rolled)),
        "py13k": zips["py13k"],
    }
    return Row(name, len(baseline), {label: len(archive) for label, archive in sizes.items()}, starts)


def line(*cells: object) -> None:
    print("|", " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells), "|", flush=True)


def size_line(name: str, rows: list[Row]) -> None:
    sums = {label: sum(each.sizes[label] for each in rows) for label in rows[0].sizes}
    line(name, sum(each.minified for each in rows), *sums.values(), f"**{sums['py13k'] / sums['Baseline']:.3f}**")


def main() -> None:
    projects = {"Aether": open_project(CHECKOUT)} | {game.name: game.project() for game in MEASURED}
    with tempfile.TemporaryDirectory() as folder, deep_recursion():
        rows = [row(name, project, Path(folder)) for name, project in projects.items()]
    line("Program", "Minified", *rows[0].sizes, "py13k / baseline")
    line("---", *["---:"] * (len(rows[0].sizes) + 2))
    for each in rows:
        size_line(each.name, [each])
    size_line("Third-party, in sum", rows[1:])
    print()
    line("Start-up", *(f"{label}, {unit}" for label in rows[0].starts for unit in ("CPU s", "MB")))
    line("---", *["---:"] * 2 * len(rows[0].starts))
    for each in rows:
        line(each.name, *(cell for use in each.starts.values() for cell in (f"{use.cpu:.2f}", round(use.megabytes))))


if __name__ == "__main__":
    main()
