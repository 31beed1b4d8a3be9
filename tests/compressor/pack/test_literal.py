import ast
import zlib

from hypothesis import example, given, settings
from hypothesis import strategies as st

from py13k_compressor.pack.deflate import deflate_head
from py13k_compressor.pack.literal import CHARACTERS, RADIX, digits_literal, escaped_literal, to_digits

DIGITS = {character: digit for digit, character in CHARACTERS.items() if digit < RADIX}
awkward = st.lists(st.sampled_from([b"'", b'"', b"'''", b'"""', b"\\", b"\n", b"a", b"7", b"\xff"])).map(b"".join)


def value(literal):
    return ast.literal_eval(ast.parse(b"#coding:l1\n(" + literal + b")", mode="eval")).encode("latin-1")


def test_every_digit_has_a_character_that_a_raw_string_keeps():
    assert [character * 98 % 255 for character in value(digits_literal(range(RADIX)))] == list(range(RADIX))


@settings(max_examples=500)
@given(awkward)
@example(b"a\\")
@example(b"'''\"\"\"")
def test_quotes_and_backslashes_survive_anywhere(text):
    assert value(digits_literal(DIGITS[character] for character in text)) == text


@settings(max_examples=300)
@given(st.binary() | st.lists(awkward | st.sampled_from([b"\0", b"\r", b"\r\n"])).map(b"".join))
def test_any_bytes_survive_escaping(data):
    assert value(escaped_literal(data)) == data


@given(st.lists(st.integers(0, RADIX - 1), min_size=1))
def test_a_number_splits_into_its_digits(digits):
    assert to_digits(sum(digit * RADIX**at for at, digit in enumerate(reversed(digits))), len(digits)) == digits


@given(st.binary(min_size=1, max_size=300), st.sampled_from([1, 2, 65_535, 65_536, 140_000]))
def test_noise_of_any_length_is_stored_after_a_compressed_head(head, length):
    noise = (bytes(range(256)) * 600)[:length]
    reader = zlib.decompressobj(-zlib.MAX_WBITS)
    assert reader.decompress(deflate_head(head, noise)) == head + noise
    assert reader.eof and not reader.unused_data
