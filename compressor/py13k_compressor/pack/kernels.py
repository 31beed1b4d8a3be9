"""The model of shipped/mix.py again, compiled by numba, to price a model without encoding with it."""

from collections.abc import Callable
from functools import lru_cache
from math import log2
from typing import Any, TypeVar, cast

import numba  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
from numpy.typing import NDArray

from py13k_compressor.pack.alphabet import fit_alphabet
from py13k_compressor.pack.contexts import SOURCES, Context
from py13k_compressor.pack.mix_model import MixModel
from py13k_compressor.pack.shipped.mix import ALMOST_ONE, LEAST_SQUARED_ERROR
from py13k_compressor.pack.startup import symbol_width

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

TEXT, MARKS, SHAPE, BRACKETS, FOLLOWERS, WORD, PREVIOUS_WORD, EARLIER_WORD, WORD_LENGTH = range(len(SOURCES))
IS_ALNUM = np.array([chr(byte).isalnum() for byte in range(256)])
IS_OPENER = np.array([chr(byte) in "([{" for byte in range(256)])
IS_CLOSER = np.array([chr(byte) in ")]}" for byte in range(256)])
BLOCK = 48
EMPTY_HASH = 1 << 40
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, fastmath=True, error_model="numpy")(function))


def model_bits(code: bytes, model: MixModel) -> float:
    """What the model spends on the code, to within rounding."""
    numberings = [slots(code, model.alphabet, context) for context in (*model.contexts, model.bit_selector)]
    constants = (model.first_weight, model.certain_sum, model.slot_rate, model.slot_push, model.slot_kept)
    return mix(
        histories(code, model.alphabet)[0],
        symbol_width(code),
        numba.typed.List(numbers for numbers, _ in numberings),
        np.array([count for _, count in numberings]),
        values(code, model.alphabet, model.character_selector),
        np.array(constants, np.float32),
    )


@lru_cache(8)
def histories(code: bytes, alphabet: str) -> tuple[Array, Array, Array, Array]:
    symbols = np.frombuffer(fit_alphabet(alphabet, code).symbols(code), np.uint8)
    return symbols, *follow(np.frombuffer(code, np.uint8), symbols, 1 << symbol_width(code))


@lru_cache(8)
def values(code: bytes, alphabet: str, context: Context) -> Array:
    # The extractor joins its terms, and they are read here from their ends, so the last comes first.
    terms = np.array([(SOURCES.index(term.source), term.length, term.skip) for term in context[::-1]], np.int64)
    return number_values(*histories(code, alphabet)[1:], terms.reshape(-1, 3))


@lru_cache(48)
def slots(code: bytes, alphabet: str, context: Context) -> tuple[Array, int]:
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

    word_hash = EMPTY_HASH
    for at, byte in enumerate(code):
        place = find(keys, hashed(word_hash, letters[now[MARKS]]))
        recent = now[FOLLOWERS] = followers[place]
        heads[:, at] = now
        kept = push(0, letters[links[recent]]) if links[recent] else 0
        followers[place] = push(push(kept, letters[recent]) if recent else 0, byte)
        now[TEXT] = push(now[TEXT], byte)
        if IS_CLOSER[byte]:
            now[BRACKETS] = links[links[now[BRACKETS]]]
        if IS_OPENER[byte]:
            now[BRACKETS] = push(push(now[BRACKETS], code[at - 1]) if at else 0, byte)
        if IS_ALNUM[byte]:
            now[WORD] = push(now[WORD], byte)
            now[WORD_LENGTH] += 1
            word_hash = hashed(word_hash, byte)
        else:
            now[MARKS] = push(now[MARKS], byte)
            if now[WORD]:
                now[EARLIER_WORD], now[PREVIOUS_WORD] = now[PREVIOUS_WORD], now[WORD]
            now[WORD] = now[WORD_LENGTH] = 0
            word_hash = EMPTY_HASH
        now[SHAPE] = push(now[SHAPE], (size + symbols[at]) >> 5 if IS_ALNUM[byte] else byte)
    return heads, letters, links


