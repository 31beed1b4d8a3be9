"""The model in C must be the one that ships."""

import random
import shutil
from dataclasses import replace

import pytest

from py13k_compressor.pack import compiled, compiler, mix
from py13k_compressor.pack.choose import pack, score
from py13k_compressor.pack.contexts import SOURCES, Term
from py13k_compressor.pack.mix_model import DEFAULT_MODEL
from py13k_compressor.pack.mutations import mutate
from py13k_compressor.pack.octal import Split
from tests.conftest import unavailable

AWKWARD = b"(a,b)]]}{,[x" + b"," * 40 + b"];" + b"long" * 12 + b"(1,\n\t\1\4"


@pytest.fixture(autouse=True)
def has_compiler():
    if not compiled.library():
        unavailable("no C compiler")


def some_model(seed):
    rng = random.Random(seed)
    model = replace(DEFAULT_MODEL, contexts=DEFAULT_MODEL.contexts[: rng.randint(3, 15)])
    for _ in range(seed % 16 * 4):
        model = mutate(model, rng)
    return model


def assert_agree(code, model):
    fast, plain = compiled.encode(code, model), mix.plain_encode(code, model)
    assert (fast.digits, fast.work) == (plain.digits, plain.work)
    assert fast.bits == pytest.approx(plain.bits)
    assert compiled.decodes_to(code, plain)


@pytest.mark.parametrize("seed", [*range(12), *(pytest.param(n, marks=pytest.mark.soak) for n in range(12, 400))])
def test_it_gives_the_same_digits(program, seed):
    rng = random.Random(seed)
    start, noise = rng.randrange(len(program) - 900), bytes(rng.choices(range(1, 256 if seed % 2 else 128), k=150))
    assert_agree(AWKWARD[seed % 3 :] + program[start : start + 900] + noise * 2, some_model(seed))


def test_every_source_is_the_same(program):
    contexts = tuple((Term(source, length, skip),) for source in SOURCES for length, skip in ((32, 0), (2, 1)))
    code = AWKWARD * 2 + program[:1500] + bytes(range(14, 256)) * 2
    assert_agree(code, replace(DEFAULT_MODEL, contexts=contexts))


def test_without_a_compiler_the_bytes_are_the_same(program, monkeypatch):
    fast = pack(program[:2500], "mix")
    monkeypatch.setattr(compiled, "library", lambda: None)
    assert pack(program[:2500], "mix").stream == fast.stream


@pytest.mark.parametrize("at", [10, -10])
def test_a_wrong_digit_is_caught_within_the_sample_and_after_it(program, at):
    encoded = mix.encode(program, DEFAULT_MODEL)
    encoded.digits[at] ^= 1
    with pytest.raises(RuntimeError, match="does not unpack"):
        mix.pack_mix(Split(program), encoded)


def test_a_compiled_model_that_strays_from_the_extractor_is_caught(program, monkeypatch):
    run = compiled.run
    monkeypatch.setattr(
        compiled, "run", lambda c, m, *a, **k: run(c, replace(m, slot_rate=m.slot_rate + 1e-6), *a, **k)
    )
    with pytest.raises(RuntimeError, match="does not unpack"):
        pack(program, "mix")


def test_a_library_that_is_stale_or_damaged_is_compiled_again(tmp_path):
    source = tmp_path / "answer.c"
    for answer in 1, 2:
        source.write_text(f"int answer(void) {{ return {answer}; }}")
        assert compiler.load_library(source).answer() == answer
    other = shutil.copytree(tmp_path, tmp_path / "copy")  # since one that is loaded must not be written to
    for library in other.rglob("*.so"):
        library.write_bytes(library.read_bytes()[:2000])
    assert compiler.load_library(other / source.name).answer() == 2
    source.write_text("not C")
    assert compiler.load_library(source) is None


@pytest.mark.parametrize("seed", range(6))
def test_the_score_is_close_to_the_real_size(program, seed):
    code, model = program[:3000] + "größe".encode() * (seed % 2), some_model(seed)
    assert score(code, model) == pytest.approx(len(mix.pack_mix(Split(code), mix.encode(code, model)).stream), abs=20)


@pytest.mark.parametrize("code", [b"", b"(", b"a" * 500])
def test_next_to_nothing_has_a_score(code):
    assert 500 < score(code, DEFAULT_MODEL) < 700
