"""Releases made by an installed py13k[standalone], and played as a player would. They need a package index."""

import os
import shutil
import signal
import subprocess
import sys
import tarfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from benchmarks.corpus import PLAYED
from benchmarks.standalone import environment
from py13k_builder.tools.release.artwork import COVER_SIZE
from scripts.desktop import desktop, started
from tests.harness.project import CHECKOUT, Project, cli, python
from tests.harness.replay import script
from tests.harness.windows import window_where

pytestmark = [pytest.mark.soak, pytest.mark.skipif(sys.platform != "linux", reason="plays on a virtual X desktop")]

REAL_HOME = Path.home()  # where this Python may have been built, which a release must not give away
INSIDE = "import pygame, sysconfig; print(sysconfig.get_config_vars(), pygame.font.SysFont.__code__.co_filename)"
CURIOUS = script("""
    import importlib, multiprocessing, sqlite3, subprocess
    base = getattr(sys, "_MEIPASS", ".") if not hasattr(sys, "frozen") else "elsewhere"
    print(open(os.path.join(base, "level.txt")).read(), sqlite3.connect(":memory:").execute("select 6 * 7").fetchone())
    for name in ["pytmx"]:
        print(importlib.import_module(name).TiledMap.__name__, pygame.font.Font(None, 20).size("a") > (0, 0))
    if __name__ == "__main__":
        print(subprocess.check_output([sys.executable, "-c", "print(__name__)"]), sys.version.split()[0])
        (child := multiprocessing.get_context("spawn").Process(target=sys.exit, args=[3])).start()
        child.join()
        print(child.exitcode, os.environ.get("LD_LIBRARY_PATH"))
        show(1), show(99)
        quit()
""")


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("tools"), f"{CHECKOUT}[standalone]", "pytmx", "uv")


def release(tools, root, *flags):
    """The archive, and the program from it in a folder with spaces and accents."""
    out, variables = root.parent / "out", os.environ | {"HOME": str(REAL_HOME)}
    variables.pop("PYTHONPATH", None)
    command = [tools / "py13k", "release", root, "-o", out, "--standalone", "--frames", "40", *flags]
    result = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    (archive,) = out.glob("*.tar.gz")
    shutil.unpack_archive(archive, root.parent / "Mes jeux été", filter="tar")
    return archive, root.parent / "Mes jeux été" / root.name / root.name


def assert_plays(command, **variables):
    """The game's own window comes, is drawn in, and moves. It is then killed, since not every game heeds less."""
    with desktop() as display, ExitStack() as stack:
        bare = {"DISPLAY": display, "HOME": os.environ["HOME"], "SDL_AUDIODRIVER": "dummy", "PATH": os.defpath}
        process = stack.enter_context(started(["setsid", *map(str, command)], bare | variables))
        stack.callback(os.killpg, process.pid, signal.SIGKILL)
        window = stack.enter_context(window_where(display, lambda window: window.size()[0] > COVER_SIZE[0]))
        first = np.asarray(window.wait_for(lambda picture: not picture.getcolors(8), "a picture"))
        window.xdotool("key", "Return")
        window.wait_for(lambda picture: not np.array_equal(picture, first), "it move")


@pytest.mark.parametrize(("template", "megabytes"), [("platformer", 20), ("starter", 40)])
def test_a_template_plays_from_an_archive_of_a_modest_size_and_by_uv(tools, tmp_path, x11, template, megabytes):
    cli("init", tmp_path / "cométe", "--template", template)
    archive, program = release(tools, tmp_path / "cométe")
    assert archive.stat().st_size <= megabytes * 10**6
    assert next(program.parent.rglob("cométe.zip")).read_bytes() == archive.with_name("cométe.zip").read_bytes()
    carried = {folder.name for folder in (program.parent / "licences").iterdir()}
    assert ({"Python", "pygame"} <= carried, "numpy" in carried) == (True, template == "starter")
    assert_plays([program])

    alone = shutil.copy(archive.with_name("play-cométe.py"), tmp_path)
    index = {name: value for name, value in os.environ.items() if name.startswith(("UV_", "SSL_"))}
    assert_plays([tools / "uv", "run", "--python", os.path.realpath(sys.executable), alone], **index)


def test_a_game_that_looks_about_itself_finds_what_it_does_under_python(tools, tmp_path, monkeypatch):
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    (game := Project(tmp_path / "curious")).write({"main.py": CURIOUS, "level.txt": "level 1"})
    archive, program = release(tools, game.root, "--no-verify")
    plain = python(archive.with_name("curious.zip"))
    frozen = subprocess.run([program], capture_output=True, text=True)
    assert (frozen.stdout, frozen.stderr, frozen.returncode) == (plain.stdout, "", 0)
    assert "level 1 (42,)" in plain.stdout

    with tarfile.open(archive) as opened:
        contents = {each.name: opened.extractfile(each).read() for each in opened if each.isfile()}
    compressed = subprocess.check_output([program, "-c", INSIDE], env={"PY13K_RUNNER": str(program)})
    contents["its modules"] = compressed.replace(os.fsencode(program.parent), b"")
    private = [
        str(tmp_path),
        str(tools.parent),
        *([sys.base_prefix] if REAL_HOME in Path(sys.base_prefix).parents else []),
    ]
    assert [name for name, data in contents.items() if any(os.fsencode(path) in data for path in private)] == []
    before = archive.read_bytes()
    assert release(tools, game.root, "--no-verify")[0].read_bytes() == before


def test_a_published_game_plays_and_another_can_be_dropped_on_it(tools, tmp_path, x11):
    game, other = PLAYED[0], PLAYED[2]
    root = shutil.copytree(game.fetch(), tmp_path / "invaders")
    _, program = release(tools, root, "--entry", game.entry, "--budget", "50m")
    assert_plays([program])
    root = shutil.copytree(other.fetch(), tmp_path / "other")
    dropped = Project(root).artifact("--entry", other.entry, "--budget", "50m", "--fast")
    assert_plays([program, dropped])
