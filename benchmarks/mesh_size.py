"""How small models pack beside Draco, how far their surfaces move, and what five ships cost a game.

    python -m benchmarks.mesh_size [FOLDER]

FOLDER has the .obj models to measure, with spaceCraft1.obj to spaceCraft5.obj among them. docs/benchmarks.md says where
the published ones come from. Without it, only the models of other origins are measured.
"""

import re
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.code_size import line
from benchmarks.draco import draco_size
from benchmarks.mesh_corpus import HELD_OUT_BONES, bones, creatures, load, other_models
from py13k_builder.assets.mesh.standalone import Row, pack_models
from py13k_builder.bundle import pipeline
from py13k_builder.project.project import open_project
from py13k_builder.tools.init.templates import start_project
from py13k_compressor.mesh.distance import distance_from
from py13k_compressor.mesh.encode import listed
from py13k_compressor.mesh.feature_selection import cheapest
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.shape import shape_of

SHIPS = [f"spaceCraft{number}" for number in range(1, 6)]
MESH_CALL = re.compile(r'mesh\("[^"]*"\)')
RUNS = 7


def steps_moved(model: Mesh, row: Row, bits: int) -> float:
    """Measured both ways, against the reader's triangles, less those that collapsed."""
    decoded = np.concatenate([triangles for _, triangles, _ in listed([row.shape]).decode()[0]])
    there = distance_from(np.delete(model.triangles, row.shape.collapsed, 0), decoded)
    step = float(np.ptp(model.triangles, axis=(0, 1)).max()) / (2.0**bits - 1)
    return distance_from(decoded, model.triangles, at_least=there) / step


def size_lines(name: str, paths: Sequence[Path]) -> None:
    models = [load(path) for path in paths]
    for bits in 8, 6:
        bare, full = (pack_models(paths, {"bits": bits}, geometry_only=only) for only in (True, False))
        draco, size = draco_size(models, bits), len(bare.data)
        moved = max(
            steps_moved(*pair, bits) for packing in (bare, full) for pair in zip(models, packing.rows, strict=True)
        )
        growth = f"+{len(full.data) / size - 1:.1%}"
        line(name, bits, draco, size, f"**{size / draco:.2f}**", len(full.data), growth, f"{moved:.2f}")


def ships_lines(folder: Path) -> None:
    """Aether with an empty list for each of its models, and then with the five ships in their places."""
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary) / "aether"
        start_project(root, "aether")
        for file in (file for ship in SHIPS for file in folder.glob(f"{ship}.*")):
            shutil.copy(file, root)
        fleet = root / "game" / "fleet.py"
        text = fleet.read_text()
        # Both builds get every context of the packer, so that they differ only by the models.
        settings = root / "pyproject.toml"
        settings.write_text(re.sub("startup = .*", "startup = 30", settings.read_text()))
        ships = cycle(SHIPS)
        sizes = []
        for source in MESH_CALL.sub("[]", text), MESH_CALL.sub(lambda _: f'mesh("{next(ships)}.obj")', text):
            fleet.write_text(source)
            sizes.append(len(pipeline.build(open_project(root)).archive))

    stream, seconds = cheapest([shape_of(load(folder / f"{ship}.obj"), 8) for ship in SHIPS]), []
    for _ in range(RUNS):
        start = time.process_time()
        stream.decode()
        seconds.append(time.process_time() - start)
    line("Aether with no models", "With the five ships", "Growth", "Decoding, CPU s")
    line(*["---:"] * 4)
    line(*sizes, f"**{sizes[1] - sizes[0]:,}**", f"{np.median(seconds):.2f}")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    line("Models", "Bits", "Draco", "py13k", "py13k / Draco", "With colours and parts", "Growth", "Steps moved")
    line("---", *["---:"] * 7)
    if folder:
        size_lines("Game kits", sorted(folder.glob("*.obj")))
    others = other_models()
    size_lines("Other origins", others)
    size_lines("Of those, the bones", [path for path in others if path.name.startswith("BONE")])
    size_lines("Twelve more bones", bones(HELD_OUT_BONES))
    size_lines("Two creatures", creatures())
    if folder:
        print()
        ships_lines(folder)


if __name__ == "__main__":
    main()
