"""Write what the corners of whole models carry, and gather all that a game ships of its models."""

import ast
import base64
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.mesh.encode import Stream, Writer, number_answers, selection_answers
from py13k_compressor.mesh.feature_selection import MIX_PER_DEFLATE, cheapest, data_cost
from py13k_compressor.mesh.features import Features, decoder
from py13k_compressor.mesh.quantise.rings import canonical
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.traversal import Selection
from py13k_compressor.model.features import ModelFeatures, assembled, channels, fields, needs, textures_of
from py13k_compressor.model.quantise import Corner, Whole
from py13k_compressor.model.shipped import corners, pose
from py13k_compressor.model.shipped import model as model_code
from py13k_compressor.model.shipped.corners import CELL, with_corners
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.texture_files import TextureFiles, texture_files
from py13k_compressor.python.specialise import specialise

IMAGE_DECODER_BYTES = 1000
IMAGE_SECONDS = 1.0  # models are decoded at every start
MOST_IN_OCTAL = 4000  # bytes: more take too long to unpack, at nearly three digits each


@cache
def specialised(module: ModuleType, features: ModelFeatures, *, is_told: bool) -> CodeType:
    path = Path(str(module.__file__))
    tree = specialise(ast.parse(path.read_bytes()), features.switches() | {"IS_TOLD": is_told})
    return compile(tree, str(path), "exec")


def shipped(mesh: Features, features: ModelFeatures, encoder: "CornerWriter | None" = None) -> dict[str, Any]:
    """The globals of the code that a game with these features ships."""
    scope: dict[str, Any] = {}
    for module in model_code, pose, corners:  # each replaces what the last imported from it
        exec(specialised(module, features, is_told=bool(encoder)), scope)
    scope.update(ENCODER=encoder, read_vector=decoder(mesh)["read_vector"])
    return scope


class CornerWriter:
    """Runs the decoder of corners, but tells it each answer."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.truths = writer, dict[int, Corner]()
        self.read_corners = shipped(writer.features, ModelFeatures(), self)["read_corners"]

    def expect(self, corner: Corner, channel: int, offered: list[Any], guesses: Sequence[Any], bits: int) -> None:
        value = self.truths[id(corner)][channel]
        answers = selection_answers(Selection(offered.index(value) if value in offered else len(offered), len(offered)))
        for number, *near in () if value in offered else zip(value, *guesses, strict=True):
            answers += number_answers(number, [*dict.fromkeys(near)], bits)
        self.writer.answers = iter(answers)

    def write(self, model: Whole, polygons: Sequence[Any]) -> dict[int, float]:
        """The bytes that each channel took. `polygons` are in the decoder's order, with their parts numbered."""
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
    """What the shipped modules are specialised with, and about each model's bytes. Whole ones come first."""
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
    check(wholes, stream, features, digits, taken, files)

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


def check(
    wholes: Sequence[Whole], stream: Stream, features: ModelFeatures, digits: str, taken: list[Any], files: TextureFiles
) -> None:
    """The code that ships gives each model back, as `py13k/_models.py` runs it."""
    code, take = shipped(stream.features, features), iter(taken).__next__
    ask = decoder(stream.features)["asker"](iter(digits))
    for model, polygons, header in zip(wholes, stream.decode(gives_faces=True), stream.headers, strict=False):
        faces = code["with_corners"](polygons)
        for channel in take() if features.has_corners else ():
            code["read_corners"](ask, faces, *channel)
        check_alike(code["Model"](faces, *header[1:3], take, [None, *files.textures]), model)


def check_alike(decoded: Model, model: Whole) -> None:
    """It has the very arrays that a game gets from source."""

    def arrays(each: Model) -> list[np.ndarray]:
        posed = (array for clip, seconds in each.clips.items() for array in each.posed(clip, seconds / 3))
        return [each.triangles, each.normals, each.uvs, each.colours, *each.posed(), *posed]

    pairs = zip(arrays(decoded), arrays(assembled(model, lambda texture: texture)), strict=True)
    if not all(np.array_equal(*pair) for pair in pairs):
        raise RuntimeError("the decoder does not give back the model that was packed")
