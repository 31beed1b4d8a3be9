"""Sizes as people write them."""

import re
from fractions import Fraction

SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,9})?)\s*(?:([km])(?:i?b)?|b|bytes)?", re.IGNORECASE)
GROUPED = re.compile(r"[0-9]{1,3}(,[0-9]{3})+( bytes)?")  # as py13k prints them
UNITS = {"": 1, "k": 1024, "m": 1024 * 1024}


def parse_size(text: str) -> int | None:
    """`13k`, `13 KiB` and `13312` => 13312. None if that is no size, or less than a byte."""
    text = text.strip()
    size = SIZE.fullmatch(text.replace(",", "") if GROUPED.fullmatch(text) else text)
    if not size or ("." in size[1] and not size[2]):  # 13.312 is how some countries write 13,312
        return None
    return int(Fraction(size[1]) * UNITS[(size[2] or "").lower()]) or None
