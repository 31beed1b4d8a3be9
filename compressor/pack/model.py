"""The model of the context-mixing packer: its default, its form in a tuning file, and the steps that a search takes."""

from compressor.pack.contexts import Term
from compressor.pack.model_file import from_json, to_json
from compressor.pack.mutations import mutate
from compressor.pack.parameters import Model
from compressor.pack.startup import affordable

__all__ = ["DEFAULT_MODEL", "Model", "affordable", "from_json", "mutate", "to_json"]

WORD, PREVIOUS_WORD, EARLIER_WORD = Term("word"), Term("previous_word"), Term("earlier_word")
WORD_LENGTH = Term("word_length")

DEFAULT_MODEL = Model(
    contexts=(
        (Term("text", 1),),
        (WORD,),
        (Term("text", 3),),
        (Term("shape", 2),),
        (WORD, Term("marks", 9)),
        (Term("text", 5),),
        (Term("followers", 2), Term("marks", 1)),
        (Term("shape", 4), Term("brackets", 1, 1)),
        (PREVIOUS_WORD, WORD),
        (Term("text", 2),),
        (Term("brackets", 1),),
        (Term("marks", 4),),
        (EARLIER_WORD, WORD, Term("marks", 1)),
        (Term("brackets", 2), WORD_LENGTH),
        (Term("shape", 9), Term("brackets", 2)),
    ),
    bit_selector=(Term("shape", 1),),
    character_selector=(Term("shape", 3),),
    alphabet=";;;;;;;;;\t\n:]}),=<>+-*/%",
    first_weight=2.0,
    certainty=128.0,
    slot_rate=0.2,
    slot_push=0.02,
    slot_kept=0.5,
)
