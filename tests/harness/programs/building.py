"""Build a generated project in this process, and quickly."""

import re
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from py13k_builder.bundle import pipeline
from py13k_builder.bundle.boot.unpacker import BUNDLE
from py13k_builder.link import library_names
from py13k_builder.project.options import Options as BuildOptions
from py13k_builder.project.project import open_project
from py13k_builder.project.tuning_file import Tuning
from py13k_builder.tools.tune.candidate import Space
from py13k_compressor.pack import deflate
from py13k_compressor.python.program import attribute_names
from tests.harness.project import shrink_once

PACKERS = ("deflate", "lzma", "mix")
PACKED_SHARE = 0.01
# All that the grammar imports, but for its reflective idioms.
USUAL_LIBRARIES = frozenset(["contextlib", "dataclasses", "enum", "functools", "sys", "typing", "winreg"])
USUAL_LIBRARIES |= {"collections", "copy", "heapq", "operator", "random", "types"}
INSPECTED = {}


@dataclass(frozen=True)
class Options:
    """With no `packer`, the code goes in the zip as it is. `shuffle` seeds the names and the order."""

    packer: str | None = None
    fast: bool = False
    safe: bool = False
    shuffle: int | None = None


@dataclass(frozen=True)
class Built:
    code: str
    bailouts: tuple
    is_hoisted: bool
    renames_attributes: bool


def options_for(seed):
    rng = Random(f"options {seed}")
    packer = rng.choice(PACKERS) if rng.random() < PACKED_SHARE else None
    mode = rng.choices(["", "fast", "safe", "shuffle"], [88, 4, 3, 5])[0]
    return Options(packer, mode == "fast", mode == "safe", seed if mode == "shuffle" else None)


def names_with_usual(paths, stages, find=library_names.library_names):
    wanted = USUAL_LIBRARIES | {path for path in paths if path.partition(".")[0] not in USUAL_LIBRARIES}
    if wanted not in INSPECTED:
        INSPECTED[wanted] = find(wanted, stages)
    return INSPECTED[wanted]


@contextmanager
def shortcuts():
    """Each set of libraries is inspected in a new process, so every program is taken to import the usual ones.

    Nor is time spent on the last few bytes, on the start-up time of a tuned model, or on the same boot code twice.
    """
    with (
        patch.object(library_names, "library_names", names_with_usual),
        patch.object(deflate, "MOST_ROUNDS", 1),
        patch(
            "py13k_builder.tools.tune.candidate.encode_within",
            lambda code, model, allowance: SimpleNamespace(model=model),
        ),
        patch("py13k_builder.bundle.startup.shrink_module", shrink_once),
    ):
        yield


def shuffled(prepared, seed):
    """Any names and order that `tune` could have come to."""
    space, rng = Space(prepared, Tuning(), pipeline.assembled(prepared, Tuning().choices)[0]), Random(seed)
    candidate = space.first
    for maker in [maker for kind, maker in space.makers.items() if kind != "model"] * 40:
        candidate = maker(rng)(candidate)
    tuning = space.tuning(candidate)
    assert space.code(candidate) == pipeline.assembled(prepared, tuning.choices)[0].code.text
    return tuning


@shortcuts()
def build(root, archive, options):
    project = open_project(root, packer=options.packer, safe=options.safe)
    prepared = pipeline.prepare(project, BuildOptions(fast=options.fast))
    tuning = Tuning() if options.shuffle is None else shuffled(prepared, options.shuffle)
    if options.packer:
        finished = pipeline.finish(prepared, tuning)
        archive.write_bytes(finished.archive)
        code = finished.code.text.decode()
    else:
        assembly, _ = pipeline.assembled(prepared, tuning.choices)
        code = assembly.code.text.decode()
        with zipfile.ZipFile(archive, "w") as file:
            file.writestr("__main__.py", code)
            if assembly.bundle:
                file.writestr(BUNDLE, assembly.bundle.content)
    renames = bool(attribute_names(prepared.program) - set(re.findall(r"\w+", code)))
    return Built(code, prepared.bailouts, not prepared.program.unhoisted, renames)
