"""Compile a C file at its first use, and keep the result beside it, as Python does with bytecode."""

import ctypes
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

# A fused multiply-add rounds once where Python rounds twice.
FLAGS = ("-O2", "-ffp-contract=off", "-shared", "-fPIC", "-lm")


def load_library(source: Path) -> ctypes.CDLL | None:
    """None if nothing here can compile it. A library is named for its source and its own bytes, so damage shows."""
    folder = source.with_name("__pycache__")
    stem = f"{source.stem}.{digest(source.read_bytes() + ascii((FLAGS, sys.platform, platform.machine())).encode())}"
    for kept in folder.glob(f"{stem}.*.so"):
        with suppress(OSError):
            if kept.name == f"{stem}.{digest(kept.read_bytes())}.so":
                return ctypes.CDLL(str(kept))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        built = Path(scratch, "library.so")
        for compiler in compilers():
            with suppress(OSError, subprocess.CalledProcessError):
                subprocess.run([*compiler, source, "-o", built, *FLAGS], capture_output=True, check=True, cwd=scratch)
                with suppress(OSError):  # a read-only installation compiles it in each process
                    folder.mkdir(exist_ok=True)
                    draft = shutil.copy(built, folder / Path(scratch).name)
                    built = Path(draft).replace(folder / f"{stem}.{digest(built.read_bytes())}.so")
                return ctypes.CDLL(str(built))
    return None


def compilers() -> Iterator[list[str]]:
    # Without its developer tools, macOS has a `cc` that only opens a window to offer them.
    if sys.platform != "darwin" or not subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode:
        yield from ([os.path.abspath(found)] for found in map(shutil.which, ("cc", "gcc", "clang")) if found)
    if find_spec("ziglang"):
        yield [sys.executable, "-m", "ziglang", "cc"]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
