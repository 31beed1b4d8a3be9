"""Find which of a project's files are named in another."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

# What every format spells alike. A space or an accent may be escaped, so only what follows the last is looked for.
PLAIN_TAIL = re.compile(r"[a-z0-9_.-]*$")
LAST_FOLDER = re.compile(rb"([a-z0-9_.-]*)[/\\]+$")
WORD = re.compile(rb"[a-z0-9_]")
LONGEST_FOLDER = 64


def tail_of(name: str) -> bytes:
    return PLAIN_TAIL.search(name.lower())[0].encode()  # type: ignore[index]


class References:
    def __init__(self, names: Iterable[str]) -> None:
        self.files: dict[bytes, list[str]] = defaultdict(list)
        self.lengths: dict[bytes, set[int]] = defaultdict(set)  # of the names that have each ending
        for name in names:
            if tail := tail_of(name):
                self.files[tail].append(name)
                self.lengths[tail[max(tail.rfind(b"."), 0) :]].add(len(tail))

    def within(self, content: bytes) -> Iterator[str]:
        """In a binary file, such as a pickle, anything may stand beside a name."""
        text = content.replace(b"\0", b"").lower()
        is_binary = bool(re.search(rb"[\x01-\x08]", text))
        seen = set()
        for ending, lengths in self.lengths.items():
            for found in re.finditer(re.escape(ending), text):
                for start in (found.end() - length for length in lengths if length <= found.end()):
                    tail = text[start : found.end()]
                    if tail in self.files and (is_binary or not WORD.match(text, found.end())):
                        before = text[max(start - LONGEST_FOLDER, 0) : start]
                        folder = LAST_FOLDER.search(before)
                        key = tail, folder and folder[1], is_binary or not WORD.match(before[-1:])
                        if key not in seen:
                            seen.add(key)
                            yield from self.meant(*key)

    def meant(self, tail: bytes, folder: bytes | None, is_whole: bool) -> list[str]:
        """Of several files with one name, those in a folder of the name that goes before it, if there are any."""
        names = [name for name in self.files[tail] if is_whole or len(tail) < len(posixpath.basename(name))]
        return [name for name in names if folder and tail_of(posixpath.dirname(name)) == folder] or names
