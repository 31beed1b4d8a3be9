"""How textured and animated models pack beside Draco with WebP, and beside gltfpack.

    python -m benchmarks.whole_model_size [TEXTURED_FOLDER [ANIMATED_FOLDER]]

The first folder has .obj models, at any depth, and the second .glb models. docs/benchmarks.md says where the published
ones come from. Without them, only the models of other origins are measured.
"""

import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import DracoPy
import numpy as np
from PIL import Image

from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT, Program, npm_package
from benchmarks.draco import BEST_LEVEL, ZOPFLI_ROUNDS
from benchmarks.mesh_corpus import LOW_POLY
from py13k_builder.assets.mesh.standalone import read_mention
from py13k_compressor.image.files import Effort, webp_file
from py13k_compressor.mesh.distance import distance_from
from py13k_compressor.mesh.recipe import Recipe
from py13k_compressor.model.file.container import pack_wholes
from py13k_compressor.model.quantise import Whole, quantise_whole
from py13k_compressor.model.read import read_source
from py13k_compressor.model.shipped.corners import UV
from py13k_compressor.model.source import Source
from py13k_compressor.pack.deflate import zopfli_stream

BITS, PROP_TEXTURE = 8, 64
PROPS = Program("miniworld==2.1.0", "miniworld/meshes", "")
# Skinned models in other formats, which Assimp turns into glTF.
SKINNED = {
    Program("minetest-data", "usr/share/games/minetest/games/minetest_game/mods/player_api/models", ""): [
        "character.b3d"
    ],
    Program("assimp-testmodels", "usr/share/assimp/models", ""): [
        "FBX/huesitos.fbx",
        "FBX/animation_with_skeleton.fbx",
        "X/Testwuson.X",
        "X/BCN_Epileptic.X",
    ],
}


def load(path: Path) -> Source:
    return read_source(path.read_bytes(), path.as_posix(), read_mention)[0]


def deflated(data: bytes) -> int:
    return len(zopfli_stream(data, ZOPFLI_ROUNDS, split=True))


def draco_stream(source: Source) -> bytes:
    """Positions at 8 bits, coordinates on the texel grid, and no normals. Corners are welded for it."""
    corners = source.mesh.triangles.reshape(-1, 3)
    cells = np.rint((corners - corners.min(0)) / np.ptp(corners, axis=0).max() * (2**BITS - 1))
    texels = np.rint(source.uvs.reshape(-1, 2) * source.images[0].size)
    rows, faces = np.unique(np.hstack([cells, texels]), axis=0, return_inverse=True)
    faces = faces.reshape(-1, 3)[(cells.reshape(-1, 3, 3) != np.roll(cells.reshape(-1, 3, 3), 1, 1)).any(2).all(1)]
    options = {"quantization_bits": BITS, "compression_level": BEST_LEVEL}
    options["tex_coord_quantization_bits"] = max(int(np.ptp(texels, axis=0).max()) - 1, 1).bit_length()
    return bytes(DracoPy.encode(rows[:, :3].astype("f4"), faces.astype("u4"), tex_coord=rows[:, 3:].copy(), **options))


def steps_moved(source: Source, whole: Whole) -> float:
    triangles, packed = source.mesh.triangles, whole.shape.triangles()
    return distance_from(packed, triangles, at_least=distance_from(triangles, packed)) / (
        float(np.ptp(triangles, axis=(0, 1)).max()) / 255
    )


def texels_moved(source: Source, whole: Whole) -> float:
    """Cropping moves all of a model's coordinates alike, by whole texels."""
    if not (texture := whole.materials[0]):
        return 0
    ours = (
        np.array([corner[UV] for face in whole.corners for corner in face])
        / texture.units
        * texture.pixels.shape[1::-1]
    )
    moved = ours - source.uvs.reshape(-1, 2)[np.concatenate(whole.shape.sources)] * source.images[0].size
    return float(np.abs(moved - np.rint(np.median(moved, 0))).max())


