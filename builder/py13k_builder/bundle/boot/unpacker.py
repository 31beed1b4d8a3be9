"""Put the game's files in a folder of the player's own, and start the game there.

    ~/.py13k/ID/files/      the game's folder
    ~/.py13k/ID/shipped.1   what the last zip put there: a dictionary of contents by name, in marshal's format 2
    ~/.py13k/ID/decoded     the files that a decoder last made, so that it runs only once

An update may replace or remove only what a zip put there and nobody has written since. Such a file has a stamp: the
fraction of a second in its modification time is a checksum of its name and content. The stamp arrives with the file, in
one rename, so the two agree wherever an update is cut short. Where stamps do not last, as in a copy of the folder or
on FAT, the record decides. The sign of that is that it has lost its own stamp, or that all of its several files have.
"""

from typing import Any

HOME = "~/.py13k/game/files"
FORMERS: tuple[str, ...] = ()
COPIES = False
HAS_ARGUMENTS = False
START = ""
ENTRY = "main.py"
UPDATES = True
HAS_TEXTS = True
HAS_BUNDLE = True
IS_LZMA = False
HAS_STRAY_BYTES = False
HAS_DECODER = False
IS_CACHED = False
DIGEST = 0
FOLDERS: tuple[str, ...] = ()
EXECUTABLES: tuple[str, ...] = ()
REMOVABLE: tuple[str, ...] = ()
SEARCH: tuple[str, ...] = ()
LATER_SEARCH: tuple[str, ...] = ()
SETS_FILE = True
SETS_ARGUMENT = True

BUNDLE = "d"
RECORD = "../shipped.1"
DECODED = "../decoded"
DRAFTS = "../.draft"
DRAFT = DRAFTS + "/files"
MAIN_LENGTH = 12  # of "/__main__.py"
SECOND = 1_000_000_000
TICK = 100  # nanoseconds, which is as fine as Windows keeps
__loader__: Any


