"""Number the characters. The coder asks for a number bit by bit, so characters that act alike should be neighbours."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Alphabet:
    """Symbol `n` is the character `table[n]`, or `chr(n)` beyond the table's end, as `str.translate` has it."""

    table: str
    size: int

    def symbols(self, code: bytes) -> bytes:
        """A character that is in the table twice takes its last place, so that padding can repeat what comes next."""
        numbers = bytearray(range(256))
        for number, character in enumerate(self.table):
            numbers[ord(character)] = number
        return code.translate(numbers)


def fit_alphabet(wanted: str, code: bytes) -> Alphabet:
    """The table takes the numbers of control characters. Any of those that the code uses are given a place in it."""
    used = {chr(byte) for byte in set(code)}
    table = list(wanted)
    while homeless := sorted(character for character in used.difference(table) if ord(character) < len(table)):
        spare = (at for at, character in enumerate(table) if character not in used or character in table[at + 1 :])
        at = next(spare, len(table))
        table[at : at + 1] = homeless[0]
    return Alphabet("".join(table), 128 if code.isascii() else 256)
