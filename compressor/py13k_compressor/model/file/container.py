"""Many whole models in one file. docs/reference/formats.md describes it."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from PIL import Image

from py13k_compressor.image.encode import WIDEST
from py13k_compressor.image.encode import decoder as image_decoder
from py13k_compressor.image.period import PERIODS
from py13k_compressor.image.picture import RGB, RGBA
from py13k_compressor.mesh.decode import asker
from py13k_compressor.mesh.encode import Writer, answers, header_of
from py13k_compressor.mesh.features import Features, decoder
from py13k_compressor.mesh.file.container import PackedFile, check_names, count_of_models
from py13k_compressor.mesh.file.fields import Fields
from py13k_compressor.mesh.file.frame import digits_of, framed
from py13k_compressor.mesh.file.headers import read_header, write_header
from py13k_compressor.mesh.smoothness import is_smooth
from py13k_compressor.mesh.traversal import Traversal
from py13k_compressor.model.encode import CornerWriter, check_alike, numbered_parts
from py13k_compressor.model.features import ModelFeatures, channels, fields, textures_of
from py13k_compressor.model.file.headers import listed, whole_header
from py13k_compressor.model.quantise import Whole
from py13k_compressor.model.shipped.corners import read_corners, with_corners
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.texture_files import texture_files
from py13k_compressor.model.textures import MOST_TEXELS

FORMAT = 3
IMAGE_SECONDS = 15
MOST_SLOTS = 10**8


@dataclass(frozen=True)
class Unpacked:
    """`names` has one for each node. Each texture of `model` is an image file's bytes."""

    model: Model
    names: Sequence[str]


def pack_wholes(models: Mapping[str, Whole]) -> PackedFile:
    writer = Writer(Features())
    coder, corners = Fields(writer.tell), CornerWriter(writer)
    read_faces = decoder(writer.features, is_told=True, gives_faces=True)["read_model"]
    files = texture_files(textures_of(models.values()), IMAGE_SECONDS, 0)
    blobs, codec = (
        [files.coded.stream if files.coded else b"", *files.files],
        files.coded.constants if files.coded else {},
    )
    texture_header(coder, list(map(len, blobs)), codec)
    unpaid, sizes = dict(zip((each.key for each in files.textures), files.sizes, strict=True)), {}

    coder.count("models", len(models))
    for name, model in models.items():
        before, script = writer.coder.bits, Traversal(model.shape, is_smooth=is_smooth(model.shape)).script()
        header = header_of(script, writer.features)
        write_header(coder, name, ([name] * len(model.parts), *header[1:]))
        whole_header(coder, (model.parts, channels(model), *fields(model, ModelFeatures(), files.textures)))
        writer.answers = answers(script, writer.features)
        corners.write(model, read_faces(writer.ask, *numbered_parts(header)))
        sizes[name] = (writer.coder.bits - before) / 8 + sum(
            unpaid.pop(each.key, 0) for each in model.materials if each
        )

    data = framed(FORMAT, writer.coder.digits(), b"".join(blobs))
    for unpacked, model in zip(read_wholes(data[5:-4]).values(), models.values(), strict=True):
        check_alike(unpacked.model, model)
    return PackedFile(data, sizes)


def texture_header(coder: Fields, lengths: Sequence[int], codec: Mapping[str, Any]) -> tuple[list[int], dict[str, Any]]:
    """The length of the image codec's stream and of each file, and the codec's constants."""
    lengths = [coder.count("length", each) for each in listed(coder, "files", lengths, 0)]
    images = [
        (
            str(at),
            coder.count_to(WIDEST, "side", width),
            coder.count_to(MOST_TEXELS // max(width, 1), "side", height),
            coder.count_to(PERIODS[-1], "period", period),
            RGBA if coder.count("has alpha", colour_type == RGBA) else RGB,
            0,
            b"",
        )
        for at, (_, width, height, period, colour_type, *_) in enumerate(
            listed(coder, "images", codec.get("IMAGES", ()), (0,) * 5)
        )
    ]
    if not images:
        return lengths, {}
    shading, slots = (
        coder.count("shading", codec.get("HAS_SHADING", 0)),
        coder.count_to(MOST_SLOTS, "slots", codec.get("SLOT_COUNT", 0)),
    )
    return lengths, {"IMAGES": images, "HAS_SHADING": shading, "SLOT_COUNT": slots}


def read_wholes(body: bytes) -> dict[str, Unpacked]:
    ask, read_faces = asker(digits_of(body)), decoder(Features(), gives_faces=True, is_wary=True)["read_model"]
    coder, models = Fields(lambda _, *contexts: ask(*contexts)), dict[str, Unpacked]()
    lengths, codec = texture_header(coder, (), {})
    stream, *files = (body[start:end] for start, end in pairwise(accumulate(lengths, initial=len(body) - sum(lengths))))
    textures = [None, *(image_decoder(codec)(stream).values() if codec else ()), *files]
    for file in filter(None, textures):
        check_image(file)
    for _ in range(count_of_models(coder)):
        name, (_, step, origin, *rest) = read_header(coder)
        parts, wanted, *taken = whole_header(coder)
        check_names(name, [*taken[-1], *(clip[0] for clip in taken[-2])], models)
        faces = with_corners(read_faces(ask, parts, step, origin, *rest))
        for channel in wanted:
            read_corners(ask, faces, *channel)
        models[name] = Unpacked(Model(faces, step, origin, iter(taken).__next__, textures), taken[-1])
        check_numbers(models[name].model)
    return models


def check_image(file: bytes) -> None:
    try:
        Image.open(io.BytesIO(file), formats=("PNG", "WEBP", "JPEG")).load()
    except Exception:  # Pillow's decoders raise many kinds
        raise ValueError("a texture cannot be decoded") from None


def check_numbers(model: Model) -> None:
    arrays = model.triangles, model.normals, model.uvs, model.unbind, *(model.posed(clip)[0] for clip in model.curves)
    are_shares = all(((each >= 0) & (each <= 1)).all() for each in (model.colours, model.weights))
    if not (are_shares and all(np.isfinite(each).all() for each in arrays) and model.joints.min() >= 0):
        raise ValueError("no model has such numbers")
