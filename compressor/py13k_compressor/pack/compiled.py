"""Run the model in compiled.c, which gives the same digits as the extractor's own code, some thirty times as fast."""

import ctypes
from ctypes import POINTER, Structure, c_double, c_int32, c_int64, c_uint8
from functools import cache
from pathlib import Path

from py13k_compressor.pack.alphabet import fit_alphabet
from py13k_compressor.pack.compiler import load_library
from py13k_compressor.pack.contexts import MOST_TERMS, SOURCES
from py13k_compressor.pack.encoded import Encoded
from py13k_compressor.pack.mix_model import MOST_CONTEXTS, MixModel
from py13k_compressor.pack.startup import Work, symbol_width

FAILURES = {1: ZeroDivisionError, 2: MemoryError, 3: EOFError}
MOST_DIGITS_PER_BIT = 4  # no bit gets less than one part in the span, which is under 254 ** 4


class Context(Structure):
    _fields_ = ("count", c_int32), ("terms", c_int32 * 3 * MOST_TERMS)


class Parameters(Structure):
    _fields_ = (
        ("constants", c_double * 5),
        ("width", c_int32),
        ("count", c_int32),
        ("characters", c_uint8 * 256),
        ("contexts", Context * (2 + MOST_CONTEXTS)),
    )


class Job(Structure):
    _fields_ = (
        ("symbols", POINTER(c_uint8)),
        ("digits", POINTER(c_uint8)),
        ("bits", POINTER(c_double)),
        *((name, c_int64) for name in ("length", "digit_count", "lessons", "tables")),
    )


@cache
def library() -> ctypes.CDLL | None:
    return load_library(Path(__file__).with_suffix(".c"))


def encode(code: bytes, model: MixModel) -> Encoded:
    width = symbol_width(code)
    symbols = fit_alphabet(model.alphabet, code).symbols(code)
    job = run(code, model, symbols, bytes((len(code) + 1) * width * MOST_DIGITS_PER_BIT), is_decoding=False)
    work = Work(len(code) * width, job.lessons, len(model.contexts), job.tables)
    return Encoded(model, job.digits[: job.digit_count], job.bits[: len(code)], work)


def decodes_to(code: bytes, encoded: Encoded) -> bool:
    try:
        job = run(code, encoded.model, bytes(len(code)), bytes(encoded.digits), is_decoding=True)
    except (EOFError, ZeroDivisionError):
        return False
    symbols = fit_alphabet(encoded.model.alphabet, code).symbols(code)
    return bytes(job.symbols[: len(code)]) == symbols and job.digit_count == len(encoded.digits)


def digits_read(code: bytes, encoded: Encoded, length: int) -> int:
    """How many it takes to decode that much of the code."""
    return int(run(code, encoded.model, bytes(length), bytes(encoded.digits), is_decoding=True).digit_count)


def run(code: bytes, model: MixModel, symbols: bytes, digits: bytes, *, is_decoding: bool) -> Job:
    """`code` only chooses the alphabet."""
    table = fit_alphabet(model.alphabet, code).table.encode("latin-1")
    parameters = Parameters(
        (model.first_weight, model.certain_sum, model.slot_rate, model.slot_push, model.slot_kept),
        symbol_width(code),
        len(model.contexts),
        (*table, *range(len(table), 256)),
        tuple(
            (len(context), tuple((SOURCES.index(term.source), term.length, term.skip) for term in context))
            for context in model.all_contexts
        ),
    )
    arrays = ((c_uint8 * len(each)).from_buffer_copy(each) for each in (symbols, digits))
    job, loaded = Job(*arrays, (c_double * len(symbols))(), len(symbols), len(digits)), library()
    assert loaded
    if status := loaded.run(ctypes.byref(parameters), ctypes.byref(job), is_decoding):
        raise FAILURES[status]
    return job
