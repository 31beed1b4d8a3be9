"""A packed program must not be able to tell that it was packed."""

import os
import zipfile

import pytest

from py13k_builder.bundle.archive import write_zip
from py13k_compressor.pack.choose import pack
from tests.harness.project import python

PROGRAM = """'A game.'
from __future__ import annotations
print(sorted(globals()))
import os, sys
def größe(): return __name__
print(ascii('宇宙'), größe(), __doc__, os.path.basename(__file__), type(__loader__).__name__)
print(sys.modules['__main__'].größe is größe, sys.argv[1:])
raise SystemExit(7)
"""
RUNPY = "import runpy, sys; runpy.run_path(sys.argv.pop(1), run_name='__main__')"


def outcome(packer, folder, flags, unzipped):
    target = folder / f"{packer}.zip"
    target.write_bytes(write_zip(pack(PROGRAM.encode(), packer)))
    if unzipped:
        with zipfile.ZipFile(target) as archive:
            archive.extractall(target := folder / packer)
    plain_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "utf-8"}
    result = python(*flags, target, "word", env=os.environ | plain_locale)
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize("packer", ["lzma", "mix"])
@pytest.mark.parametrize("unzipped", [False, True])
@pytest.mark.parametrize("flags", [("-W", "error", "-bb"), ("-O",), ("-c", RUNPY)], ids=["strict", "-O", "runpy"])
def test_a_program_sees_the_same_as_under_plain_deflate(packer, unzipped, flags, tmp_path):
    expected = outcome("deflate", tmp_path, flags, unzipped)
    assert expected[0] == 7
    assert outcome(packer, tmp_path, flags, unzipped) == expected


@pytest.mark.parametrize("packer", ["lzma", "mix"])
@pytest.mark.parametrize("look", ["traceback.extract_stack()[-1].name", "inspect.stack()[0].function"])
def test_a_program_can_look_up_its_own_stack(packer, look, tmp_path):
    code = f"import {look.partition('.')[0]}\ndef play(): print({look})\nplay()"
    (tmp_path / "game.zip").write_bytes(write_zip(pack(code.encode(), packer)))
    result = python(tmp_path / "game.zip")
    assert (result.stdout, result.stderr) == ("play\n", "")


HANDLER = "import sys, traceback\nsys.excepthook = lambda *error: print(len(traceback.format_exception(*error)) > 1)\n"
CRASH_HANDLERS = {
    "excepthook": HANDLER + "1 / 0",
    "cleared cache": "import linecache\nlinecache.clearcache()\n" + HANDLER + "1 / 0",
    "at exit": "import atexit, traceback\natexit.register(lambda: print(not traceback.print_last()))\n1 / 0",
    "bad log record": "import logging\nlogging.error('%d', 'text')\nprint(True)",
    "asyncio's debug mode": "import asyncio\nasync def play(): print(True)\nasyncio.run(play(), debug=True)",
    "a library's": "import reporter\n1 / 0",
}


@pytest.mark.parametrize(("packer", "name"), [("mix", "excepthook"), *(("lzma", name) for name in CRASH_HANDLERS)])
def test_a_crash_handler_can_format_a_traceback(packer, name, tmp_path):
    (tmp_path / "reporter.py").write_text(HANDLER)
    (tmp_path / "game.zip").write_bytes(write_zip(pack(CRASH_HANDLERS[name].encode(), packer)))
    result = python(tmp_path / "game.zip", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert result.stdout == "True\n" and "UnicodeDecodeError" not in result.stderr


def test_the_model_is_freed_before_the_program_starts(program, tmp_path):
    def blocks(packer):
        code = f"import sys;print(sys.getallocatedblocks());{program.decode()!r}".encode()
        (tmp_path / "game.zip").write_bytes(write_zip(pack(code, packer)))
        return int(python(tmp_path / "game.zip").stdout)

    # The model is over 100,000 blocks. Python keeps a few thousand freed tuples for reuse.
    assert blocks("mix") < blocks("deflate") + 10_000
