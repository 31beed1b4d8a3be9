"""What `model()` is in a zip, once the build has written the game's models into it."""

from py13k_compressor.mesh.decode import asker
from py13k_compressor.mesh.runtime import CORNERS, FIELDS, FILES, HEADERS, MODELS
from py13k_compressor.model.shipped.corners import read_corners, with_corners
from py13k_compressor.model.shipped.model import Model

HAS_CORNERS = True
HAS_TEXTURES = True
HAS_IMAGE_CODEC = True  # the first of `FILES` is a stream of many textures, which come before the rest
IS_BASE64 = True  # or else a file is its length and its octal digits, on which the packer wastes less

WHOLE_COUNT = 0  # whole models come first among `MODELS`

if HAS_IMAGE_CODEC:
    from py13k_compressor.image.decode import decode

if HAS_TEXTURES:
    import io

    import pygame

    if IS_BASE64:
        import base64

    files = [base64.b64decode(file) if IS_BASE64 else int(file[1], 8).to_bytes(file[0]) for file in FILES]
    if HAS_IMAGE_CODEC:
        files[:1] = decode(files[0]).values()
    textures = [None, *[pygame.image.load(io.BytesIO(file)) for file in files]]
if HAS_CORNERS:
    ask = asker(iter(CORNERS))
take = iter(FIELDS).__next__
for index in range(WHOLE_COUNT):
    faces = with_corners(MODELS[index])
    if HAS_CORNERS:
        for channel in take():
            read_corners(ask, faces, *channel)
    MODELS[index] = Model(faces, HEADERS[index][1], HEADERS[index][2], take, textures if HAS_TEXTURES else 0)  # type: ignore[call-overload]


def model(index: int) -> Model:
    return MODELS[index]  # type: ignore[return-value]
