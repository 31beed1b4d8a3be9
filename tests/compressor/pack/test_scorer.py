import random
from dataclasses import replace

import pytest

from py13k_compressor.pack import scorer
from py13k_compressor.pack.mix import encode, pack_mix
from py13k_compressor.pack.mix_model import DEFAULT_MODEL
from py13k_compressor.pack.mutations import mutate


def some_model(seed):
    rng = random.Random(seed)
    model = replace(DEFAULT_MODEL, contexts=DEFAULT_MODEL.contexts[: rng.randint(3, 15)])
    for _ in range(seed * 4):
        model = mutate(model, rng)
    return model


@pytest.fixture(params=["plain", "numba"])
def score(request, monkeypatch):
    if request.param == "numba" and not scorer.FAST_SCORER:
        pytest.skip("numba is not installed")
    monkeypatch.setattr(scorer, "FAST_SCORER", request.param == "numba")
    return scorer.score


@pytest.mark.parametrize("seed", range(6))
def test_the_score_is_close_to_the_real_size(score, program, seed):
    code, model = program[:3000] + "größe".encode() * (seed % 2), some_model(seed)
    assert score(code, model) == pytest.approx(len(pack_mix(code, encode(code, model)).stream), abs=20)


@pytest.mark.parametrize("code", [b"", b"(", b"a" * 500])
def test_next_to_nothing_has_a_score(score, code):
    assert 500 < score(code, DEFAULT_MODEL) < 700


@pytest.mark.skipif(not scorer.FAST_SCORER, reason="numba is not installed")
@pytest.mark.parametrize("seed", range(12))
def test_the_compiled_model_is_the_one_that_ships(program, seed):
    code, model = b"(" + program[:4000] + "é٣]]]".encode() * (seed % 2), some_model(seed)
    assert scorer.compiled_bits(code, model) == pytest.approx(scorer.plain_bits(code, model), rel=3e-4)