def unpacker(texts: dict[str, str], decode: Any = None) -> None:
    """A folder that must be there, even if it is empty, has `None` for its content."""
    global __file__
    import marshal
    import os
    import shutil
    import sys
    import zlib
    from pathlib import Path

    files: Any = {}
    unstamped: dict[str, bytes] = {}

    def read(path: Path) -> Any:
        try:
            return path.read_bytes()
        except OSError:
            return None

    def stamp(path: Path, content: bytes | None) -> int:
        return zlib.crc32(bytes(path) + marshal.dumps(content, 2)) * TICK % SECOND

    def mark(place: Path, path: Path) -> None:
        time = place.stat().st_mtime_ns // SECOND * SECOND + stamp(path, read(place))
        os.utime(place, ns=(time, time))

    def is_ours(path: Path) -> bool:
        return path.exists() and (
            path.stat().st_mtime_ns % SECOND == stamp(path, read(path))
            or unstamped.get(path.as_posix(), 0) == read(path)
        )

    def is_stale(path: Path) -> bool:
        inner = [is_stale(each) for each in path.glob("*")]
        return all(inner) if inner else files.get(path.as_posix(), 0) != read(path) and is_ours(path)

    def put(path: Path, content: Any, top: Path) -> None:
        """The folders from `top` down arrive with it, so that none is ever left empty."""
        os.makedirs((DRAFT / path).parent, exist_ok=True)
        if FOLDERS and content is None:
            os.makedirs(DRAFT / path, exist_ok=True)
        else:
            (DRAFT / path).write_bytes(content)
        mark(DRAFT / path, path)
        (DRAFT / top).replace(top)

    if HAS_ARGUMENTS:
        sys.argv += [os.getcwd()]
    if UPDATES or COPIES:
        try:
            if UPDATES:
                import zipfile

                archive = __file__[:-MAIN_LENGTH]
                if os.path.isfile(archive) and zipfile.ZipFile(archive).testzip():  # Python itself checks nothing
                    raise OSError("the zip is damaged")
                if HAS_DECODER:
                    entry = __loader__.get_data(archive + ("/" + BUNDLE))
                if HAS_BUNDLE:
                    files = entry if HAS_DECODER else __loader__.get_data(archive + ("/" + BUNDLE))
                    if IS_LZMA:
                        import lzma

                        files = lzma.LZMADecompressor().decompress(files) if HAS_DECODER else lzma.decompress(files)
                    files = marshal.loads(files)
                if HAS_TEXTS:
                    for name in texts:
                        if HAS_STRAY_BYTES:
                            files[name] = texts[name].encode(errors="surrogateescape")
                        else:
                            files[name] = texts[name].encode()
                if FOLDERS:
                    files |= dict.fromkeys(FOLDERS)

            home = Path(HOME).expanduser()
            os.makedirs(home.parent.parent, exist_ok=True)
            os.chdir(home.parent.parent)
            with open(".lock", "a") as lock:  # the system releases it, however the process ends
                os.lockf(lock.fileno(), 1, 0) if os.name != "nt" else __import__("msvcrt").locking(lock.fileno(), 1, 1)
                if COPIES:
                    for name in FORMERS:
                        if os.path.isdir(name) and not home.parent.exists():
                            shutil.rmtree(".draft", True)
                            shutil.copytree(name, Path(".draft"), True).replace(home.parent)
                os.makedirs(home, exist_ok=True)
                os.chdir(home)
                if IS_CACHED:
                    try:  # zlib's checksum shows a file that was cut short or damaged
                        files |= marshal.loads(zlib.decompress(read(Path(DECODED))))[DIGEST]
                    except Exception:
                        after = decode(entry)
                        files |= after
                        Path(DECODED).write_bytes(zlib.compress(marshal.dumps({DIGEST: after}, 2)))
                elif HAS_DECODER:
                    files |= decode(entry)
                if UPDATES:
                    record = Path(RECORD)
                    try:
                        before = dict(marshal.loads(read(record)))
                    except Exception:
                        before = {}
                    same = [Path(name) for name in before if before[name] and read(Path(name)) == before[name]]
                    if same[1:] and not any(map(is_ours, same)):
                        os.utime(record)
                    if not is_ours(record):
                        unstamped = before
                    try:
                        for path in sorted(Path().rglob("*")):
                            if is_stale(path):
                                shutil.rmtree(DRAFTS, True)
                                os.makedirs(DRAFT, exist_ok=True)
                                path.replace(DRAFT + "/files")
                        shutil.rmtree(DRAFTS, True)
                        after = {}
                        for name in files:
                            path = top = Path(name)
                            while not top.parent.is_dir():
                                top = top.parent
                            if REMOVABLE and name in REMOVABLE:
                                after[name] = files[name]
                                if before.get(name) == files[name] and not path.exists():  # the game has deleted it
                                    continue
                            if not top.exists():
                                put(path, files[name], top)
                            if is_ours(path):
                                mark(path, path)
                                after[name] = files[name]
                        if read(record) != marshal.dumps(after, 2) or unstamped:
                            put(record, marshal.dumps(after, 2), record)
                    finally:
                        shutil.rmtree(DRAFTS, True)
        except Exception as error:
            sys.exit(f"Cannot unpack the game: {error}")
    else:
        try:
            folder = os.path.expanduser(HOME)
            os.makedirs(folder, exist_ok=True)
            os.chdir(folder)
        except Exception as error:
            sys.exit(f"Cannot unpack the game: {error}")
    if FOLDERS and not UPDATES:
        for name in FOLDERS:
            with __import__("contextlib").suppress(OSError):  # a save may be in the way
                os.makedirs(name)
    if EXECUTABLES:
        for name in filter(os.path.exists, EXECUTABLES):
            os.chmod(name, 0o755)
    if SEARCH:
        sys.path[:0] = map(os.path.abspath, SEARCH)
        sys.dont_write_bytecode = True  # or a module that an update changes within the second could go unnoticed
    if LATER_SEARCH:
        sys.path += map(os.path.abspath, LATER_SEARCH)
    if SETS_FILE:
        __file__ = os.path.abspath(ENTRY)
    if SETS_ARGUMENT:
        sys.argv[0] = os.path.abspath(ENTRY)
    if START:
        os.chdir(START)
