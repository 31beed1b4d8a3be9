"""An update leaves the player's folder as the new version and the player would have it, whatever goes wrong."""

import os
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from py13k_builder.bundle.boot import unpacker
from tests.harness.project import python

NAMED = {"pyproject.toml": "[tool.py13k]\nname = 'game'\ninclude = ['*.txt', '*.bin']"}
NOISE = random.Random(0).randbytes(200_000)
SAVER = """
    import os
    print({name: open(name).read() for name in sorted(os.listdir()) if name.endswith(".txt")})
    for name in "best.txt", "save.txt":
        with open(name, "a") as file: file.write("+")
"""
READER = "import zlib\nprint(zlib.crc32(open('a.bin', 'rb').read()))"


def test_saves_last_through_restarts_and_updates(project, home):
    game = project(NAMED | {"best.txt": "0", "level.txt": "old", "cut.txt": "x"}, main=SAVER)
    assert game.packed().stdout == "{'best.txt': '0', 'cut.txt': 'x', 'level.txt': 'old'}\n"
    (game.root / "cut.txt").unlink()
    game.write({"best.txt": "1", "level.txt": "new", "save.txt": "blank", "more.txt": "y"})
    assert game.packed().stdout == "{'best.txt': '0+', 'level.txt': 'new', 'more.txt': 'y', 'save.txt': '+'}\n"
    assert sorted(os.listdir(home / ".py13k/game")) == ["files", "shipped.1"]
    for file in game.root.glob("*.txt"):
        file.unlink()
    assert game.packed().stdout == "{'best.txt': '0++', 'save.txt': '++'}\n"


@pytest.mark.parametrize("settings", ["name = 'project'", ""])
def test_a_folder_left_by_the_first_release_opens_whole(project, home, settings):
    folder = home / ".py13k/project"
    (folder / "files").mkdir(parents=True)
    record = b"{u\x08\0\0\0best.txts\x01\0\0\x000u\x09\0\0\0level.txts\x03\0\0\0oldu\x07\0\0\0cut.txts\x01\0\0\0x0"
    stored = {"shipped.1": record, "files/best.txt": b"9", "files/level.txt": b"old", "files/cut.txt": b"x"}
    for name, content in (stored | {"files/mine.txt": b"m"}).items():
        (folder / name).write_bytes(content)
    files = {"best.txt": "0", "level.txt": "new", "pyproject.toml": f"[tool.py13k]\ninclude = ['*.txt']\n{settings}"}
    assert project(files, main=SAVER).packed().stdout == "{'best.txt': '9', 'level.txt': 'new', 'mine.txt': 'm'}\n"


def test_files_restored_from_a_backup_are_still_updated(project, home):
    game = project(NAMED | {"a.txt": "1", "b.txt": "1"}, main="print(open('a.txt').read(), open('b.txt').read())")
    game.packed("--fast")
    for file in (home / ".py13k/game/files").iterdir():
        file.write_bytes(file.read_bytes())
    game.write({"a.txt": "2", "b.txt": "2"})
    assert game.packed("--fast").stdout == "2 2\n"


def test_a_lost_file_comes_back_unless_the_game_itself_deleted_it(project, home):
    main = "import os\nprint(*sorted(os.listdir('a')))\nif os.path.exists('a/new.txt'): os.remove('a/new.txt')"
    game = project(NAMED | {"a/new.txt": "", "a/map.txt": "1"}, main=main)
    assert game.packed("--fast").stdout == "map.txt new.txt\n"
    (home / ".py13k/game/files/a/map.txt").unlink()
    assert [python(game.root / "dist/game.zip").stdout for _ in range(2)] == ["map.txt\n"] * 2


def test_an_update_does_not_replace_files_that_it_leaves_the_same(project, home):
    game = project(NAMED | {"font.txt": "same", "level.txt": "old"}, main="print(open('level.txt').read())")
    game.packed("--fast")
    game.write({"level.txt": "new"})
    with (home / ".py13k/game/files/font.txt").open() as held:  # as a copy that is still running does
        assert game.packed("--fast").stdout == "new\n"
        assert os.path.samestat(os.fstat(held.fileno()), os.stat(held.name))


def test_many_copies_may_start_at_once(project):
    files = {f"art/{n}/a.bin": NOISE[:27_000] for n in range(60)}
    game = project(files, main="print(sum(len(open(f'art/{n}/a.bin', 'rb').read()) for n in range(60)))")
    command = [sys.executable, game.built("--fast", "--budget", "9m")["artifact"]]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) for _ in range(6)]
    assert {process.communicate()[0] for process in running} == {f"{60 * 27_000}\n"}


