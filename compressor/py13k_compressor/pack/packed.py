"""What every packer gives back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Packed:
    """`payload` is the text of `__main__.py`, and `stream` is its raw deflate.

    `bits` has, for each byte of the code that was packed, the bits of the stream that it accounts for. The rest of the
    stream is the self-extractor. `startup` is the CPU seconds that unpacking takes, estimated from counted operations.
    If it `is_cached`, only the first start takes that long.
    """

    packer: str
    payload: bytes
    stream: bytes
    bits: tuple[float, ...]
    startup: float = 0.0
    is_cached: bool = False
