"""Take the white space out of JSON. All else stays byte for byte, so it reads alike under any encoding."""

import json
import re
from codecs import BOM_UTF8

STRING_OR_SPACE = re.compile(rb'("[^"\\]*(?:\\.[^"\\]*)*")|[ \t\r\n]+')


def minify_json(content: bytes) -> bytes:
    """One that does not parse is left alone, since its error gives a line and a column."""
    if (before := parsed(content)) is None:
        return content
    smaller = STRING_OR_SPACE.sub(rb"\1", content)
    if parsed(smaller) != before:
        raise AssertionError("minified JSON does not parse as it did")
    return smaller


def parsed(content: bytes) -> list[object] | None:
    """With the order of keys, repeated keys, and the spelling of numbers."""
    try:
        text = content.removeprefix(BOM_UTF8).decode("latin-1")
        return [json.loads(text, object_pairs_hook=tuple, parse_float=str, parse_int=str, parse_constant=str)]
    except (ValueError, RecursionError):
        return None
