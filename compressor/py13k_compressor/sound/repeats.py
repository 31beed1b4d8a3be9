"""`"abababab...c"` => `"ab" * 20 + "c"`.

Python's own operators need no decoder. A phrase that comes back later is left to the packer, which stores that in fewer
bytes than a reference to it would take.
"""

import ast
from functools import reduce

import numpy as np

LONGEST_PHRASE = 256
LEAST_SAVED = 100  # characters: the packer stores a shorter repeat in fewer bytes
MOST_TERMS = 100  # Python compiles a sum by recursion


def with_repeats(text: str) -> ast.expr:
    periods, counts = best_repeats(text)
    least = LEAST_SAVED
    while len(found := terms(text, periods, counts, least)) > MOST_TERMS:
        least *= 2
    parts = [
        ast.BinOp(with_repeats(phrase), ast.Mult(), ast.Constant(count)) if count > 1 else ast.Constant(phrase)
        for phrase, count in found
    ]
    return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), parts)


def best_repeats(text: str) -> tuple[list[int], list[int]]:
    """For each place, the length of the phrase whose repeats from there cover the most, and how many times it comes."""
    codes = np.array([ord(character) for character in text])
    places = np.arange(len(codes))
    periods, counts = np.ones_like(places), np.ones_like(places)
    for period in range(1, min(LONGEST_PHRASE, len(codes) // 2) + 1):
        differs = np.append(codes[period:] != codes[:-period], np.ones(period, bool))
        next_difference = np.minimum.accumulate(np.where(differs, places, len(codes))[::-1])[::-1]
        times = (next_difference - places) // period + 1
        is_better = (times - 1) * period > (counts - 1) * periods
        periods[is_better], counts[is_better] = period, times[is_better]
    return periods.tolist(), counts.tolist()


def terms(text: str, periods: list[int], counts: list[int], least: int) -> list[tuple[str, int]]:
    found, at, plain = [], 0, 0
    while at < len(text):
        period, count = periods[at], counts[at]
        if (count - 1) * period < least:
            at += 1
            continue
        found += [(text[plain:at], 1), (text[at : at + period], count)]
        at = plain = at + period * count
    return [term for term in (*found, (text[plain:], 1)) if term[0]] or [("", 1)]
