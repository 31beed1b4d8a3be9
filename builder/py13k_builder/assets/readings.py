"""What a game may do with the content of a data file. A kind of asset changes a file only if it knows all of that."""

from dataclasses import dataclass
from enum import Enum, auto

from py13k_compressor.problems import Origin


class Reader(Enum):
    """All but the first three are parsers, each of which refuses the others' files, changed or not."""

    BYTES = auto()  # anything at all
    TEXT = auto()  # anything, once it has been decoded as strict UTF-8
    STREAM = auto()  # an open file, which is followed to one of the others
    IMAGE = auto()
    FONT = auto()
    SOUND = auto()
    MUSIC = auto()  # which goes by the file's ending
    JSON = auto()
    ELEMENT_TREE = auto()
    DOM = auto()
    PYTMX = auto()
    PICKLE = auto()


@dataclass(frozen=True)
class Reading:
    """`methods` are all that is used of the parser's result, as `name` or `name(...)`. None if that could be anything.

    If it `is_sure`, the path says more of the file than its ending.
    """

    reader: Reader
    methods: frozenset[str] | None = None
    is_sure: bool = False
    origin: Origin | None = None
