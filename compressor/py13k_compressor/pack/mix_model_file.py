"""A model as JSON, for tuning files. What one release writes, every later one must read."""

from typing import Any

from py13k_compressor.pack.contexts import LONGEST_TERM, Context, read_context, sources
from py13k_compressor.pack.mix_model import CONSTANTS, LONGEST_ALPHABET, MOST_CONTEXTS, MixModel

FORMAT, NEW_SOURCES = 2, {"call", "first_word"}  # a model without these is still of format 1
KEYS = ("format", "contexts", "bit_selector", "character_selector", "alphabet", *CONSTANTS)


def to_json(model: MixModel) -> dict[str, Any]:
    """A context is its terms with spaces between, and a term is `SOURCE`, `SOURCE:LENGTH` or `SOURCE:LENGTH:SKIP`."""
    return {
        "format": FORMAT if NEW_SOURCES & sources(model.all_contexts) else 1,
        "contexts": [describe(context) for context in model.contexts],
        "bit_selector": describe(model.bit_selector),
        "character_selector": describe(model.character_selector),
        "alphabet": model.alphabet,
        **{name: getattr(model, name) for name in CONSTANTS},
    }


def describe(context: Context) -> str:
    terms = (f"{term.source}:{term.length}:{term.skip}" for term in context)
    return " ".join(term.removesuffix(":0").removesuffix(f":{LONGEST_TERM}") for term in terms)


def from_json(data: object) -> MixModel:
    """Raises ValueError, with a cause that a user can act on, for anything that is not a valid model."""
    if not isinstance(data, dict):
        raise ValueError("the model must be an object")
    if data.get("format", FORMAT) not in (1, FORMAT):
        raise ValueError(f"the model has format {data['format']!r}, but this py13k reads only formats 1 to {FORMAT}")
    if missing := [key for key in KEYS if key not in data]:
        raise ValueError(f"the model has no `{missing[0]}`")
    if unknown := [key for key in data if key not in KEYS]:
        raise ValueError(f"the model has an unknown key `{unknown[0]}`")

    contexts, alphabet = data["contexts"], data["alphabet"]
    if not isinstance(contexts, list) or not 1 <= len(contexts) <= MOST_CONTEXTS:
        raise ValueError(f"`contexts` must be a list of 1 to {MOST_CONTEXTS} strings")
    if not isinstance(alphabet, str) or len(alphabet) > LONGEST_ALPHABET or not alphabet.isascii():
        raise ValueError(f"`alphabet` must be a string of at most {LONGEST_ALPHABET} ASCII characters")
    return MixModel(
        contexts=tuple(map(read_context, contexts)),
        bit_selector=read_context(data["bit_selector"]),
        character_selector=read_context(data["character_selector"]),
        alphabet=alphabet,
        **{name: read_constant(name, data[name]) for name in CONSTANTS},
    )


def read_constant(name: str, value: object) -> float:
    least, greatest = CONSTANTS[name]
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= greatest:
        raise ValueError(f"`{name}` must be a number from {least:g} to {greatest:g}, not {value!r}")
    return float(value)
