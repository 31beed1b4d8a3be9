"""The launcher and the instructions. A game's name is only ever text in them."""

import base64
import json
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from py13k_builder.bundle.result import Result
from py13k_builder.ingame.runner import crash_report
from py13k_builder.tools.release.names import SYSTEMS, Names, System

NEWEST_PYTHON = 14  # uv would otherwise fetch the very latest, which the libraries may have no wheels for
NOTICEABLE_SECONDS = 1
PLAIN_WORD = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)


def powershell(word: str) -> str:
    """It takes curly quotes for quotes too."""
    quoted = re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word)
    return word if PLAIN_WORD.fullmatch(word) else f"'{quoted}'"


def render(template: str, **values: object) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(ascii=ascii, toml=json.dumps, sh=shlex.quote, powershell=powershell)
    return environment.get_template(f"{template}.jinja").render(values).encode(errors="replace")


def launcher(names: Names, archive: bytes, dependencies: Iterable[str]) -> bytes:
    """A PEP 723 script. It holds the zip, since a page offers each of its files as a download of its own."""
    minor = sys.version_info.minor
    return render(
        "launcher.py",
        pythons=f">=3.{minor},<3.{max(minor, NEWEST_PYTHON) + 1}",
        dependencies=dependencies,
        zip_name=names.zip,
        encoded=base64.encodebytes(archive).decode(),
    )


def facts(names: Names, result: Result) -> dict[str, object]:
    return {
        "name": names.game,
        "program": names.stem,
        "needs_opengl": "moderngl" in result.requires,
        "folder": f".py13k/{result.identity.folder}/files" if result.identity else "",
    }


def instructions(names: Names, result: Result, files: Iterable[str]) -> bytes:
    """For the game's page. `files` are those that the release has."""
    files = sorted(files)
    return render(
        "README.txt",
        **facts(names, result),
        is_slow=result.startup - result.later_startup > NOTICEABLE_SECONDS,
        systems=[(system, file) for system in SYSTEMS for file in files if names.is_archive(file, system)],
        launcher=names.launcher if names.launcher in files else "",
        oldest=f"3.{sys.version_info.minor}",
        requires=result.requires,
        zip_name=names.zip,
        pyz_name=names.pyz,
    )


def standalone_instructions(names: Names, result: Result, system: System) -> bytes:
    reports = crash_report.FOLDER.removeprefix("~/")
    return render("standalone.txt", **facts(names, result), system=system, reports=reports)