@compiled
def table_size(count: int) -> int:
    size = 2
    while size < 2 * count:
        size *= 2
    return size


@compiled
def hashed(key: int, value: int) -> int:
    """The product is unsigned, because numba lets the compiler assume that a signed one never overflows."""
    product = (np.uint64(key) ^ np.uint64(value)) * SCRAMBLE
    return np.int64(product ^ product >> np.uint64(29))  # type: ignore[return-value]


@compiled
def find(keys: Array, key: int) -> int:
    """The place of a key in an open-addressed table, where it is put if it is new."""
    key |= 1  # zero marks an empty place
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
        key, word_length = EMPTY_HASH, 0
        for term in range(len(terms)):
            source, wanted, skip = terms[term, 0], terms[term, 1], terms[term, 2]
            cell = heads[source, at]
            if source == WORD_LENGTH:
                word_length = cell
                continue
            for back in range(wanted + skip):
                if not cell:
                    break
                if back >= skip:
                    key = hashed(key, letters[cell])
                cell = links[cell]
        place = find(keys, hashed(key, word_length))
        if not numbers[place]:
            count += 1
            numbers[place] = count
        result[at] = numbers[place]
    return result


@compiled
def number_slots(values: Array, symbols: Array, width: int) -> tuple[Array, int]:
    """For each bit, the number of its pair of the context's value and the tree's node; and how many there are."""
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
    return result, count + 1


@compiled
def mix(symbols: Array, width: int, numbers: list[Array], counts: Array, selections: Array, constants: Array) -> float:
    """`numbers` has each context's slots, then the bit selector's. `selections` has the character selector's values."""
    first_weight, certain_sum, slot_rate, slot_push, slot_kept = constants
    count = len(numbers) - 1
    lanes = -(-count // 8) * 8  # whole vectors; the spare inputs stay zero
    memory = np.zeros(counts[:count].sum(), np.float32)
    bit_weights = np.full((counts[count], lanes), first_weight, np.float32)
    character_weights = np.full((selections.max() + 1, lanes), first_weight, np.float32)
    inputs, outputs = np.zeros(lanes, np.float32), np.zeros(lanes, np.float32)
    places = np.zeros((BLOCK * width, count + 1), np.uint32)

    bits, chance, row = 0.0, 1.0, 0
    for at in range(len(symbols)):
        if at % BLOCK == 0:
            gather(places, numbers, counts, at * width)
            row = 0
        second = np.uint32(selections[at])
        for depth in range(width):
            here = np.uint32(row + depth)
            first = places[here, count]
            for index in range(count):
                inputs[index] = memory[places[here, index]]
            total = certain_sum
            for index in range(lanes):
                total += inputs[index] * (bit_weights[first, index] + character_weights[second, index])
            odds = 2.0 * certain_sum / (total or 1e-9) - 1.0
            one = 1.0 / (ALMOST_ONE + odds**8) + 1e-7
            bit = symbols[at] >> width - 1 - depth & 1
            chance *= one if bit else 1.0 - one
            error = np.float32(bit - one)
            if error * error > LEAST_SQUARED_ERROR:
                first_slot = np.float32(bit - 0.5)
                step = error * slot_rate + first_slot * slot_push
                for index in range(lanes):
                    slot = inputs[index]
                    gain = slot * error
                    bit_weights[first, index] += gain
                    character_weights[second, index] += gain
                    outputs[index] = first_slot if slot == 0 else step + (slot * slot_kept if gain < 0 else slot)
                for index in range(count):
                    memory[places[here, index]] = outputs[index]
        row += width
        if chance < 1e-200:
            bits, chance = bits - log2(chance), 1.0
    return bits - log2(chance)


@compiled
def gather(places: Array, numbers: list[Array], counts: Array, start: int) -> None:
    """Lay the next block's slots side by side, with each context's moved to its own part of the memory."""
    base = 0
    for index in range(len(numbers)):
        block = numbers[index][start : start + len(places)]
        for row in range(len(block)):
            places[row, index] = base + block[row]
        base = base + counts[index] if index < len(numbers) - 2 else 0