def test_a_damaged_zip_is_refused(project, home):
    artifact = Path(project({"a.bin": NOISE}, main=READER).built("--fast", "--budget", "1m")["artifact"])
    data = bytearray(artifact.read_bytes())
    data[100_000] ^= 1
    artifact.write_bytes(data)
    played = python(artifact)
    assert (played.returncode, played.stderr) == (1, "Cannot unpack the game: the zip is damaged\n")
    assert not list(home.iterdir())


def test_a_full_disk_is_told_plainly_and_leaves_nothing_behind(project, home):
    resource = pytest.importorskip("resource")
    artifact = project({"a.bin": NOISE}, main=READER).built("--fast", "--budget", "1m")["artifact"]
    played = python(artifact, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert played.stderr.startswith("Cannot unpack the game: ") and "Traceback" not in played.stderr
    assert not [path for path in home.rglob("*") if path.is_file() and path.stat().st_size]
    assert python(artifact).returncode == 0


NAMES = ["a", "b", "d", "d/a", "d/b", "d/e/a", "f/a", "f/g/a"]
CHANGES = [(os, "mkdir"), (os, "replace"), (os, "unlink"), (os, "rmdir"), (os, "utime"), (Path, "write_bytes")]


class Killed(BaseException):
    pass


class Player:
    """Starts the unpacker in this process. After a kill, nothing that it does reaches the disk."""

    def __init__(self, home, monkeypatch, chance):
        self.folder, self.patch, self.chance = home / ".py13k/game/files", monkeypatch, chance
        self.saves, self.steps = {}, None
        for name, value in {"HAS_BUNDLE": False, "SETS_FILE": False, "SETS_ARGUMENT": False}.items():
            monkeypatch.setattr(unpacker, name, value)
        for owner, name in CHANGES:
            monkeypatch.setattr(owner, name, self.mortal(getattr(owner, name), name))
        monkeypatch.chdir(home)

    def mortal(self, function, name):
        def call(*arguments, **options):
            if self.steps is not None:
                self.steps -= 1
                if self.steps == -1 and name == "write_bytes":
                    function(arguments[0], arguments[1][: len(arguments[1]) // 2])
                if self.steps < 0:
                    raise Killed
            return function(*arguments, **options)

        return call

    def start(self, version, steps=None):
        self.patch.setattr(unpacker, "FOLDERS", tuple(name for name, text in version.items() if text is None))
        self.steps = steps
        with suppress(Killed):
            unpacker.unpacker({name: text for name, text in version.items() if text is not None})
        self.steps = None

    def save(self, name, text):
        with suppress(OSError):  # a file or a folder is in the way
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
            self.saves[name] = text

    def delete(self, name):
        if (self.folder / name).is_file():
            (self.folder / name).unlink()
            self.saves.pop(name, None)
            with suppress(OSError):
                os.removedirs((self.folder / name).parent) if "/" in name else None

    def contents(self):
        paths = {path.relative_to(self.folder).as_posix(): path for path in self.folder.rglob("*")}
        return {n: p.read_text() if p.is_file() else None for n, p in paths.items() if not any(p.glob("*"))}

    def expected(self, version):
        return {name: text for name, text in version.items() if not clashes(name, self.saves)} | self.saves


def clashes(name, others):
    return any(f"{name}/".startswith(f"{other}/") or other.startswith(f"{name}/") for other in others)


def random_version(chance):
    version = {"h/empty": None} if chance.random() < 0.3 else {}
    for name in chance.sample(NAMES, 5):
        if not clashes(name, version):
            version[name] = chance.choice(["", "one", "two"])
    return version


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 3000), marks=pytest.mark.soak)], ids=len)
def test_no_history_loses_a_players_file_or_mixes_two_versions(home, seeds):
    for seed in seeds:
        with pytest.MonkeyPatch.context() as patch:
            chance = random.Random(seed)
            player, versions = Player(home, patch, chance), [random_version(chance) for _ in range(3)]
            for _ in range(12):
                for _ in range(chance.choice([0, 0, 1, 3])):
                    player.start(chance.choice(versions), steps=chance.randrange(40))
                if (record := player.folder.with_name("shipped.1")).exists() and chance.random() < 0.2:
                    record.write_bytes(chance.choice([b"", b"[\0\0\0\0", record.read_bytes()[:9], NOISE[:99]]))
                player.start(version := chance.choice(versions))
                assert player.contents() == player.expected(version), seed
                if chance.random() < 0.15:  # to a new computer, by a means that keeps no times
                    shutil.copytree(player.folder.parent, home / "copy", copy_function=shutil.copyfile)
                    shutil.rmtree(player.folder.parent)
                    (home / "copy").rename(player.folder.parent)
                    player.start(version)
                player.save(chance.choice(NAMES), chance.choice(["", "one", "mine"]))
                player.delete(chance.choice(NAMES))
        shutil.rmtree(home / ".py13k")
