"""What every packer gives back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Packed:
    """A raw deflate stream, and for each byte of the payload the bits of the stream that it accounts for."""

    packer: str
    payload: bytes
    stream: bytes
    bits: tuple[float, ...]
