"""The model of shipped/mix.py again, compiled by numba, to price a model without encoding with it."""

from collections.abc import Callable
from functools import lru_cache
from math import log2
from typing import Any, TypeVar, cast

import numba  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
from numpy.typing import NDArray

from compressor.pack.alphabet import fit_alphabet
from compressor.pack.contexts import SOURCES, Context
from compressor.pack.parameters import Model
from compressor.pack.shipped.mix import ALMOST_ONE, LEAST_SQUARED_ERROR
from compressor.pack.startup import symbol_width

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

TEXT, MARKS, SHAPE, BRACKETS, FOLLOWERS, WORD, PREVIOUS_WORD, EARLIER_WORD, WORD_LENGTH = range(len(SOURCES))
IS_ALPHA = np.array([chr(byte).isalpha() for byte in range(256)])
IS_ALNUM = np.array([chr(byte).isalnum() for byte in range(256)])
IS_OPENER = np.array([chr(byte) in "([{" for byte in range(256)])
IS_CLOSER = np.array([chr(byte) in ")]}" for byte in range(256)])
SCRAMBLE = 0x2545F4914F6CDD1D


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, fastmath=True, error_model="numpy")(function))


def model_bits(code: bytes, model: Model) -> float:
    """What the model spends on the code, to within rounding."""
    tables = tuple(slots(code, model.alphabet, context) for context in (model.bit_selector, *model.contexts))
    constants = (model.first_weight, model.certainty, model.slot_rate, model.slot_push, model.slot_kept)
    return mix(
        histories(code, model.alphabet)[0],
        symbol_width(code),
        np.stack(tables),
        values(code, model.alphabet, model.character_selector),
        np.array(constants, np.float32),
    )


@lru_cache(8)
def histories(code: bytes, alphabet: str) -> tuple[Array, Array, Array, Array]:
    symbols = np.frombuffer(fit_alphabet(alphabet, code).symbols(code), np.uint8)
    return symbols, *follow(np.frombuffer(code, np.uint8), symbols, 1 << symbol_width(code))


def values(code: bytes, alphabet: str, context: Context) -> Array:
    terms = np.array([(SOURCES.index(term.source), term.length, term.skip) for term in context], np.int64)
    return number_values(*histories(code, alphabet)[1:], terms.reshape(-1, 3))


@lru_cache(96)
def slots(code: bytes, alphabet: str, context: Context) -> Array:
    """A step of a search changes one context, so the others are found here."""
    return number_slots(values(code, alphabet, context), histories(code, alphabet)[0], symbol_width(code))


@compiled
def follow(code: Array, symbols: Array, size: int) -> tuple[Array, Array, Array]:
    """Each source before each character, as the head of a linked list: `letters` and `links` hold the cells."""
    heads = np.zeros((len(SOURCES), len(code)), np.int32)
    letters, links = np.zeros(8 * len(code) + 1, np.int32), np.zeros(8 * len(code) + 1, np.int32)
    now = np.zeros(len(SOURCES), np.int32)
    keys, followers = np.zeros(table_size(len(code)), np.int64), np.zeros(table_size(len(code)), np.int32)
    cells = np.zeros(1, np.int32)

    def push(link: int, letter: int) -> int:
        cells[0] += 1
        letters[cells[0]], links[cells[0]] = letter, link
        return cells[0]  # type: ignore[no-any-return]

    word_hash = 1
    for at, byte in enumerate(code):
        place = find(keys, word_hash * 257 + letters[now[MARKS]])
        recent = now[FOLLOWERS] = followers[place]
        heads[:, at] = now
        kept = push(0, letters[links[recent]]) if links[recent] else 0
        followers[place] = push(push(kept, letters[recent]) if recent else 0, byte)
        now[TEXT] = push(now[TEXT], byte)
        if IS_CLOSER[byte]:
            now[BRACKETS] = links[links[now[BRACKETS]]]
        if IS_OPENER[byte]:
            now[BRACKETS] = push(push(now[BRACKETS], code[at - 1]) if at else 0, byte)
        if IS_ALPHA[byte]:
            now[WORD] = push(now[WORD], byte)
            now[WORD_LENGTH] += 1
            word_hash = word_hash * SCRAMBLE + byte
        else:
            now[MARKS] = push(now[MARKS], byte)
            if now[WORD]:
                now[EARLIER_WORD], now[PREVIOUS_WORD] = now[PREVIOUS_WORD], now[WORD]
            now[WORD] = now[WORD_LENGTH] = 0
            word_hash = 1
        now[SHAPE] = push(now[SHAPE], (size + symbols[at]) >> 5 if IS_ALNUM[byte] else byte)
    return heads, letters, links


