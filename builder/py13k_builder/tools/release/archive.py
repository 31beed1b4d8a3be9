"""Pack a folder for download, with its links and executable bits, and nothing of who made it or when."""

import gzip
import io
import os
import stat
import tarfile
import zipfile
from pathlib import Path

DATE, SECONDS = (2020, 1, 1, 0, 0, 0), 1_577_836_800
UNIX = 3


def contents(folder: Path) -> list[tuple[str, Path]]:
    """Each file and link, under the folder's own name."""
    paths = (Path(top, name) for top, folders, files in os.walk(folder) for name in (*folders, *files))
    return sorted((p.relative_to(folder.parent).as_posix(), p) for p in paths if p.is_symlink() or p.is_file())


def mode_of(path: Path) -> int:
    return 0o755 if path.lstat().st_mode & stat.S_IXUSR else 0o644


def as_zip(folder: Path) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, path in contents(folder):
            entry, is_link = zipfile.ZipInfo(name, DATE), path.is_symlink()
            entry.create_system = UNIX
            entry.external_attr = ((stat.S_IFLNK if is_link else stat.S_IFREG) | mode_of(path)) << 16
            archive.writestr(entry, os.readlink(path) if is_link else path.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return file.getvalue()


def as_tar(folder: Path) -> bytes:
    file = io.BytesIO()
    with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
        for name, path in contents(folder):
            entry, data = tarfile.TarInfo(name), b"" if path.is_symlink() else path.read_bytes()
            entry.mode, entry.mtime, entry.size = mode_of(path), SECONDS, len(data)
            if path.is_symlink():
                entry.type, entry.linkname = tarfile.SYMTYPE, os.readlink(path)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()
