"""Builds that are killed, that race, or that cannot write. Each runs in a real process, forked to start quickly."""

import os
import shutil
import signal
import sys
import tempfile
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from py13k_builder.cli import tune
from py13k_builder.project import atomic, output
from py13k_builder.project.tuning_file import Tuning, tuning_text
from py13k_compressor.python.choices import Choices
from tests.harness.meshes import lump, model_of, obj_text
from tests.harness.project import Project, cli

resource = pytest.importorskip("resource")
pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="forks"),
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]

FIT, TUNING = "py13k-fit.json", "py13k-tuning.json"
NOBODY = 65534
FILES = {
    "main.py": "from py13k import mesh\nprint(mesh('rock.obj')[0].triangles)",
    "rock.obj": obj_text(model_of(lump(np.random.default_rng(1), 1))),
    "pyproject.toml": "[tool.py13k.models]\n'*' = { min_bits = 6, min_triangles = 12 }",
    TUNING: '{"format": 1}',
}


def start(work):
    """`work` gives the exit code."""
    if child := os.fork():
        return child
    code = 99
    try:
        code = work()
    finally:
        os._exit(code)


def wait(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def die_at(step):
    """Before that step of writing any file: a step is a line of the one module that writes."""
    steps = count()

    def trace(frame, event, _):
        if frame.f_code.co_filename != atomic.__file__:
            return None
        if event == "line" and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)


def drafts(root):
    return list(root.rglob("*.tmp"))


def kept(game):
    return [path.read_bytes() for path in (game.zip, game.root / FIT, game.root / TUNING)]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    game = Project(tmp_path_factory.mktemp("fitted") / "game")
    game.write(FILES)
    game.built("--fit", "--budget", game.built()["bytes"] - 1)
    return game


