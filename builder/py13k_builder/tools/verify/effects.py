"""What one run did besides drawing: the text that it printed, the sounds that it played and the files that it wrote."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice

from py13k_builder.tools.verify.scrub import Line, Scrubber
from py13k_builder.tools.verify.stage import Stage
from py13k_builder.tools.verify.written import File, Written

MOST_LINES = 1_000_000
# These depend on how a picture or a shader is encoded, or on what a driver has cached.
LIBRARY_CHATTER = re.compile(r"libpng warning: |libEGL |MESA[:-]|Mesa[: ]|ALSA lib ")


class Stream(Enum):
    """Each is a file in the run's scratch folder."""

    OUTPUT = "output"
    ERRORS = "errors"
    SOUNDS = "sounds"


@dataclass(frozen=True)
class Effects:
    """`written` names the files that this run changed. `files` also has those that the other run did."""

    streams: dict[Stream, list[Line]]
    written: frozenset[str]
    files: dict[str, File]


class EffectLog:
    def __init__(self, stage: Stage) -> None:
        """Made before the game starts."""
        self.paths = {stream: stage.scratch / stream.value for stream in Stream}
        for path in self.paths.values():
            path.touch()
        self.frame_ends: dict[Stream, list[int]] = {stream: [] for stream in Stream}
        self.scrubber = Scrubber(stage.places)
        self.written = Written(stage, self.scrubber)

    def end_frame(self) -> None:
        """The game is holding its frame, and its streams have no buffers, so their sizes tell what came before it."""
        for stream, path in self.paths.items():
            self.frame_ends[stream].append(path.stat().st_size)

    def lines(self, stream: Stream) -> Iterator[Line]:
        with self.paths[stream].open("rb") as file:
            end = 0
            for line in islice(file, MOST_LINES):
                end += len(line)
                yield Line(line.decode(errors="backslashreplace"), bisect_left(self.frame_ends[stream], end) + 1)

    def effects(self, names: set[str], build_warnings: frozenset[str]) -> Effects:
        """`names` are the files to read. From source, the kit repeats the build's warnings, line for line."""
        errors = (
            line
            for line in self.lines(Stream.ERRORS)
            if not LIBRARY_CHATTER.match(line.text) and line.text.rstrip() not in build_warnings
        )
        streams = {
            Stream.OUTPUT: self.scrubber.scrub(self.lines(Stream.OUTPUT)),
            Stream.ERRORS: self.scrubber.scrub(errors),
            Stream.SOUNDS: [sound(line) for line in self.lines(Stream.SOUNDS) if line.text.endswith("\n")],
        }
        return Effects(streams, frozenset(self.written.names()), self.written.files(names))


def sound(line: Line) -> Line:
    """Unlike a printed line, a sound must also come in the same frame."""
    text, file = json.loads(line.text)
    return Line(f"frame {line.frame:,}: {text}", line.frame, file)
