"""Standalone archives: their size, and their second start beside `python game.zip` with just the game's libraries.

    python -m benchmarks.standalone [RELEASE_FOLDER...]

Without folders it releases three templates, with py13k[standalone] in an environment of its own. Linux only.
A start lasts until the first frame is shown on a virtual X desktop. Runs of the two take turns, and each figure is
the least of them, since other load only ever adds. CPU time counts the runner's second process too.
"""

import ctypes
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT
from scripts.desktop import desktop

RUNS = 15
TEMPLATES = "platformer", "starter", "aether"
PR_SET_CHILD_SUBREAPER = 36
# Loaded ahead of SDL, it ends either kind of process at its first frame, so that neither needs any change.
STOP = "#include <unistd.h>\n" + "".join(
    f"void SDL_{name}(void) {{ _exit(0); }}\n" for name in ("GL_SwapWindow", "RenderPresent", "UpdateWindowSurface")
)


def environment(folder: Path, *requirements: object) -> Path:
    """The programs of a new virtual environment. It has no setuptools, which would slow pygame's import."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", str(folder / "bin" / "python"), "install", "--quiet"]
    subprocess.run([*pip, "--constraint", str(CHECKOUT / "constraints.txt"), *map(str, requirements)], check=True)
    return folder / "bin"


def releases(folder: Path) -> list[Path]:
    py13k = environment(folder / "tools", f"{CHECKOUT}[standalone]") / "py13k"
    for name in TEMPLATES:
        for command in ["init", name, "--template", name], ["release", name, "--standalone"]:
            subprocess.run([py13k, *command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return [folder / name / "dist" / "release" for name in TEMPLATES]


def start(command: list[Path], variables: dict[str, str]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), perf_counter()
    game = subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL, process_group=0)
    if game.wait():
        sys.exit(f"{command[0]} ended with status {game.returncode}")
    wall = perf_counter() - began
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-game.pid, 0)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(release: Path, folder: Path, variables: dict[str, str]) -> None:
    (archive,), (game,) = release.glob("*.tar.gz"), release.glob("*.pyz")
    shutil.unpack_archive(archive, folder, filter="tar")
    bundle = folder / game.stem / "_internal"
    python = environment(
        folder / "player", *(name for name in ("pygame", "moderngl", "numpy") if (bundle / name).exists())
    )
    sides = [python / "python", game.with_suffix(".zip")], [folder / game.stem / game.stem]
    runs = [[start(side, variables | {"HOME": str(folder)}) for side in sides] for _ in range(RUNS + 1)][1:]
    cells = []
    for figure in 0, 1:
        plain, runner = (min(run[side][figure] for run in runs) for side in (0, 1))
        cells += [f"{plain:.2f}", f"{runner:.2f}", f"**{runner / plain:.2f}**"]
    line(game.stem, f"{archive.stat().st_size / 1e6:.1f}", *cells)


def main(*given: str) -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # a process that outlives the game becomes ours
    with tempfile.TemporaryDirectory() as name, desktop() as display:
        folder = Path(name)
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-xc", "-", "-o", folder / "stop.so"], input=STOP.encode(), check=True
        )
        variables = {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy", "LD_PRELOAD": str(folder / "stop.so")}
        line("Game", "Archive, MB", "Zip, s", "Runner, s", "Ratio", "Zip, CPU s", "Runner, CPU s", "Ratio")
        line("---", *["---:"] * 7)
        for number, release in enumerate([Path(each).resolve() for each in given] or releases(folder)):
            measure(release, folder / str(number), variables)


if __name__ == "__main__":
    main(*sys.argv[1:])
