"""A game that loads some images, beside the same game with files from oxipng and from WebP's encoder.

python -m benchmarks.image_size [FOLDER ...]
"""

import io
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import oxipng
from PIL import Image

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT
from benchmarks.image_corpus import Files, sets
from py13k_builder.assets.image import Images
from py13k_builder.bundle import pipeline
from py13k_builder.bundle.startup import decoder_text
from py13k_builder.project.project import open_project
from py13k_compressor.pack.extractor import unpacked

GAME = """
import os
import pygame

screen = pygame.display.set_mode((320, 180))
for name in sorted(os.listdir("images")):
    screen.blit(pygame.image.load(os.path.join("images", name)), (0, 0))
    pygame.display.flip()
"""


def with_oxipng(content: bytes) -> bytes:
    options = {"level": 6, "strip": oxipng.StripChunks.all(), "deflate": oxipng.Deflaters.zopfli(15)}
    return oxipng.optimize_from_memory(content, **options)  # type: ignore[arg-type]


def with_webp(content: bytes) -> bytes:
    """As `cwebp -z 9 -exact`."""
    image = Image.open(io.BytesIO(content)).convert("RGBA")
    image.info.clear()
    image.save(file := io.BytesIO(), "WEBP", lossless=True, exact=True, method=6, quality=100)
    return file.getvalue()


def built(files: Files) -> pipeline.Build:
    with tempfile.TemporaryDirectory() as folder:
        (images := Path(folder, "images")).mkdir()
        for name, content in files.items():
            (images / name).write_bytes(content)
        Path(folder, "main.py").write_text(GAME)
        Path(folder, "pyproject.toml").write_text('[tool.py13k]\nid = "qhzkwmxe417"\nbudget = "10m"')
        return pipeline.build(open_project(Path(folder)))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def beside_aether(build: pipeline.Build) -> list[str]:
    """The better of two turns each."""
    if not (decoder := build.prepared.recoding.decoder):
        return ["", ""]
    scope: dict[str, Callable[[bytes], object]] = {}
    exec(decoder_text(decoder.source, decoder.constants), scope)
    aether = zipfile.ZipFile(CHECKOUT / "dist/aether.zip").read("__main__.py")
    turns = [(seconds(lambda: scope["b"](decoder.stream)), seconds(lambda: unpacked(aether))) for _ in range(2)]
    return [f"{min(column):.2f}" for column in zip(*turns, strict=True)]


def main() -> None:
    sizes = "WebP files", "Payload", "Of WebP", "Zip", "With oxipng", "With WebP"
    line("Set", "Files", "Pixels", *sizes, "Decoding, s", "Aether's code, s")
    line("---", *["---:"] * 10)
    for name, files in sets(sys.argv[1:]):
        pixels = sum(image.width * image.height for image in map(Image.open, map(io.BytesIO, files.values())))
        peers = [{name: peer(content) for name, content in files.items()} for peer in (with_oxipng, with_webp)]
        with patch.object(Images, "claims", lambda *_: []):
            zips = [len(built(each).archive) for each in peers]
        build, webp = built(files), sum(map(len, peers[1].values()))
        payload = sum(part.packed_bytes for part in build.parts if part.kind == "data")
        figures = webp, payload, f"**{payload / webp:.2f}**", len(build.archive), *zips
        line(name, len(files), pixels, *figures, *beside_aether(build))


if __name__ == "__main__":
    main()
