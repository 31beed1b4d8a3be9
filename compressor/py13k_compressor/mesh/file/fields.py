"""Whole numbers and texts, through the same questions and learning as the models that follow them."""

from collections.abc import Callable, Sequence

LONGEST_NUMBER = 256  # bits
LONGEST_TEXT = 2**16


class Fields:
    """Each method gives what the stream holds. A writer passes the value, and a reader's `answer` pays it no heed.

    `answer` takes the bit that a writer wants, and then the contexts.
    """

    def __init__(self, answer: Callable[..., int]) -> None:
        self.answer = answer

    def count(self, kind: str, value: int = 0, *hints: object) -> int:
        """From zero up: its length in bits, as a run of yeses, and then the bits after its first.

        Each hint is something known that may foretell it.
        """
        length = 0
        while self.answer(
            length < value.bit_length(),
            (kind, "length", length),
            *(((kind, "length", length, hint) for hint in hints) if hints else ((kind, "length"), (), ())),
        ):
            length += 1
            if length > LONGEST_NUMBER:
                raise ValueError("a number is too long")
        found = min(length, 1)
        for level in reversed(range(length - 1)):
            more = ((kind, level, found, hint) for hint in hints) if hints else [("bit",)] * 2
            found += found + self.answer(value >> level & 1, (kind, level, found), *more)
        return found

    def count_to(self, most: int, kind: str, value: int = 0, *hints: object) -> int:
        if (found := self.count(kind, value, *hints)) > most:
            raise ValueError(f"there are too many {kind}")
        return found

    def number(self, kind: str, value: int = 0, *hints: object, signs: Sequence[object] = ()) -> int:
        size = self.count(kind, abs(value), *hints)
        is_negative = size and self.answer(value < 0, (kind, "sign"), *((kind, "sign", each) for each in signs))
        return -size if is_negative else size

    def text(self, value: str = "") -> str:
        """UTF-8, with a question before each byte that asks whether it has ended."""
        wanted, found = value.encode("utf-8", "surrogatepass"), b""
        while self.letter(len(found) < len(wanted), found, 0):
            node = 1
            for level in reversed(range(8)):
                node += node + self.letter(wanted[len(found)] >> level & 1 if wanted else 0, found, node)
            found += bytes([node - 256])
            if len(found) > LONGEST_TEXT:
                raise ValueError("a name is too long")
        return found.decode("utf-8", "surrogatepass")

    def letter(self, bit: int, before: bytes, node: int) -> int:
        recent = (before[-order:] for order in (1, 2, 3, 5))
        return self.answer(
            bit, ("text", node), ("text", node, before[-1:].isalpha()), *((each, node) for each in recent), ()
        )