@pytest.fixture
def game(fitted):
    """Fitted once. `tighter` are flags that change both the zip and the choice. Any user can reach its folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        game = Project(shutil.copytree(fitted.root, Path(folder) / "game"))
        game.tighter = "--fit", "--budget", game.zip.stat().st_size - 1
        yield game


def test_a_writer_killed_at_any_line_leaves_whole_files(tmp_path):
    files = [tmp_path / "choice", tmp_path / "dist" / "zip"]
    old, new = b"old" * 9000, b"new" * 9000
    seen = set()
    for step in count():
        for file in files:
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(old)
        code = wait(start(lambda step=step: die_at(step) or atomic.write_atomically(dict.fromkeys(files, new)) or 0))
        seen.add(tuple(file.read_bytes() for file in files))
        litter = drafts(tmp_path)
        assert len(litter) <= len(files)
        if code != -signal.SIGKILL:
            break
        for draft in litter:
            draft.unlink()
    assert (code, seen, drafts(tmp_path)) == (0, {(old, old), (new, old), (new, new)}, [])


@pytest.mark.soak
def test_a_build_killed_at_any_line_of_writing_leaves_whole_files(game):
    old = kept(game)
    game.built(*game.tighter)
    new = kept(game)
    for step in count():
        game.zip.write_bytes(old[0])
        game.write({FIT: old[1]})
        shutil.rmtree(game.root / ".py13k_cache", ignore_errors=True)
        code = wait(start(lambda step=step: die_at(step) or game.build(*game.tighter).exit_code))
        assert all(now in pair for now, *pair in zip(kept(game), old, new, strict=True))
        litter = drafts(game.root)
        assert len(litter) <= 2
        if code != -signal.SIGKILL:
            break
        for draft in litter:
            draft.unlink()
    assert (code, kept(game), drafts(game.root), step > 20) == (0, new, [], True)


def test_a_build_killed_half_way_through_the_zip_leaves_the_last_one(game, monkeypatch):
    monkeypatch.setenv("PY13K_CACHE", os.devnull)  # or it would die while writing that

    def killed():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
        return game.build(*game.tighter).exit_code

    old = kept(game)
    assert (wait(start(killed)), kept(game)) == (-signal.SIGXFSZ, old)
    assert [draft.stat().st_size for draft in drafts(game.zip.parent)] == [300]
    game.built()
    assert kept(game) == old


@pytest.mark.parametrize("room", [0, 300], ids=["for nothing", "for the choice but not the zip"])
def test_a_full_disk_changes_nothing(game, room):
    def cramped():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        result = game.build(*game.tighter)
        return result.exit_code * ("cannot write it: File too large" in result.stderr)

    old = kept(game)
    assert (wait(start(cramped)), kept(game), drafts(game.root)) == (3, old, [])


@pytest.mark.parametrize("folder", ["dist", "."])
def test_a_read_only_folder_changes_nothing(game, folder):
    def write_as_a_user(files):
        if os.geteuid() == 0:  # only now, since nobody else may be able to read the checkout
            os.setuid(NOBODY)
        atomic.write_atomically(files)

    def refused():
        output.write_atomically = write_as_a_user
        result = game.build(*game.tighter)
        return result.exit_code * (f"{game.zip if folder == 'dist' else FIT}: cannot write it" in result.stderr)

    old = kept(game)
    for each in game.root, game.zip.parent:
        each.chmod(0o555 if each == game.root / folder else 0o777)
    assert (wait(start(refused)), kept(game), drafts(game.root)) == (3, old, [])


def test_a_build_that_another_overtakes_in_mid_write_still_succeeds(game):
    def overtaken():
        def sync(descriptor):
            os.fsync = usual
            assert wait(start(lambda: game.build("--safe").exit_code)) == 0
            assert len(drafts(game.zip.parent)) == 1, "the other should have left this one's draft"

        usual, os.fsync = os.fsync, sync
        return game.build().exit_code

    old = kept(game)
    assert (wait(start(overtaken)), kept(game), drafts(game.root)) == (0, old, [])


def test_racing_writers_all_succeed_and_a_reader_never_sees_a_mix(tmp_path):
    file, contents = tmp_path / "zip", [bytes([n]) * 50_000 for n in range(3)]
    file.write_bytes(contents[0])

    def racer(content):
        for _ in range(20):
            atomic.write_atomically({file: content})
            assert file.read_bytes() in contents
        return 0

    children = [start(lambda content=content: racer(content)) for content in contents]
    assert (list(map(wait, children)), os.listdir(tmp_path)) == ([0, 0, 0], ["zip"])


@pytest.mark.soak
def test_two_builds_at_once_both_succeed(game):
    children = [start(lambda: game.build(*game.tighter).exit_code) for _ in range(2)]
    assert (list(map(wait, children)), drafts(game.root)) == ([0, 0], [])
    raced = kept(game)
    game.built()
    assert kept(game) == raced


def named(name):
    return Tuning(choices=Choices({"__main__:ship": name}))


@pytest.fixture
def tunable(game, monkeypatch):
    """The search is replaced by one known gain: a shorter name for a variable."""
    game.write({"pyproject.toml": "[tool.py13k]\npacker = 'mix'\nstartup = 0\n" + FILES["pyproject.toml"]})
    game.write({"main.py": "from py13k import mesh\nship = mesh('rock.obj')\nprint(ship, ship)"})
    game.write({TUNING: tuning_text(named("QuiteTheLongestJumbleOfWords"))})
    monkeypatch.setattr(tune, "search", lambda *_: None)
    monkeypatch.setattr(tune, "Space", lambda *_: SimpleNamespace(tuning=lambda _: named("MiddlingWord")))
    return game


@pytest.mark.soak
def test_tune_keeps_the_choice_of_fit_and_a_full_disk_keeps_the_last_tuning(tunable):
    def cramped():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
        return cli("tune", tunable.root).exit_code

    old = kept(tunable)
    assert (wait(start(cramped)), kept(tunable), drafts(tunable.root)) == (3, old, [])
    said = cli("tune", tunable.root).stdout
    assert f"-> {tunable.built()['bytes']:,} bytes" in said and "build --fit" in said
    assert [now == then for now, then in zip(kept(tunable), old, strict=True)] == [False, True, False]


@pytest.mark.soak
def test_tune_keeps_a_better_result_that_was_saved_meanwhile(tunable, monkeypatch):
    better = tuning_text(Tuning())
    monkeypatch.setattr(tune, "search", lambda *_: tunable.write({TUNING: better}))
    assert "Found nothing smaller" in cli("tune", tunable.root).stdout
    assert (tunable.root / TUNING).read_bytes() == better
