import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from py13k_compressor.pack.deflate import deflate
from py13k_compressor.pack.deflate_costs import bits_per_byte

payloads = st.lists(st.tuples(st.binary(min_size=1, max_size=80), st.integers(1, 300)), min_size=1, max_size=8).map(
    lambda runs: b"".join(piece * times for piece, times in runs)
)


@given(payloads, st.sampled_from([0, 1, 9]))
def test_every_bit_of_any_stream_is_charged_to_some_byte(payload, level):
    stream = zlib.compress(payload, level, -zlib.MAX_WBITS)
    bits = bits_per_byte(stream)
    assert len(bits) == len(payload)
    assert -1e-6 < len(stream) * 8 - sum(bits) < 8


def test_the_second_copy_of_something_is_nearly_free():
    noise = random.Random(1).randbytes(2000)
    packed = deflate(noise * 2)
    assert zlib.decompress(packed.stream, -zlib.MAX_WBITS) == noise * 2
    assert sum(packed.bits[:2000]) / 8 == pytest.approx(2000, rel=0.03)
    assert sum(packed.bits[2000:]) / 8 < 60
