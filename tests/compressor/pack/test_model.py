import json
import pickle
import random

import pytest

from py13k_compressor.pack.contexts import Term
from py13k_compressor.pack.mix_model import DEFAULT_MODEL
from py13k_compressor.pack.mix_model_file import from_json, to_json
from py13k_compressor.pack.mutations import mutate
from py13k_compressor.pack.startup import affordable

# What the first release wrote. It must go on opening, with the same meaning.
FIRST_FORMAT = {
    "format": 1,
    "contexts": [
        "text:3 marks:2:1",
        "word previous_word:1 earlier_word word_length",
        "shape:2 brackets:1 followers:2",
        "",
    ],
    "bit_selector": "shape:1",
    "character_selector": "shape:3",
    "alphabet": ":;\t\n",
    "first_weight": 2,
    "certainty": 23,
    "slot_rate": 0.15,
    "slot_push": 0.03,
    "slot_kept": 0.4,
}


def walk(seed, steps):
    model, rng = DEFAULT_MODEL, random.Random(seed)
    return [model := mutate(model, rng) for _ in range(steps)]


def test_a_model_in_the_first_format_opens():
    model = from_json(FIRST_FORMAT)
    assert model.contexts[0] == (Term("text", 3), Term("marks", length=2, skip=1))
    assert to_json(model) == FIRST_FORMAT


def test_every_model_that_a_search_reaches_can_be_saved_and_sent_to_a_worker():
    for model in [DEFAULT_MODEL, *walk(1, 3000)]:
        assert from_json(json.loads(json.dumps(to_json(model)))) == model
        assert hash(pickle.loads(pickle.dumps(model))) == hash(model)


def test_each_step_changes_something_and_a_seed_repeats_its_steps():
    models = walk(2, 300)
    assert all(before != after for before, after in zip([DEFAULT_MODEL, *models], models, strict=False))
    assert models == walk(2, 300)


def test_a_search_can_change_every_part_of_a_model():
    saved = [to_json(model) for model in walk(3, 1000)]
    assert [key for key in saved[0] if all(each[key] == saved[0][key] for each in saved)] == ["format"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "format 3"),
        ({"colour": 1}, "unknown key `colour`"),
        ({"contexts": []}, "list of 1 to"),
        ({"contexts": "text:1"}, "list of 1 to"),
        ({"contexts": [3]}, "must be a string"),
        ({"contexts": ["print()"]}, "must start with one of"),
        ({"contexts": ["text:0"]}, "text:0"),
        ({"contexts": ["text:-1"]}, "text:-1"),
        ({"contexts": ["text:30:30"]}, "text:30:30"),
        ({"contexts": ["text:1:1:1"]}, "text:1:1:1"),
        ({"bit_selector": None}, "must be a string"),
        ({"alphabet": "é"}, "ASCII"),
        ({"certainty": float("nan")}, "`certainty` must be a number"),
        ({"slot_rate": True}, "`slot_rate` must be a number"),
        ({"slot_kept": "0.5"}, "`slot_kept` must be a number"),
    ],
)
def test_a_damaged_model_is_refused_with_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        from_json(FIRST_FORMAT | change)


@pytest.mark.parametrize("data", [None, [], {}, {"format": 1}])
def test_what_is_no_model_at_all_is_refused(data):
    with pytest.raises(ValueError, match="the model"):
        from_json(data)


def test_a_short_allowance_keeps_the_best_contexts(program):
    trimmed = affordable(DEFAULT_MODEL, program, 0.4)
    assert 1 < len(trimmed.contexts) < len(DEFAULT_MODEL.contexts)
    assert trimmed.contexts == DEFAULT_MODEL.contexts[: len(trimmed.contexts)]
    assert affordable(trimmed, program, 0.4) == trimmed
    assert affordable(DEFAULT_MODEL, program, 60) == DEFAULT_MODEL
