import random

import pytest

from py13k_compressor.pack import choose, startup
from py13k_compressor.pack.choose import pack
from py13k_compressor.pack.mix_model import DEFAULT_MODEL
from py13k_compressor.pack.startup import affordable
from tests.harness.project import python


@pytest.fixture(scope="module")
def packed(program):
    return {packer: pack(program, packer) for packer in choose.PACKERS}


def test_mixing_beats_deflate_on_a_real_program(packed):
    assert packed["auto"] == packed["mix"]
    assert len(packed["mix"].stream) < 0.93 * len(packed["deflate"].stream)


def test_the_extractor_is_what_the_bits_leave_over(packed):
    assert 450 < len(packed["mix"].stream) - sum(packed["mix"].bits) / 8 < 650
    assert 100 < len(packed["lzma"].stream) - sum(packed["lzma"].bits) / 8 < 170


@pytest.mark.parametrize("packer", ["lzma", "mix"])
def test_a_repeat_is_charged_less_than_its_first_copy(packer):
    line = random.Random(1).randbytes(300).hex().encode()
    bits = pack(line * 2, packer).bits
    assert sum(bits[600:]) < sum(bits[:600]) / 3


@pytest.mark.parametrize("length", [0, 30, 1500, 3000, 5000, 8000])
def test_auto_is_never_beaten_by_a_packer_that_it_skipped(program, length):
    sizes = [len(pack(program[:length], packer).stream) for packer in choose.PACKERS]
    assert sizes[0] == min(sizes)


def test_a_tiny_program_is_only_deflated(monkeypatch):
    monkeypatch.delattr(choose, "encode")
    monkeypatch.delattr(choose, "compress")
    assert pack(b"print('hello')").packer == "deflate"


def test_a_fast_build_does_not_mix(program):
    assert pack(program, fast=True).packer != "mix"


def test_a_shorter_allowance_costs_bytes_and_is_met(program, packed):
    allowance = packed["mix"].startup * 0.6
    for packer in "auto", "mix":
        hurried = pack(program, packer, allowance=allowance)
        assert hurried.startup <= allowance
        assert len(hurried.stream) > len(packed["mix"].stream)


def test_with_no_allowance_auto_deflates_and_mix_does_what_it_can(program, packed):
    assert pack(program, allowance=0).packer == "deflate"
    assert 0 < pack(program, "mix", allowance=0).startup < packed["mix"].startup / 2


@pytest.mark.soak
def test_a_huge_program_gets_lzma(program):
    rng = random.Random(1)
    huge = b"\n".join(rng.choices(program.split(b"\n"), k=15_000))
    assert affordable(DEFAULT_MODEL, huge, 2.5).contexts == DEFAULT_MODEL.contexts[:1]
    assert pack(huge).packer == "lzma"


def test_the_allowance_is_met_even_when_the_forecast_is_too_low(monkeypatch):
    monkeypatch.setattr(startup, "distinct_runs", lambda *_: 0)
    code = random.Random(1).randbytes(1000).hex().encode()
    allowance = startup.expected_work(DEFAULT_MODEL, code).seconds()
    assert choose.encode(code, DEFAULT_MODEL).work.seconds() > allowance
    assert pack(code, "mix", allowance=allowance).startup <= allowance


def test_memory_limits_the_model_however_long_the_allowance(program, monkeypatch):
    needed = choose.encode(program, DEFAULT_MODEL).work.megabytes()
    monkeypatch.setattr(startup, "MOST_MEGABYTES", needed / 2)
    assert choose.encode_within(program, DEFAULT_MODEL, 1000).work.megabytes() <= needed / 2


def test_an_unknown_packer_is_refused():
    with pytest.raises(ValueError, match="auto, deflate, lzma, mix"):
        pack(b"", "zip")


def test_packing_repeats_whatever_the_hash_seed(program, tmp_path):
    (tmp_path / "code").write_bytes(program[:2000])
    script = (
        "import sys; from pathlib import Path; from py13k_compressor.pack.choose import pack;"
        "print(pack(Path(sys.argv[1]).read_bytes(), 'mix').stream.hex())"
    )
    assert python("-R", "-c", script, tmp_path / "code").stdout.strip() == pack(program[:2000], "mix").stream.hex()
