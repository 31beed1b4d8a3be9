"""The time from a save to the new picture under `run --watch`, beside that of starting the game again by hand.

python -m benchmarks.watch_time

Each game is a copy with a probe in it. The probe reads a row of every finished frame, so the clock stops when the edit
can be seen, and not when py13k says so. It takes the row's median, since a rock or a ship may hide any one pixel. Each
edit is new, so the driver's shader cache does not have it.
"""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT

RUNS = 5
PATIENCE = 120  # seconds; only a failure ever waits this long
THINKING = 3  # seconds between one picture and the next save, in which the size is being worked out
PY13K = [sys.executable, "-P", "-m", "py13k_builder"]

PROBE = """
import os, time, moderngl, pygame
VERSION = 0
def flip(show=pygame.display.flip, seen=[]):
    screen = moderngl.get_context().screen
    blues = sorted(screen.read((0, screen.height * 7 // 8, screen.width, 1))[2::3])
    now = f"version{VERSION} blue{blues[len(blues) // 2] > 170}"
    show()
    if [now] != seen:
        seen[:] = [now]
        with open(os.environ["PROBE_FILE"], "a") as file:
            print(now, time.time(), file=file)
pygame.display.flip = flip
"""
SMALL = {
    "main.py": """
import pygame
from py13k import program
from py13k.window import open_window
open_window("Small", (640, 360))
sky, clock = program("sky.vert", "sky.frag"), pygame.time.Clock()
while not pygame.event.get(pygame.QUIT):
    sky.quad(time=pygame.time.get_ticks() / 1000)
    pygame.display.flip()
    clock.tick(60)
""",
    "sky.vert": """#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
""",
    "sky.frag": """#version 330 core
uniform float time;
out vec4 pixel;
void main() {
    pixel = vec4(sin(time + gl_FragCoord.xy / 50.), 0, 1);
}
""",
}


@dataclass(frozen=True)
class Subject:
    root: Path
    shaders: dict[str, str]

    @property
    def seen(self) -> Path:
        return self.root.with_suffix(".seen")

    def add_probe(self, entry: str) -> None:
        (self.root / "probe.py").write_text(PROBE)
        (self.root / entry).write_text("import probe\n" + (self.root / entry).read_text())

    def timed(self, act: Callable[[], object], sign: str) -> float:
        self.seen.write_text("")
        start = time.time()
        act()
        while time.time() < start + PATIENCE:
            for row in self.seen.read_text().split("\n")[:-1]:
                if sign in row:
                    return float(row.split()[-1]) - start
            time.sleep(0.02)
        raise RuntimeError(f"never saw {sign} in {self.root.name}")

    def save(self, file: str, text: str, sign: str) -> float:
        time.sleep(THINKING)
        return self.timed(lambda: (self.root / file).write_text(text), sign)

    @contextmanager
    def started(self, *flags: str) -> Iterator[float]:
        """Gives the time to the first picture."""
        processes: list[subprocess.Popen[bytes]] = []
        command, told = [*PY13K, "run", str(self.root), *flags], os.environ | {"PROBE_FILE": str(self.seen)}

        def start() -> None:
            processes.append(subprocess.Popen(command, env=told, stderr=subprocess.DEVNULL, process_group=0))

        try:
            yield self.timed(start, "version")
        finally:
            for process in processes:
                os.killpg(process.pid, signal.SIGTERM)
                process.wait()


def aether(folder: Path) -> Subject:
    for name in "game", "shaders":
        shutil.copytree(CHECKOUT / name, folder / name)
    shutil.copy(CHECKOUT / "pyproject.toml", folder)
    shaders = {"an include of two programs": "shaders/picture.glsl", "the nebula, baked once": "shaders/nebula.frag"}
    subject = Subject(folder, shaders)
    subject.add_probe("game/__main__.py")
    return subject


def small(folder: Path) -> Subject:
    folder.mkdir()
    for name, text in SMALL.items():
        (folder / name).write_text(text)
    subject = Subject(folder, {"a shader": "sky.frag"})
    subject.add_probe("main.py")
    return subject


def shader_times(subject: Subject, file: str) -> Iterator[float]:
    """The last function of the shader turns the picture blue, and then back."""
    original = (subject.root / file).read_text()
    for run in range(RUNS + RUNS % 2):
        is_blue = run % 2 == 0
        ending = f"    pixel.b += {is_blue + time.time() % 1000 / 1e6:.9f};\n}}\n"
        yield subject.save(file, original.rstrip().removesuffix("}") + ending, f"blue{is_blue}")


def code_times(subject: Subject) -> Iterator[float]:
    for run in range(1, RUNS + 1):
        yield subject.save("probe.py", PROBE.replace("VERSION = 0", f"VERSION = {run}"), f"version{run} ")


def restart_times(subject: Subject) -> Iterator[float]:
    for _ in range(RUNS):
        with subject.started() as seconds:
            yield seconds


def row(game: str, change: str, times: Iterator[float]) -> None:
    found = list(times)
    line(game, change, f"{statistics.median(found):.2f}", f"{max(found):.2f}")


def main() -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    line("Game", "Change", "Median s", "Slowest s")
    line("---", "---", "---:", "---:")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MESA_SHADER_CACHE_DIR"] = os.path.join(folder, "cache")
        for name, subject in ("Aether", aether(Path(folder, "aether"))), ("Small", small(Path(folder, "small"))):
            with subject.started("--watch"):
                for change, file in subject.shaders.items():
                    row(name, f"`--watch`: {change}", shader_times(subject, file))
                row(name, "`--watch`: code", code_times(subject))
            row(name, "`py13k run` again, for any change", restart_times(subject))


if __name__ == "__main__":
    main()
