"""A picture or a sound that the report can hold in itself."""

import base64
import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image


def data_url(pixels: NDArray[np.uint8]) -> str:
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return bytes_url("image/png", file.getvalue())


def bytes_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
