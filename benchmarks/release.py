"""Aether as release 0.1.0 had it, under that release and today: its size, and the CPU time to start it and build it.

    python -m benchmarks.release

Runs of the two take turns, and each figure is the least of them, since other load only ever adds.
"""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.code_size import UNPACK_ONLY, line
from benchmarks.corpus import CHECKOUT, cached
from benchmarks.process import measure
from py13k_builder.project.cache import CACHE_FOLDER

RELEASE, RUNS = "075e54f", 5
SETTINGS = '[tool.py13k]\nname = "aether"\nentry = "game"\ninclude = []\n'
RELEASE_STARTUP = "startup = 1.9\n"


def export(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def release() -> Path:
    return cached("release", RELEASE, export)


def cpu(*command: object, **variables: object) -> float:
    return measure(["env", *(f"{name}={value}" for name, value in variables.items()), sys.executable, *command], 1).cpu


def one_round(project: Path, tool: tuple[str, ...], variables: dict[str, object], edit: int) -> dict[str, float]:
    build, world = ("-P", "-m", *tool, "build", project), project / "game" / "world.py"
    shutil.rmtree(project / CACHE_FOLDER, ignore_errors=True)
    source, found = world.read_text(), {}
    found["`build --fast`, cold"] = cpu(*build, "--fast", "--budget", "1m", **variables)
    shutil.rmtree(project / CACHE_FOLDER, ignore_errors=True)
    found["Build, cold"] = cpu(*build, **variables)
    found["Build, unchanged"] = cpu(*build, **variables)
    archive = project / "dist" / "aether.zip"
    found["Bytes"] = archive.stat().st_size
    with tempfile.TemporaryDirectory() as home:
        for name in "First start", "Later start":
            found[name] = cpu("-S", "-c", UNPACK_ONLY, archive, HOME=home)
    world.write_text(f"{source}\nprint({edit})\n")
    found["Build, after a code edit"] = cpu(*build, "--budget", "1m", **variables)
    world.write_text(source)
    return found


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    subprocess.run([sys.executable, "-m", "compileall", "-q", release()], capture_output=True)
    sides = {"0.1.0": (("builder",), {"PYTHONPATH": release()}), "Today": (("py13k_builder",), {})}
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        for side in sides:
            for part in "game", "shaders":
                shutil.copytree(release() / part, Path(folder, side, part))
            Path(folder, side, "pyproject.toml").write_text(SETTINGS + (RELEASE_STARTUP if side != "Today" else ""))
        for run in range(RUNS):
            for side, (tool, variables) in sides.items():
                for name, figure in one_round(Path(folder, side), tool, dict(variables), run).items():
                    figures[name][side].append(figure)
    line("Bytes, or CPU seconds", *sides, "Ratio")
    line("---", *["---:"] * 3)
    for name, found in sorted(figures.items(), key=lambda item: item[0] != "Bytes"):
        old, new = map(min, found.values())
        line(name, *(each if name == "Bytes" else f"{each:.2f}" for each in (old, new)), f"**{new / old:.3f}**")


if __name__ == "__main__":
    main()
