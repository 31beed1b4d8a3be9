"""Whether a model is smooth: whether it packs smaller with its corners predicted by a `Surface`."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from py13k_compressor.mesh.encode import Writer
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.traversal import Numbers, Script, Traversal

PATCHES, PATCH_FACES = 4, 500
MOST_GUESSED = 0.55
# Of the plain coding's size alone. That gains about this much from the models before it, and a `Surface` gains nothing.
MOST_SIZE = 0.95


def is_smooth(shape: Shape) -> bool:
    trial = sample(shape)
    plain = Traversal(trial).script()
    if is_blocky(plain):
        return False
    return bits_alone(Traversal(trial, is_smooth=True).script()) < bits_alone(plain) * MOST_SIZE


def sample(shape: Shape) -> Shape:
    """A few patches from all over a large model, or the whole of a small one."""
    count = len(shape.faces)
    if count <= PATCHES * PATCH_FACES:
        return shape
    cells = np.array([ring[0] for _, ring in shape.faces], np.int64)
    centres = cells[count // PATCHES // 2 :: count // PATCHES][:PATCHES]
    patches = [np.square(cells - centre).sum(1).argsort(kind="stable")[:PATCH_FACES] for centre in centres]
    return replace(shape, faces=[shape.faces[at] for at in np.unique(patches)])


def is_blocky(script: Script) -> bool:
    """Mostly polygons, with coordinates that repeat. Repeats alone say little: a coarse grid has them by chance."""
    polygons = [len(ring) > 3 for _, ring in script.shape.faces]
    corners = [step for step in script.steps if isinstance(step, Numbers) and not step.is_attributes]
    hits = [value in near for step in corners for value, *near in zip(step.values, *step.guesses, strict=True)]
    return fmean(polygons) > 0.5 and fmean(hits) > MOST_GUESSED


def bits_alone(script: Script) -> float:
    return Writer(Features()).write_model(script)
