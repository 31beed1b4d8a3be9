"""How the time and memory of a build grow with its images, beside oxipng on the same files.

python -m benchmarks.image_time
"""

import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.code_size import line
from benchmarks.image_size import GAME
from benchmarks.process import measure

PEER = """
import oxipng, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    oxipng.optimize_from_memory(path.read_bytes())
"""
RUNS = (250, 32), (1000, 32), (12, 1024), (48, 1024)  # how many images, and of what side


def write_art(path: Path, side: int, seed: int) -> None:
    """Shaded hills, in 16 colours if it is small, and otherwise smooth and grainy as a painting is."""
    rng = np.random.default_rng(seed)
    y, x = np.mgrid[:side, :side] / side
    height = sum(np.sin(x * a + y * b + c) for a, b, c in rng.uniform(-9, 9, (4, 3))) / 8 + 0.5
    shades = np.floor(height * 15) / 15 if side < 100 else height + rng.normal(0, 0.004, x.shape)
    Image.fromarray((np.clip(shades, 0, 1)[..., None] * (250, 200, 120)).astype(np.uint8)).save(path)


def main() -> None:
    line("Images", "Megapixels", "`build`, CPU s", "`build`, MB", "oxipng, CPU s", "oxipng, MB")
    line(*["---:"] * 6)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "game")
        for count, side in RUNS:
            shutil.rmtree(root, ignore_errors=True)
            (root / "images").mkdir(parents=True)
            (root / "main.py").write_text(GAME)
            (root / "pyproject.toml").write_text('[tool.py13k]\nid = "art"\nbudget = "500m"')
            for seed in range(count):
                write_art(root / f"images/{seed}.png", side, seed)
            commands = (
                [sys.executable, "-m", "py13k_builder", "build", root],
                [sys.executable, "-c", PEER, root / "images"],
            )
            usages = [measure(command, 1) for command in commands]
            cells = (cell for usage in usages for cell in (f"{usage.cpu:.1f}", round(usage.megabytes)))
            line(count, f"{count * side**2 / 1e6:.1f}", *cells)


if __name__ == "__main__":
    main()
