"""Projects on disk, and the command line run on them."""

import ast
import json
import shutil
import subprocess
import sys
import textwrap
import zipfile
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from py13k_builder.assets.image import pack
from py13k_builder.bundle import pipeline
from py13k_builder.cli.main import main
from py13k_builder.project import stages
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from py13k_compressor.pack import deflate
from py13k_compressor.python.shrink import shrink_module

CHECKOUT = Path(__file__).parents[2]
CASES = CHECKOUT / "tests" / "cases"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def shrink_once(tree):
    """The same start-up code goes in many zips."""
    return shrunk(ast.unparse(ast.fix_missing_locations(tree)))


@cache
def shrunk(text):
    return shrink_module(ast.parse(text))


def another_toolchain(name):
    """Stages that are patched have cache entries of their own."""
    return patch.object(stages, "toolchain", partial("{} {}".format, stages.toolchain(), name))


def cli(*words):
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert "Traceback" not in result.output, result.output
    return result


def python(*words, **options):
    return subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, encoding="utf-8", timeout=240, **options
    )


def other_python(version):
    """Or else the test is skipped. pyenv puts even versions that are switched off on the path."""
    command = shutil.which(f"python{version}")
    if not command or subprocess.run([command, "-c", ""], capture_output=True).returncode:
        pytest.skip(f"python{version} is not on the path")
    return command


def py13k(*words, **options):
    """The command line in a process of its own."""
    return python("-P", "-m", "py13k_builder", *words, **options)


class Project:
    def __init__(self, root):
        self.root = root
        self.zip = root / "dist" / f"{root.name}.zip"

    def write(self, files):
        self.root.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())

    def build(self, *flags):
        return cli("build", self.root, *flags)

    def built(self, *flags):
        result = self.build("--json", *flags)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    @contextmanager
    def hurrying(self):
        """For a zip to read or run, where the last few bytes are not worth the time of zopfli or WebP."""
        with patch.object(deflate, "MOST_ROUNDS", 1), patch.object(pack, "EFFORTS", {}), another_toolchain("hasty"):
            yield

    def artifact(self, *flags):
        with self.hurrying():
            return self.built(*flags)["artifact"]

    def code(self, *flags):
        with zipfile.ZipFile(self.artifact("--packer", "deflate", *flags)) as archive:
            return archive.read("__main__.py").decode()

    def packed(self, *flags):
        """Build, then run the zip from elsewhere."""
        return python("-X", "utf8", self.artifact(*flags), cwd=self.root.parent)

    def output(self, *flags):
        """What the program prints, having checked that source and zip agree on it."""
        packed, source = self.packed(*flags), python("-B", "-X", "utf8", "main.py", cwd=self.root)
        assert source.returncode == 0, source.stderr
        agree = (packed.stdout, packed.stderr, packed.returncode) == (source.stdout, source.stderr, 0)
        assert agree, f"source:\n{source.stdout}{source.stderr}zip:\n{packed.stdout}{packed.stderr}{self.code(*flags)}"
        return packed.stdout


def shipped(game):
    """The data files that a build would pack, or None if the game would have no folder."""
    prepared = pipeline.prepare(open_project(game.root), Options(fast=True))
    assert not prepared.bailouts
    return set(prepared.plan.data.files) if prepared.plan.data else None