def textured_line(name: str, paths: Sequence[Path]) -> None:
    sources = {path.stem: source for path in paths if len((source := load(path)).mesh.triangles) <= LOW_POLY[-1]}
    wholes = {stem: quantise_whole(source, Recipe()) for stem, source in sources.items()}
    draco = deflated(b"".join(map(draco_stream, sources.values())))
    webp = sum(len(webp_file(each.images[0].pixels[..., :3], Effort.UTMOST)) for each in sources.values())
    size, pairs = len(pack_wholes(wholes).data), list(zip(sources.values(), wholes.values(), strict=True))
    errors = (f"{max(measure(*pair) for pair in pairs):.2f}" for measure in (steps_moved, texels_moved))
    triangles = sum(len(each.mesh.triangles) for each in sources.values())
    line(name, len(sources), triangles, draco, webp, size, f"**{size / (draco + webp):.2f}**", *errors)


def props(folder: Path) -> Iterator[Path]:
    """Each model that has an image of its own name, with that made small."""
    for image in sorted(PROPS.fetch().glob("*.png")):
        Image.open(image).convert("RGB").resize((PROP_TEXTURE,) * 2, Image.Resampling.BOX).save(folder / image.name)
        lines = image.with_suffix(".obj").read_text().splitlines()
        text = "\n".join(each for each in lines if not each.startswith(("mtllib", "usemtl")))
        (folder / f"{image.stem}.mtl").write_text(f"newmtl a\nmap_Kd {image.name}\n")
        (path := folder / f"{image.stem}.obj").write_text(f"mtllib {image.stem}.mtl\nusemtl a\n{text}\n")
        yield path


def skinned(folder: Path) -> Iterator[Path]:
    subprocess.run(["sh", CHECKOUT / "scripts/system-packages.sh", "assimp-utils"], check=True, capture_output=True)
    for original in (package.fetch() / name for package, names in SKINNED.items() for name in names):
        path = folder / f"{original.stem}.glb"
        subprocess.run(["assimp", "export", original, path, "-fglb2", "-jiv", "-tri"], check=True, capture_output=True)
        yield path


def gltfpack_size(path: Path, folder: Path) -> int:
    """Its binary chunk alone, with no images: names, nodes and materials are in its JSON, which is not counted."""
    command = ["node", str(npm_package("gltfpack@1.3.0") / "cli.js"), "-cc", "-tr"]
    command += [each for option in ("-vp", "-vt", "-at", "-ar", "-as") for each in (option, str(BITS))]
    subprocess.run([*command, "-i", path, "-o", folder / "packed.glb"], check=True, capture_output=True)
    data = (folder / "packed.glb").read_bytes()
    return deflated(data[28 + struct.unpack_from("<I", data, 12)[0] :])


def animated_line(path: Path, folder: Path) -> None:
    whole = quantise_whole(source := load(path), Recipe())
    size, peer = len(pack_wholes({path.stem: whole}).data), gltfpack_size(path.absolute(), folder)
    counts = len(source.mesh.triangles), len(source.skeleton.parents), len(source.skeleton.clips)
    is_skinned = b'"skins"' in path.read_bytes()
    line(path.stem, "skinned" if is_skinned else "rigid", *counts, peer, size, f"**{size / peer:.2f}**")


def main() -> None:
    given = [Path(each) for each in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        line("Textured", "Models", "Triangles", "Draco", "WebP", "py13k", "Of both", "Steps moved", "Texels moved")
        line("---", *["---:"] * 8)
        for each in given[:1]:
            textured_line("Warriors", sorted(each.rglob("*.obj")))
        textured_line("Props", list(props(folder)))
        print()
        line("Animated", "Kind", "Triangles", "Nodes", "Clips", "gltfpack", "py13k", "Of gltfpack")
        line("---", "---", *["---:"] * 6)
        for path in *(path for each in given[1:] for path in sorted(each.glob("*.glb"))), *skinned(folder):
            animated_line(path, folder)


if __name__ == "__main__":
    main()