@compiled
def table_size(count: int) -> int:
    size = 2
    while size < 2 * count:
        size *= 2
    return size


@compiled
def find(keys: Array, key: int) -> int:
    """The place of a key in an open-addressed table, where it is put if it is new."""
    key = key * SCRAMBLE | 1 << 62
    place = key >> 32 & len(keys) - 1
    while keys[place] and keys[place] != key:
        place = place + 1 & len(keys) - 1
    keys[place] = key
    return place


@compiled
def number_values(heads: Array, letters: Array, links: Array, terms: Array) -> Array:
    """For each character, the number of the context's value there, counting from 1."""
    length = heads.shape[1]
    keys, numbers = np.zeros(table_size(length), np.int64), np.zeros(table_size(length), np.int32)
    result = np.empty(length, np.int32)
    count = 0
    for at in range(length):
        key = 1
        for term in range(len(terms)):
            source, wanted, skip = terms[term, 0], terms[term, 1], terms[term, 2]
            cell = heads[source, at]
            if source == WORD_LENGTH:
                key = key * SCRAMBLE + 256 + cell
                continue
            for back in range(wanted + skip):
                if not cell:
                    break
                if back >= skip:
                    key = key * SCRAMBLE + letters[cell]
                cell = links[cell]
        place = find(keys, key)
        if not numbers[place]:
            count += 1
            numbers[place] = count
        result[at] = numbers[place]
    return result


@compiled
def number_slots(values: Array, symbols: Array, width: int) -> Array:
    """For each bit, the number of its slot: of the pair of the context's value and the node of the tree."""
    count = values.max()
    children = np.zeros(2 * (len(values) * width + 1), np.int32)
    result = np.empty(len(values) * width, np.int32)
    for at in range(len(values)):
        slot = result[at * width] = values[at]
        for depth in range(1, width):
            child = 2 * slot + (symbols[at] >> width - depth & 1)
            if not children[child]:
                count += 1
                children[child] = count
            slot = result[at * width + depth] = children[child]
    return result


@compiled
def mix(symbols: Array, width: int, numbers: Array, character_mixers: Array, constants: Array) -> float:
    """The first row of `numbers` chooses each bit's weights, and each other row is a context's slots."""
    first_weight, certainty, slot_rate, slot_push, slot_kept = constants
    count = len(numbers) - 1
    starts = np.zeros(count + 1, np.uint32)
    for index in range(count):
        starts[index + 1] = starts[index] + numbers[index + 1].max() + 1
    memory = np.zeros(starts[count], np.float32)
    bit_weights = np.full((numbers[0].max() + 1, count), first_weight, np.float32)
    character_weights = np.full((character_mixers.max() + 1, count), first_weight, np.float32)
    places, inputs = np.zeros(count, np.uint32), np.zeros(count, np.float32)

    bits, chance = 0.0, 1.0
    for at in range(len(symbols)):
        second = np.uint32(character_mixers[at])
        for depth in range(width):
            column = np.uint32(at * width + depth)
            first = np.uint32(numbers[0, column])
            total = certainty
            for index in range(count):
                places[index] = starts[index] + numbers[index + 1, column]
                inputs[index] = memory[places[index]]
            for index in range(count):
                total += inputs[index] * (bit_weights[first, index] + character_weights[second, index])
            odds = 2.0 * certainty / total - 1.0
            one = 1.0 / (ALMOST_ONE + odds**8) + 1e-7
            bit = symbols[at] >> width - 1 - depth & 1
            chance *= one if bit else 1.0 - one
            error = np.float32(bit - one)
            if error * error > LEAST_SQUARED_ERROR:
                first_slot = np.float32(bit - 0.5)
                step = error * slot_rate + first_slot * slot_push
                for index in range(count):
                    slot = inputs[index]
                    gain = slot * error
                    bit_weights[first, index] += gain
                    character_weights[second, index] += gain
                    inputs[index] = first_slot if slot == 0 else step + (slot * slot_kept if gain < 0 else slot)
                for index in range(count):
                    memory[places[index]] = inputs[index]
        if chance < 1e-200:
            bits, chance = bits - log2(chance), 1.0
    return bits - log2(chance)
