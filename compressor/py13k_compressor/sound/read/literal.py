"""Read nested JavaScript arrays of numbers, with their holes and comments, out of the code around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat

from py13k_compressor.problems import InputError, Origin

DEEPEST = 8
TOKEN = re.compile(
    r"""(?P<blank>[\s\u200b]+|//.*|/\*[\s\S]*?(?:\*/|\Z))
    |(?P<number>[-+\u2212]?\ *(?:0[xX][0-9a-fA-F]{1,12}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?))
    |(?P<hole>(?:undefined|null|void\ 0)\b)
    |(?P<word>[^\W\d][\w$]*|\$[\w$]*)
    |(?P<text>"(?:[^"\\]|\\[\s\S])*+"?|'(?:[^'\\]|\\[\s\S])*+'?|`[^`]*+`?)
    |(?P<mark>\.\.\.|[\s\S])""",
    re.VERBOSE,
)
CLOSERS = {"[": "]", "(": ")"}


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    at: int


@dataclass
class Array:
    """`places` has each item's offset in the text. A hole is `None`, and so is an object, such as a song's title."""

    at: int
    items: "list[float | Array | None]" = field(default_factory=list)
    places: list[int] = field(default_factory=list)


def tokens(text: str) -> Iterator[Token]:
    """The end comes for ever."""
    for found in TOKEN.finditer(text):
        if found.lastgroup != "blank":
            yield Token(str(found.lastgroup), found[0], found.start())
    yield from repeat(Token("end", "", len(text.rstrip())))


class Literal:
    """`zzfx(...[1,,2]);`, `zzfx(1,0,2)`, `new Sound([1,,2])` and `export default [1,,2]` give one `array`."""

    def __init__(self, text: str, file: str, advice: str) -> None:
        self.text, self.file, self.advice = text, file, advice
        self.tokens = tokens(text)
        self.token = next(self.tokens)
        self.array = self.read_statement()

    def error(self, at: int, cause: str, advice: str = "") -> InputError:
        """Such files are often one long line, so the column is given, and the quote starts near it."""
        start = self.text.rfind("\n", 0, at) + 1
        quote = self.text[max(start, at - 40) : at + 60].partition("\n")[0]
        origin = Origin(self.file, self.text.count("\n", 0, at) + 1)
        return InputError(origin, f"at column {at - start + 1}, {cause}", advice or self.advice, quote)

    def numbers(self, array: Array) -> list[float | None]:
        for item in array.items:
            if isinstance(item, Array):
                raise self.error(item.at, "there is a list where a number belongs")
        return [item for item in array.items if not isinstance(item, Array)]

    def take(self) -> Token:
        taken, self.token = self.token, next(self.tokens)
        return taken

    def unexpected(self, wanted: str) -> InputError:
        found = "the file ends" if self.token.kind == "end" else f"there is `{self.token.text[:20]}`"
        return self.error(self.token.at, f"{found} where {wanted} belongs")

    def read_statement(self) -> Array:
        while self.token.kind in ("word", "text") or self.token.text in ("=", ".", ";", ":"):
            self.take()
        if self.token.text in CLOSERS:
            array = self.read_array(CLOSERS[self.token.text], 0)
        elif self.token.kind in ("number", "hole") or self.token.text == ",":
            array = self.read_items(Array(self.token.at), "", 0)
        else:
            raise self.unexpected("a list of numbers")
        while self.token.kind == "word" or self.token.text in (";", ",", ".", "(", ")"):  # as in `.play();`
            self.take()
        if self.token.kind != "end":
            raise self.error(self.token.at, "more follows the end of the sound", "Keep one sound in each file.")
        return array

    def read_array(self, closer: str, depth: int) -> Array:
        if depth > DEEPEST:
            raise self.error(self.token.at, "the lists nest too deeply")
        array = self.read_items(Array(self.take().at), closer, depth)
        first = array.items[0] if array.items else None
        is_wrapped = closer == ")" and sum(isinstance(item, Array) for item in array.items) == 1
        return first if is_wrapped and isinstance(first, Array) else array

    def read_items(self, array: Array, closer: str, depth: int) -> Array:
        while self.token.text != closer:
            array.places.append(self.token.at)
            array.items.append(None if self.token.text == "," else self.read_item(depth))
            if self.token.text == ",":
                self.take()
            elif self.token.text != closer:
                raise self.unexpected(f"a comma or `{closer}`" if closer else "a comma")
        self.take()
        return array

    def read_item(self, depth: int) -> "float | Array | None":
        while self.token.text == "..." or (depth == 0 and self.token.text in ("zzfxM", "zzfxG")):
            self.take()
        if self.token.text in CLOSERS:
            return self.read_array(CLOSERS[self.token.text], depth + 1)
        if self.token.text == "{":
            self.skip_object()
            return None
        if self.token.kind not in ("number", "hole"):
            raise self.unexpected("a number")
        token = self.take()
        text = token.text.replace("\u2212", "-").replace(" ", "").lower()
        return None if token.kind == "hole" else float(int(text, 16)) if "x" in text else float(text)

    def skip_object(self) -> None:
        depth = 0
        while depth := depth + (self.token.text == "{") - (self.token.text == "}"):
            if self.token.kind == "end":
                raise self.unexpected("`}`")
            self.take()
        self.take()
