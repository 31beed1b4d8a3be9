"""Low-poly models of many origins. They are fetched into an ignored folder, and never committed."""

from hashlib import sha256
from pathlib import Path

from benchmarks.corpus import Program
from py13k_builder.project.files import Files
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read import read_model
from py13k_compressor.problems import InputError

# A package from Debian 12, or from PyPI if it has a version, and the folder of its models.
SOURCES = {
    "minetest-mod-homedecor": "usr/share/games/minetest/mods/homedecor",  # furniture
    "minetest-mod-pipeworks": "usr/share/games/minetest/mods/pipeworks",  # pipes and machines
    "assimp-testmodels": "usr/share/assimp/models/OBJ",  # creatures and buildings
    "miniworld==2.1.0": "miniworld/meshes",  # props
    "gymnasium-robotics==1.4.2": "gymnasium_robotics/envs/assets",  # robot parts and a kitchen
    "dm-control==1.0.50": "dm_control/suite/dog_assets",  # bones
}
MODELS_PER_SOURCE = 4
LOW_POLY = range(50, 5001)
BONES = "dm-control==1.0.50"
# The smooth coder's network was not trained on these, nor on the two models that are not bones.
HELD_OUT_BONES = """
    Ca_4 Carpal_I_L Carpal_L Fibula_L Lingual_bone_5 Os_metacarpale_I_L Phalanx_distalis_digiti_II_L Radius_L
    Tarsus_central_L Tarsus_L_II Xiphoid_cartilage humerus_L
"""
CREATURES = {"assimp-testmodels": "WusonOBJ.obj", "miniworld==2.1.0": "duckie.obj"}


def folder_of(package: str) -> Path:
    return Program(package, SOURCES[package], entry="").fetch()


def bones(names: str) -> list[Path]:
    return [folder_of(BONES) / f"BONE{name}.stl" for name in names.split()]


def creatures() -> list[Path]:
    return [folder_of(package) / name for package, name in CREATURES.items()]


def other_models() -> list[Path]:
    return [path for package in SOURCES for path in pick(folder_of(package))]


def pick(folder: Path) -> list[Path]:
    """The first low-poly models in order of their names' hashes, which know nothing of how a model compresses.

    Models with the same number of triangles count as one: they are copies in another colour or pose.
    """
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".obj", ".stl"))
    picked: dict[int, Path] = {}
    for path in sorted(paths, key=lambda path: sha256(path.name.encode()).digest()):
        try:
            count = len(load(path).triangles)
        except InputError:  # a library's samples include point clouds and damaged files
            continue
        if count in LOW_POLY:
            picked.setdefault(count, path)
        if len(picked) == MODELS_PER_SOURCE:
            break
    return list(picked.values())


def load(path: Path) -> Mesh:
    return read_model(path.read_bytes(), path.name, Files(path.parent).read_any_case)[0]


if __name__ == "__main__":
    print(*other_models(), sep="\n")
