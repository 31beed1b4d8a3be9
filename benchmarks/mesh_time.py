"""How the CPU time and memory of `mesh pack` and `mesh unpack` grow, beside Draco on the same file.

python -m benchmarks.mesh_time
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.code_size import line
from benchmarks.process import measure

PEER = """
import sys, pathlib
from benchmarks.draco import draco_size
from benchmarks.mesh_corpus import load
draco_size([load(pathlib.Path(sys.argv[1]))], 8)
"""


def write_boulder(path: Path, triangles: int) -> None:
    """It has no flat regions and no symmetry, so every face is coded."""
    rows = round((triangles / 4) ** 0.5)
    columns = triangles // 2 // rows
    row, column = np.mgrid[: rows + 1, :columns] + np.random.default_rng(0).normal(0, 0.1, (2, rows + 1, columns))
    down, around = (row + 0.5) / (rows + 1) * np.pi, column / columns * 2 * np.pi
    radius = 1 + 0.15 * np.sin(3 * down + 1) * np.cos(2 * around) + 0.15 * np.sin(5 * around + down) * np.sin(down)
    points = (
        np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)], 2) * radius[..., None]
    )
    numbers = np.arange(1, points.size // 3 + 1).reshape(-1, columns)
    beside = np.roll(numbers, -1, 1)
    quads = np.stack([numbers[:-1], beside[:-1], beside[1:], numbers[1:]], 2)
    with path.open("w") as file:
        np.savetxt(file, points.reshape(-1, 3), "v %f %f %f")
        np.savetxt(file, quads.reshape(-1, 4), "f %d %d %d %d")


def main() -> None:
    line("Triangles", "`pack`, CPU s", "`pack`, MB", "`unpack`, CPU s", "`unpack`, MB", "Draco, CPU s", "Draco, MB")
    line(*["---:"] * 7)
    with tempfile.TemporaryDirectory() as folder:
        model, packed, mesh = (
            Path(folder) / "boulder.obj",
            Path(folder) / "packed",
            [sys.executable, "-m", "py13k_builder", "mesh"],
        )
        for triangles, runs in (1_000, 5), (10_000, 3), (100_000, 1):
            write_boulder(model, triangles)
            commands: list[list[object]] = [
                [*mesh, "pack", model, "-o", packed],
                [*mesh, "unpack", packed, "-o", Path(folder) / "out"],
                [sys.executable, "-c", PEER, model],
            ]
            usages = [measure(command, runs) for command in commands]
            line(triangles, *(cell for usage in usages for cell in (f"{usage.cpu:.1f}", round(usage.megabytes))))


if __name__ == "__main__":
    main()
