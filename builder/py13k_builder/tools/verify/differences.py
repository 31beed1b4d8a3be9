"""Where a zip's effects first differ from its source's, leaving out whatever the source does not itself repeat."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from py13k_builder.tools.verify.effects import Effects, Stream
from py13k_builder.tools.verify.scrub import Line
from py13k_builder.tools.verify.written import Content, File

NUMBER = re.compile(r"-?[0-9a-f]*\d[0-9a-f]*")
SHOWN_BYTES = 16


@dataclass(frozen=True)
class Difference:
    """`subject` is a stream or a file's name, and `where` a place in it. A side is None if it ends before that place.

    If the source does not repeat, `other` is from another run of the source rather than from the zip.
    """

    subject: Stream | str
    where: str
    source: Line | None
    other: Line | None
    source_repeats: bool = True
    frame: int = 0


def differences(source: Effects, packed: Effects, again: Sequence[Effects] = ()) -> list[Difference]:
    """`again` are more runs of the source."""
    found: list[Difference] = []
    for stream, lines in source.streams.items():
        found += in_lines(stream, lines, packed.streams[stream], [run.streams[stream] for run in again])
    # A file that is named after its process, say, is in no run of the source under the name that the zip gave it.
    varied = {name for run in again for name in run.written ^ source.written}
    unsteady_folders = set(map(posixpath.dirname, varied))
    for name in sorted(source.files):
        if name in source.written or posixpath.dirname(name) not in unsteady_folders:
            found += in_file(name, source.files[name], packed.files[name], [run.files[name] for run in again])
    return found


def in_lines(
    subject: Stream | str, source: list[Line], packed: list[Line], again: list[list[Line]]
) -> Iterator[Difference]:
    """Where runs of the source differ only in numbers, lines of that shape are compared without their numbers.

    Where they differ in more, as when threads print, nothing from that frame on is compared.
    """
    if first_difference(subject, source, packed) is None:
        return
    loose: set[str] = set()
    unsteady_frame = None
    for row in zip_longest(source, *again):
        if len({line and line.text for line in row}) > 1:
            if len(shapes := {line and shape(line) for line in row}) > 1:
                unsteady_frame = min(line.frame for line in row if line)
                break
            loose |= shapes
    if own := next(filter(None, (first_difference(subject, source, run) for run in again)), None):
        yield replace(own, source_repeats=False)
    found = first_difference(subject, source, packed, frozenset(loose))
    if found and (unsteady_frame is None or found.frame < unsteady_frame):
        yield found


def shape(line: Line) -> str:
    return NUMBER.sub("#", line.text)


def first_difference(
    subject: Stream | str, source: list[Line], other: list[Line], loose: frozenset[str] = frozenset()
) -> Difference | None:
    for number, (one, two) in enumerate(zip_longest(source, other), 1):
        if not (one and two and (one.text == two.text or (shape(one) == shape(two) and shape(one) in loose))):
            frame = min(line.frame for line in (one, two) if line)
            return Difference(subject, f"line {number:,}", one, two, frame=frame)
    return None


def in_file(name: str, source: File, packed: File, again: list[File]) -> Iterator[Difference]:
    runs = [source, *again]
    # An old log is not shipped, so the zip starts the file that the source adds to.
    is_continued = source.added is not None and not packed.was_there and source.content != packed.content
    content, *repeats = (run.added if is_continued else run.content for run in runs)
    if content == packed.content:
        return
    texts = [each for each in (content, packed.content, *repeats) if isinstance(each, list)]
    if len(texts) == len(runs) + 1:
        yield from in_lines(name, texts[0], texts[1], texts[2:])
        return
    other = next((each for each in repeats if each != content), packed.content)
    repeats_itself = all(each == content for each in repeats)
    was_there = source.was_there if content is None or not repeats_itself else packed.was_there
    yield replace(in_data(name, content, other, was_there), source_repeats=repeats_itself)


def in_data(name: str, source: Content, other: Content, was_there: bool) -> Difference:
    """`was_there` is about the side that has no file, if there is one."""
    if source is None or other is None:
        absent = Line("", note="deleted" if was_there else "not written")
        first, second = (absent if each is None else opening(each) for each in (source, other))
        return Difference(name, "", first, second)
    one, two = as_bytes(source), as_bytes(other)
    at = shared_length(one, two)
    rows = [Line(data[at : at + SHOWN_BYTES].hex(" ")) if data[at:] else None for data in (one, two)]
    return Difference(name, f"byte {at:,}", rows[0], rows[1])


def shared_length(one: Sequence[object], two: Sequence[object]) -> int:
    unequal = (at for at, pair in enumerate(zip(one, two, strict=False)) if pair[0] != pair[1])
    return next(unequal, min(len(one), len(two)))


def opening(content: list[Line] | bytes) -> Line:
    if isinstance(content, bytes):
        return Line("", note=f"{len(content):,} bytes")
    return content[0] if content else Line("", note="empty")


def as_bytes(content: list[Line] | bytes) -> bytes:
    return content if isinstance(content, bytes) else "".join(line.text for line in content).encode()
