"""The model of the context-mixing packer: its default, its form in a tuning file, and the steps that a search takes."""

from py13k_compressor.pack.mix_model_file import from_json, read_context, to_json
from py13k_compressor.pack.mutations import mutate
from py13k_compressor.pack.parameters import MixModel
from py13k_compressor.pack.startup import affordable

__all__ = ["DEFAULT_MODEL", "MixModel", "affordable", "from_json", "mutate", "to_json"]

# Found by `mutate` on five minified games at once, then ordered by dropping the least missed, one at a time.
DEFAULT_CONTEXTS = (
    "word",
    "shape:1 marks:2 brackets:2",
    "text:3",
    "text:1",
    "shape:8 marks:4",
    "brackets:1",
    "text:2",
    "word marks:3 earlier_word",
    "word previous_word",
    "shape:4",
    "marks:1 followers:1",
    "word marks:8",
    "word_length shape:1 followers:3",
    "word brackets:8",
    "text:6",
    "shape:1 brackets:1",
)
DEFAULT_MODEL = MixModel(
    contexts=tuple(map(read_context, DEFAULT_CONTEXTS)),
    bit_selector=read_context("shape:1"),
    character_selector=read_context("shape:3"),
    alphabet=":>=\t%)|)}\n\n;])|,-+/<*[",
    first_weight=2.0,
    certainty=22.0,
    slot_rate=0.14,
    slot_push=0.03,
    slot_kept=0.4,
)
