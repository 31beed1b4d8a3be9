"""A quick measure of how well a text compresses, for choosing between ways to write it."""

import zlib


def deflated_size(text: str) -> int:
    return len(zlib.compress(text.encode("utf-8", "replace"), 9, -zlib.MAX_WBITS))
