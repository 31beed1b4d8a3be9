"""What can differ between one context-mixing model and another, and the default.

A context is up to six terms. In a tuning file, `word marks:3` is the current word with the last three marks, and
`text:2:1` is the two characters before the last.

- `text`: everything so far.
- `word`: the current run of letters and digits, which may be empty.
- `previous_word`, `earlier_word`: the two runs before it.
- `first_word`: the first run since a line break, `;` or `:`.
- `word_length`: the length of `word`.
- `marks`: everything but letters and digits.
- `shape`: the text, with one stand-in for all digits, one for capitals and one for small letters.
- `brackets`: each open bracket, after the character that preceded it.
- `call`: the word before the innermost open bracket, that bracket, and the commas since.
- `followers`: the three characters that most recently came after this same `word` and last mark.

The constants:

- `first_weight`: what every weight starts as.
- `certainty`: times the square root of the number of contexts, this is `k`. The higher it is, the more slowly weights
  learn.
- `slot_rate`: how far a slot moves for each unit of error.
- `slot_push`: how far it moves however small the error, which makes it count repeats.
- `slot_kept`: the share that a slot keeps when it leant the wrong way.
"""

from dataclasses import dataclass, replace
from math import sqrt

from py13k_compressor.pack.contexts import Context, read_context

MOST_CONTEXTS, LONGEST_ALPHABET = 32, 32
# The least and the greatest value of each constant.
CONSTANTS = {
    "first_weight": (0.01, 100.0),
    "certainty": (3.0, 600.0),
    "slot_rate": (0.01, 2.0),
    "slot_push": (0.0, 0.5),
    "slot_kept": (0.0, 0.8),  # nearer to 1, slots grow without limit
}


@dataclass(frozen=True)
class MixModel:
    """Contexts come best first, so a program too large for them all drops the last."""

    contexts: tuple[Context, ...]
    bit_selector: Context
    character_selector: Context
    alphabet: str
    first_weight: float
    certainty: float
    slot_rate: float
    slot_push: float
    slot_kept: float

    @property
    def all_contexts(self) -> tuple[Context, ...]:
        return self.bit_selector, self.character_selector, *self.contexts

    @property
    def certain_sum(self) -> float:
        """More contexts add up to more, so this keeps a model in tune when it is trimmed."""
        return float(round(self.certainty * sqrt(len(self.contexts))))

    def first(self, count: int) -> "MixModel":
        """The same model with only its best contexts."""
        return replace(self, contexts=self.contexts[:count])


# Found by hill climbing on four minified games at once, then ordered by dropping the least missed, one at a time.
DEFAULT_CONTEXTS = (
    "word",
    "text:4",
    "shape:1 marks:2 brackets:1",
    "text:2",
    "brackets:1",
    "shape:9",
    "text:1",
    "word marks:3 earlier_word",
    "word first_word brackets:5",
    "shape:3",
    "shape:1 first_word brackets:1",
    "call:17",
    "shape:3 marks:9",
    "word previous_word",
    "text:3",
    "word marks:8",
    "shape:1 brackets:1",
    "text:6",
)
DEFAULT_MODEL = MixModel(
    contexts=tuple(map(read_context, DEFAULT_CONTEXTS)),
    bit_selector=read_context("shape:1"),
    character_selector=read_context("shape:2"),
    alphabet="&< :[>%!;/;]@,\n)/*+-=",
    first_weight=2.0,
    certainty=20.0,
    slot_rate=0.13,
    slot_push=0.04,
    slot_kept=0.4,
)
