"""The player's cache of unpacked code."""

import os
import random
import subprocess
import sys

import pytest

from py13k_builder.bundle.archive import write_zip
from py13k_compressor.pack import choose
from py13k_compressor.pack.choose import pack
from py13k_compressor.pack.extractor import unpacked
from py13k_compressor.pack.octal import split_octal
from tests.harness.project import python

OCTAL = "".join(random.Random(1).choices("01234567", k=2000))


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(choose, "LEAST_TO_CACHE", 0)

    def make(word="one", name="ab"):
        code = f"print(ascii({word!r}), sorted(globals()))".encode()
        (tmp_path / "game.zip").write_bytes(write_zip(pack(code, "mix", cache_name=name)))
        return tmp_path / "game.zip"

    return make


def files(home):
    return [path for path in home.rglob("*") if path.is_file()]


def played(archive, **variables):
    result = python("-X", "dev", archive, env=os.environ | variables, cwd=archive.parent)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("word", ["one", "größe 宇宙"])
def test_a_later_start_runs_the_same_code_without_unpacking_it(game, home, word):
    expected = played(game(word, name=""))
    assert played(archive := game(word)) == expected
    (kept,) = files(home)
    os.utime(kept, (1, 1))
    assert played(archive) == expected
    assert kept.stat().st_mtime == 1, "unpacking would have written it again"


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-9], lambda text: b"", lambda text: text.replace(b"one", b"two")]
)
def test_only_what_the_zip_holds_is_run(game, home, damage):
    expected = played(archive := game())
    (kept,) = files(home)
    kept.write_bytes(damage(whole := kept.read_bytes()))
    assert (played(archive), kept.read_bytes()) == (expected, whole)


def test_a_new_version_replaces_the_old_and_another_game_does_not(game, home):
    assert [played(game(word)).split()[0] for word in ("one", "two", "one")] == ["'one'", "'two'", "'one'"]
    assert len(files(home)) == 1
    played(game("other", name="cd"))
    assert len(files(home)) == 2


@pytest.mark.parametrize("obstacle", [".cache", ".cache/py13k-ab/inside"])
def test_it_plays_where_nothing_can_be_written(game, home, obstacle):
    (home / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (home / obstacle).write_text("the player's")
    assert played(game()).startswith("'one'")
    assert [path.read_text() for path in files(home)] == ["the player's"]


def test_copies_can_start_at_once(game, home):
    archive = game()
    copies = [subprocess.Popen([sys.executable, archive], stdout=subprocess.PIPE, text=True) for _ in range(6)]
    assert {copy.communicate()[0] for copy in copies} == {played(archive)}
    assert len(files(home)) == 1


def test_the_packer_neither_reads_nor_writes_the_cache(game, home):
    game()
    assert not files(home)


def test_only_what_is_slow_to_unpack_pays_for_a_cache(program):
    assert not pack(program[:3000], "mix", cache_name="ab").is_cached
    assert pack(program * 12, "mix", cache_name="ab").is_cached
    hurried, plain = (pack(program + program[:7000].swapcase(), "mix", cache_name=name) for name in ("ab", ""))
    assert not hurried.is_cached and hurried.startup <= choose.LEAST_TO_CACHE < plain.startup


@pytest.mark.parametrize("length", [100, 4000])
def test_a_long_run_of_octal_digits_costs_its_bits_and_no_time(program, length):
    plain, code = program[:length], program[:50] + b"00" + OCTAL.encode() + program[50:length]
    without, packed = pack(plain, "mix"), pack(code, "mix")
    assert unpacked(packed.payload) == code
    assert len(packed.stream) - len(without.stream) < len(OCTAL) * 3 / 8 + 60
    assert packed.startup < without.startup + 0.01


def test_digits_that_repeat_are_left_to_the_mixer():
    assert not split_octal(OCTAL[:400].encode() * 9).run
