"""An image as a file holds it."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

GREY, RGB, INDEXED, RGBA = 0, 2, 3, 6  # PNG's colour types
NO_PALETTE: Bytes = np.zeros((0, 4), np.uint8)


@dataclass(frozen=True, eq=False)
class Picture:
    """`samples` is by row, column and channel. With a `palette` of RGBA entries, they are indices into it.

    `key` is the colour of an RGB picture that is not drawn. With a `header`, the file is that and then the samples as
    they are, in rows that each follow `padding` zeros: an uncompressed BMP or TGA. Otherwise it is a PNG.
    """

    samples: Bytes
    palette: Bytes = field(default_factory=NO_PALETTE.copy)
    key: bytes = b""
    header: bytes = b""
    padding: int = 1

    @property
    def width(self) -> int:
        return int(self.samples.shape[1])

    @property
    def height(self) -> int:
        return int(self.samples.shape[0])

    @property
    def colour_type(self) -> int:
        return INDEXED if len(self.palette) else {1: GREY, 3: RGB, 4: RGBA}[self.samples.shape[2]]

    @property
    def key_chunk(self) -> bytes:
        return np.array([*self.key], ">u2").tobytes()

    def colours(self) -> Bytes:
        """RGBA, but that a raw picture keeps its own order of channels."""
        if len(self.palette):
            return self.palette[self.samples[..., 0]]
        colours = np.full((self.height, self.width, 4), 255, np.uint8)
        colours[..., : max(self.samples.shape[2], 3)] = self.samples
        if self.key:
            colours[(self.samples == [*self.key]).all(2), 3] = 0
        return colours

    def symbols(self) -> tuple[Bytes, Bytes]:
        """Its palette and pixels for our codec, which tells entries by colour. So twins in use differ in alpha."""
        if not len(self.palette):
            return self.palette, self.colours()
        palette, entries = self.palette.copy(), packed(self.palette).tolist()
        for index in np.unique(self.samples).tolist():
            if twins := entries[:index].count(entries[index]):
                palette[index, 3] = 255 - min(twins, 254)
        return palette, palette[self.samples[..., 0]]

    def with_least_palette(self) -> "Picture":
        """Only the entries in use, in order of first use. A transparent one stays, since `convert()` keeps its key."""
        if not len(self.palette):
            return self
        entries, indices = distinct(self.colours())
        unused_key = self.palette[self.palette[:, 3] == 0][: int(entries[:, 3].all())]
        return replace(self, samples=indices.astype(np.uint8)[..., None], palette=np.vstack([entries, unused_key]))


def packed(colours: Bytes) -> NDArray[np.uint32]:
    """One number for each colour."""
    return np.ascontiguousarray(colours).view("<u4")[..., 0]


def distinct(colours: Bytes) -> tuple[Bytes, NDArray[np.intp]]:
    """The colours in order of first use, and each pixel's place among them."""
    values, first, inverse = np.unique(packed(colours), return_index=True, return_inverse=True)
    order = np.argsort(first)
    return values[order].view(np.uint8).reshape(-1, 4), np.argsort(order)[inverse].reshape(colours.shape[:-1])
