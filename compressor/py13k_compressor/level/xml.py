"""Take out of XML what its reader cannot see. Unlike in JSON, white space between tags is data to some readers."""

import re
from collections.abc import Iterator
from enum import IntEnum
from xml.etree import ElementTree

TOKEN = re.compile(
    rb"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>|[^<]+""", re.DOTALL
)
VALUE_OR_SPACE = re.compile(rb"""("[^"]*"|'[^']*')|\s+(?=[\s=/>])|(?<==)\s+|(\s)""")
USUAL_DECLARATION = re.compile(
    rb"""\A(\xef\xbb\xbf)?<\?xml\s+version=.1\.0.(\s+encoding=.utf-8.)?\s*\?>\s*""", re.IGNORECASE
)
SPACE = " \t\r\n"


class Sees(IntEnum):
    """Each is more than the one before."""

    ATTRIBUTES = 0  # and the text of elements with no children
    TEXT = 1  # also that before an element's first child
    TAILS = 2  # also that after an element
    NODES = 3  # also comments, and the declaration


def minify_xml(content: bytes, sees: Sees) -> bytes:
    """One that does not parse, has a DTD or is in UTF-16 is left alone."""
    if b"<!DOCTYPE" in content or b"\0" in content or (before := parsed(content, sees)) is None:
        return content
    tokens = TOKEN.findall(content)
    if sees < Sees.NODES:
        tokens = TOKEN.findall(USUAL_DECLARATION.sub(b"", b"".join(t for t in tokens if not t.startswith(b"<!--"))))
    smaller = b"".join(kept(tokens, sees))
    return smaller if parsed(smaller, sees) == before else content


def kept(tokens: list[bytes], sees: Sees) -> Iterator[bytes]:
    for before, token, after in zip([b"</", *tokens], tokens, [*tokens[1:], b""], strict=False):
        if is_tag(token):
            yield VALUE_OR_SPACE.sub(lambda found: found[1] or (b" " if found[2] else b""), token)
        elif (
            not token.isspace()
            or not is_tag(before)
            or (after and (not is_tag(after) or sees >= needed_to_see(before, after)))
        ):
            yield token


def is_tag(token: bytes) -> bool:
    return token.startswith(b"<") and not token.startswith((b"<!", b"<?"))


def needed_to_see(before: bytes, after: bytes) -> Sees:
    if before.startswith(b"</") or before.endswith(b"/>"):
        return Sees.TAILS
    return Sees.ATTRIBUTES if after.startswith(b"</") else Sees.TEXT


def parsed(content: bytes, sees: Sees) -> list[object] | None:
    try:
        elements = list(ElementTree.fromstring(content).iter())
    except (ElementTree.ParseError, ValueError, LookupError):
        return None

    def seen(text: str | None, is_seen: bool) -> str | None:
        return text if is_seen or (text or "").strip(SPACE) else None

    return [
        (e.tag, e.items(), len(e), seen(e.text, sees >= Sees.TEXT or not len(e)), seen(e.tail, sees >= Sees.TAILS))
        for e in elements
    ]
