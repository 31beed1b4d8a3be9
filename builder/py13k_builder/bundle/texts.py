"""Choose the data files that go in with the code, and so share its packer.

Text files, in any script or code page, go in with the code and compress with it. Beyond 8 KB of them, `build` packs up
to four ways, with up to 256 KB there, and keeps the smallest. With `--fast`, or more than 1 MB of data, 16 KB go there.
The other files are compressed together, by deflate or lzma, in a second entry of the zip, whose headers cost 78 bytes.
`--packer deflate` avoids lzma here too.
"""

from collections.abc import Callable, Mapping

SURELY_WITH_CODE = 8 * 1024  # so little cannot slow the packer much
USUAL_ROOM = 16 * 1024
ROOMS = (SURELY_WITH_CODE, USUAL_ROOM, 48 * 1024, 256 * 1024)

Texts = tuple[str, ...]


def texts_within(files: Mapping[str, bytes], room: int) -> Texts:
    """The smallest first."""
    names = []
    for name in sorted(files, key=lambda name: (len(files[name]), name)):
        if len(files[name]) <= room and is_text(files[name]):
            names.append(name)
            room -= len(files[name])
    return tuple(sorted(names))


def is_text(content: bytes) -> bool:
    """In any code page. Other data would need too many escapes."""
    strays = len(content) - len(content.decode(errors="ignore").encode())
    return b"\0" not in content and strays <= len(content) // 16


def best_texts(files: Mapping[str, bytes], size_with: Callable[[Texts], int]) -> Texts:
    """More text leaves `mix` time for fewer contexts, and lzma is better at long repeats, so sizes decide."""
    options = list(dict.fromkeys(texts_within(files, room) for room in ROOMS))
    return min(options, key=size_with) if len(options) > 1 else options[0]
