"""Pixel art from packages, none of which the image model was tuned on."""

import io
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.corpus import Program

PACKAGES = "mrrescue", "seahorse-adventures", "whichwayisup", "minetest-data", "tiled", "pyxel==2.9.9"
PIXELS, LARGEST, MOST_COLOURS = 200_000, 256 * 256, 256

Files = dict[str, bytes]


def pngs(folder: Path) -> Iterator[bytes]:
    for path in sorted(folder.rglob("*")):
        if path.suffix == ".png" and path.is_file() and "/icons/" not in path.as_posix():
            yield path.read_bytes()
        elif path.suffix == ".love":
            with zipfile.ZipFile(path) as archive:
                yield from (archive.read(name) for name in sorted(archive.namelist()) if name.endswith(".png"))


def pixel_art(package: str) -> Files:
    """A random choice of its small images of few colours, up to 200,000 pixels, in their own order."""
    found, chosen, room = list(enumerate(dict.fromkeys(pngs(Program(package, ".", "").fetch())))), {}, PIXELS
    for number, content in random.Random(0).sample(found, len(found)):
        image = Image.open(io.BytesIO(content))
        if image.width * image.height <= min(room, LARGEST) and image.convert("RGBA").getcolors(MOST_COLOURS):
            chosen[f"{number:04}.png"] = content
            room -= image.width * image.height
    return dict(sorted(chosen.items()))


def sets(folders: list[str]) -> Iterator[tuple[str, Files]]:
    yield from ((package.partition("==")[0], pixel_art(package)) for package in PACKAGES)
    for folder in map(Path, folders):
        files = {path.name: path.read_bytes() for path in sorted(folder.glob("*.png"))}
        yield folder.name, files
