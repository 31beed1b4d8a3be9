import random
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from py13k_compressor.pack import mix
from py13k_compressor.pack.choose import PACKERS, pack
from py13k_compressor.pack.contexts import Term
from py13k_compressor.pack.mix_model import DEFAULT_MODEL
from py13k_compressor.pack.mutations import mutate

ALL_ASCII = bytes(byte for byte in range(1, 128) if byte != ord("\r"))
CODES = {
    "empty": b"",
    "one byte": b"1",
    "one letter repeated": b"a" * 5000,
    "one line repeated": b"x+=1\n" * 1500,
    "a surprise after a long run": b"ab" * 3000 + b"~",
    "random": bytes(random.Random(1).choices(ALL_ASCII, k=3000)),
    "every character": ALL_ASCII + "".join(map(chr, range(128, 2100, 7))).encode(),
    "not ASCII": "größe='宇宙船 🚀'\nprint(größe)".encode(),
    "unbalanced brackets": b"(" + b")]}" * 9 + b"([{" * 99,
}
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=200) | st.text(
    "ab(). \n\t\1", max_size=400
)


def what_runs(packed):
    """Independent of the check that the packer makes."""
    assert zlib.decompress(packed.stream, -zlib.MAX_WBITS) == packed.payload
    if packed.packer == "deflate":
        return packed.payload
    programs = []
    exec(packed.payload, {"exec": programs.append})
    return programs[0].encode() if isinstance(programs[0], str) else programs[0]


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("name", CODES)
def test_awkward_code_comes_back_and_each_byte_has_a_cost(name, packer):
    packed = pack(CODES[name], packer)
    assert what_runs(packed) == CODES[name]
    assert len(packed.bits) == len(CODES[name])
    assert min(packed.bits, default=0) >= 0
    assert 0 <= len(packed.stream) - sum(packed.bits) / 8 < 750


@settings(max_examples=25)
@given(texts, st.sampled_from(["lzma", "mix"]))
def test_any_text_comes_back(text, packer):
    assert what_runs(pack(text.encode(), packer)) == text.encode()


@settings(max_examples=25)
@given(texts, st.integers(0, 2**32), st.integers(1, 80))
def test_any_model_that_a_search_can_reach_unpacks(text, seed, steps):
    model, rng = replace(DEFAULT_MODEL, contexts=DEFAULT_MODEL.contexts[:3]), random.Random(seed)
    for _ in range(steps):
        model = mutate(model, rng)
    assert what_runs(pack(text.encode(), "mix", model=model)) == text.encode()


def test_a_model_that_is_wildly_sure_and_wrong_still_unpacks():
    model = replace(DEFAULT_MODEL, first_weight=100.0, certainty=10.0, slot_rate=2.0, slot_push=0.5)
    assert what_runs(pack(CODES["random"], "mix", model=model)) == CODES["random"]


def test_a_sum_that_lands_on_the_pole_of_the_odds_still_unpacks():
    # The second character meets one slot of -0.5, which two weights of 10 turn into exactly minus the certain sum.
    model = replace(DEFAULT_MODEL, contexts=((),), first_weight=10.0, certainty=10.0)
    assert what_runs(pack(b"1111", "mix", model=model)) == b"1111"


def test_selectors_that_are_numbers_keep_apart_from_contexts_that_are(program):
    length = (Term("word_length"),)
    model = replace(DEFAULT_MODEL, contexts=(length, ()), bit_selector=length, character_selector=())
    assert what_runs(pack(program[:500], "mix", model=model)) == program[:500]


def test_lzma_too_long_to_read_as_a_number_in_time_is_escaped_instead():
    code = bytes(random.Random(2).choices(ALL_ASCII, k=90_000))
    packed = pack(code, "lzma", allowance=0.1)
    assert packed.startup <= 0.1
    assert what_runs(packed) == code


def test_a_packer_refuses_to_return_what_does_not_unpack(monkeypatch, program):
    literal = mix.digits_literal
    monkeypatch.setattr(
        mix, "digits_literal", lambda digits: literal([*digits[:9], digits[9] ^ 1, *digits[10:], *digits])
    )
    with pytest.raises(RuntimeError, match="does not unpack"):
        pack(program[:500], "mix")


@pytest.mark.parametrize("packer", PACKERS)
def test_packing_never_runs_the_code(packer, tmp_path):
    pack(f"open({str(tmp_path / 'ran')!r},'w').close()".encode(), packer)
    assert not (tmp_path / "ran").exists()
