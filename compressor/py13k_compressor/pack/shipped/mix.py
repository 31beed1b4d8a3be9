"""Unpack a program that was compressed by context mixing.

The packer replaces the constants and contexts below with those of its model, and drops whatever they leave unused.
Where compiled.c cannot be built, it also encodes with this very function, by replacing `bit`. Floats meet only
`+ - * / //`, which IEEE 754 defines exactly, so every machine decodes the same bits.
"""

from typing import Any

LENGTH = 0
IS_ASCII = True
SYMBOLS = 128
ALPHABET = ""
CONTEXT_COUNT = 4
USES_FOLLOWERS = True
USES_CALL = True
HAS_OCTAL = False
OCTAL_AT = 0

IS_CACHED = False
CACHE_FILE = ""
DIGEST = ""

FIRST_WEIGHT = 2.0
CERTAIN_SUM = 128.0
TWICE_CERTAIN_SUM = 256.0
SLOT_RATE = 0.2
SLOT_PUSH = 0.02
SLOT_KEPT = 0.5
LEAST_SQUARED_ERROR = 1e-4

RADIX = 254
LEAST_SPAN = 1e6
# A little over 1, so that no prediction leaves the other bit without a share of the span.
ALMOST_ONE = 1.00001


def unpack(digits: str) -> str | bytes:
    if IS_CACHED:
        # A file that is stale, cut short, half written or edited fails the digest. So it needs no lock or rename.
        try:
            cache = __import__("pathlib").Path.home() / CACHE_FILE
            text: Any = cache.read_bytes()
            if __import__("hashlib").sha256(text).hexdigest()[32:] == DIGEST:
                return text  # type: ignore[no-any-return]
        except:  # noqa: E722
            pass

    text = word = previous_word = earlier_word = first_word = marks = shape = brackets = call = ""
    if USES_CALL:
        outer: Any = call
    memory: dict[Any, Any] = {}
    offset: float = 0
    span: float = 1
    while len(text) < LENGTH:
        followers = memory.get(word + marks[-1:], "")
        contexts = text[-1:], earlier_word + word, brackets[-2:], followers, call[-8:], first_word
        tables = [(index, memory.setdefault((index, value), {})) for index, value in enumerate(contexts)]
        character_selector = shape[-3:]
        character_weights = memory.setdefault((character_selector, 0), [FIRST_WEIGHT] * CONTEXT_COUNT)

        # The bits of a symbol lead down a binary tree. Each table has a slot for each node that it has learnt of.
        node = 1
        while node < SYMBOLS:
            bit_selector = shape[-1:]
            bit_weights = memory.setdefault((bit_selector, node), [FIRST_WEIGHT] * CONTEXT_COUNT)
            total = CERTAIN_SUM
            for index, table in tables:
                if node in table:
                    total += table[node] * (bit_weights[index] + character_weights[index])
            # For a weighted sum s, the odds of a zero are ((CERTAIN_SUM - s) / (CERTAIN_SUM + s)) ** 8.
            odds = TWICE_CERTAIN_SUM / total - 1
            odds *= odds
            odds *= odds

            while span < LEAST_SPAN:
                span *= RADIX
                offset = offset * RADIX + ord(digits[0]) * 98 % 255  # literal.py explains the 98
                digits = digits[1:]
            split = span // (ALMOST_ONE + odds * odds) + 1
            bit = offset < split
            error = bit - split / span
            if bit:
                span = split
            else:
                offset -= split
                span -= split

            if error * error > LEAST_SQUARED_ERROR:
                first_slot = bit - 0.5
                step = error * SLOT_RATE + first_slot * SLOT_PUSH
                for index, table in tables:
                    if node in table:
                        slot = table[node]
                        gain = slot * error
                        bit_weights[index] += gain
                        character_weights[index] += gain
                        table[node] = step + (slot * SLOT_KEPT if gain < 0.0 else slot)
                    else:
                        table[node] = first_slot
            node += node + bit

        character = chr(node - SYMBOLS).translate(ALPHABET)
        if USES_FOLLOWERS:
            memory[word + marks[-1:]] = followers[-2:] + character
        text += character
        if character in ")]}":
            brackets = brackets[:-2]
            if USES_CALL:
                call, outer = outer or (call, outer)
        if character in "([{":
            brackets += text[-2:]
            if USES_CALL:
                outer = call, outer
                call = word + character
        if character in ",":
            call += character
        if character.isalnum():
            word += character
            shape += chr(node >> 5)  # one mark for digits, one for capitals and one for small letters
        else:
            marks += character
            shape += character
            if word:
                earlier_word = previous_word
                previous_word = word
            first_word = first_word or word
            word = ""
        if character in "\n;:":
            first_word = ""

    if HAS_OCTAL:
        number = 0
        for character in digits:
            number = number * RADIX + ord(character) * 98 % 255
        text = text[:OCTAL_AT] + oct(number)[2:] + text[OCTAL_AT:]
    if IS_CACHED:
        text = text.encode() if IS_ASCII else text.encode("l1")
        try:
            cache.parent.mkdir(0o700, 1, 1)
            cache.write_bytes(text)
        except:  # noqa: E722
            pass
    return text if IS_CACHED else text if IS_ASCII else text.encode("l1")  # type: ignore[no-any-return]
