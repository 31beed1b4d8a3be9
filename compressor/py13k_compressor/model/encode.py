"""Write what the corners of whole models carry, and gather all that a game ships of its models."""

import ast
import base64
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.mesh.encode import Writer, number_answers, selection_answers
from py13k_compressor.mesh.feature_selection import MIX_PER_DEFLATE, cheapest, data_cost
from py13k_compressor.mesh.features import Features, decoder
from py13k_compressor.mesh.quantise.rings import canonical
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.traversal import Selection
from py13k_compressor.model.features import ModelFeatures, assembled, channels, fields, needs, textures_of
from py13k_compressor.model.quantise import Corner, Whole
from py13k_compressor.model.shipped import corners
from py13k_compressor.model.shipped.corners import CELL, with_corners
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.texture_files import TextureFiles, texture_files

IMAGE_DECODER_BYTES = 1000
IMAGE_SECONDS = 1.0  # models are decoded at every start
MOST_IN_OCTAL = 4000  # bytes: more take too long to unpack, at nearly three digits each


@cache
def corners_code() -> CodeType:
    return compile(ast.parse(Path(corners.__file__).read_bytes()), corners.__file__, "exec")


def corner_reader(features: Features, **more: object) -> Any:
    """`read_corners`, as it runs beside a mesh decoder with these features."""
    scope: dict[str, Any] = {}
    exec(corners_code(), scope)
    scope.update(more, read_vector=decoder(features)["read_vector"])
    return scope["read_corners"]


class CornerWriter:
    """Runs the decoder of corners, but tells it each answer."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.truths = writer, dict[int, Corner]()
        self.read_corners = corner_reader(writer.features, IS_TOLD=True, ENCODER=self)

    def expect(self, corner: Corner, channel: int, offered: list[Any], guesses: Sequence[Any], bits: int) -> None:
        value = self.truths[id(corner)][channel]
        answers = selection_answers(Selection(offered.index(value) if value in offered else len(offered), len(offered)))
        for number, *near in () if value in offered else zip(value, *guesses, strict=True):
            answers += number_answers(number, [*dict.fromkeys(near)], bits)
        self.writer.answers = iter(answers)

    def write(self, model: Whole, polygons: Sequence[Any]) -> dict[int, float]:
        """The bytes that each channel took. `polygons` are in the decoder's order, each with its part's number first."""
        known = {
            (style.part, model.shape.palette[style.colour], ring): {corner[CELL]: corner for corner in each}
            for (style, ring), each in zip(model.shape.faces, model.corners, strict=True)
        }
        faces = with_corners([(model.parts[part], colour, ring) for (part, *_), colour, ring in polygons])
        self.truths = {
            id(corner): known[part, colour, canonical(tuple(ring))][corner[CELL]]
            for ((part, *_), colour, ring), (_, _, each) in zip(polygons, faces, strict=True)
            for corner in each
        }
        sizes = {}
        for channel in channels(model):
            before = self.writer.coder.bits
            self.read_corners(self.writer.ask, faces, *channel)
            sizes[channel[0]] = (self.writer.coder.bits - before) / 8
        return sizes


def numbered_parts(header: Sequence[Any]) -> tuple[Any, ...]:
    """A mesh's header, such that the decoder gives its polygons, each with its part's number."""
    return [(part,) for part in range(len(header[0]))], *header[1:]


def text_cost(value: object) -> float:
    return deflated_size(ascii(value).replace(" ", "")) * MIX_PER_DEFLATE


def pack_for_game(
    wholes: Sequence[Whole], shapes: Sequence[Shape], asks_for_nodes: bool, *, fast: bool = False
) -> tuple[dict[str, object], list[float]]:
    """What the shipped modules are specialised with, and about how many bytes each model takes. Whole ones come first."""
    features = needs(wholes, asks_for_nodes=asks_for_nodes)
    every = [*(model.shape for model in wholes), *shapes]
    stream = cheapest(every, fast=fast, must_traverse=True, must_learn=features.has_corners)
    files = texture_files(textures_of(wholes), 0 if fast else IMAGE_SECONDS, IMAGE_DECODER_BYTES)
    unpaid = dict(zip((each.key for each in files.textures), files.sizes, strict=True))

    costs = [data_cost(stream) * share / sum(stream.shares) for share in stream.shares]
    writer, taken = CornerWriter(Writer(stream.features)), list[Any]()
    meshes = replace(stream, headers=tuple(map(numbered_parts, stream.headers[: len(wholes)]))).decode(gives_faces=True)
    for at, (model, polygons) in enumerate(zip(wholes, meshes, strict=True)):
        own = [*([tuple(channels(model))] if features.has_corners else []), *fields(model, features, files.textures)]
        costs[at] += sum(writer.write(model, polygons).values()) + text_cost(own)
        costs[at] += sum(unpaid.pop(each.key, 0) for each in model.materials if each)
        taken += own
    headers = [(model.parts, *header[1:]) for model, header in zip(wholes, stream.headers, strict=False)]
    stream, digits = replace(stream, headers=(*headers, *stream.headers[len(wholes) :])), writer.writer.coder.digits()
    check(wholes, stream.decode(gives_faces=True), digits, stream.features)

    constants = stream.constants() | features.switches() | file_constants(files)
    constants |= {"GIVES_FACES": True, "GIVES_PARTS": bool(shapes), "WHOLE_COUNT": len(wholes)}
    return constants | {"FIELDS": tuple(taken), "CORNERS": digits}, costs


def file_constants(files: TextureFiles) -> dict[str, object]:
    contents = [files.coded.stream, *files.files] if files.coded else files.files
    is_large = sum(map(len, contents)) > MOST_IN_OCTAL
    texts = (
        base64.b64encode(each).decode() if is_large else (len(each), f"{int.from_bytes(each):o}") for each in contents
    )
    switches = {"HAS_IMAGE_CODEC": bool(files.coded), "IS_BASE64": is_large}
    return (files.coded.constants if files.coded else {}) | switches | {"FILES": tuple(texts)}


def check(wholes: Sequence[Whole], meshes: Sequence[Any], digits: str, features: Features) -> None:
    """Each comes back as the very arrays that a game gets from source."""
    ask, read_corners = decoder(features)["asker"](iter(digits)), corner_reader(features)
    for model, polygons in zip(wholes, meshes, strict=False):
        faces, textures = with_corners(polygons), textures_of([model])
        for channel in channels(model):
            read_corners(ask, faces, *channel)
        take = fields(model, ModelFeatures(), textures).__next__
        check_alike(Model(faces, model.shape.step, model.shape.origin, take, [None, *textures]), model)


def check_alike(decoded: Model, model: Whole) -> None:
    expected = assembled(model, lambda texture: texture)
    names = "triangles", "normals", "uvs", "colours", "joints", "weights", "skins"
    if not all(np.array_equal(getattr(decoded, name), getattr(expected, name)) for name in names):
        raise RuntimeError("the decoder does not give back the model that was packed")
