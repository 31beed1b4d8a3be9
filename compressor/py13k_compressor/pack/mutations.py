"""The random steps that a search takes from one model to the next."""

from dataclasses import replace
from random import Random

from py13k_compressor.pack.contexts import HISTORIES, LONGEST_TERM, MOST_TERMS, WORD_LENGTH, WORDS, Context, Term
from py13k_compressor.pack.mix_model import CONSTANTS, LONGEST_ALPHABET, MOST_CONTEXTS, MixModel

LENGTHS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 12)
SKIPS = (0, 0, 0, 0, 0, 0, 0, 1, 1, 2)
# Most good contexts say something of the character just before, so a new one starts from one of these.
STEMS: tuple[Context, ...] = (
    (),
    (Term("word"),),
    (Term("text", 1),),
    (Term("shape", 1),),
    (Term("word"), Term("marks", 1)),
)
PUNCTUATION = "()[]{}.,:;=<>+-*/%_'\" !|&@\\\t\n"


def mutate(model: MixModel, rng: Random) -> MixModel:
    """A valid model that differs from this one by one step."""
    while True:
        (step,) = rng.choices(list(STEPS), list(STEPS.values()))
        if (mutant := step(model, rng)) != model:
            return mutant


def change_context(model: MixModel, rng: Random) -> MixModel:
    contexts = list(model.contexts)
    index = rng.randrange(len(contexts))
    contexts[index] = varied(contexts[index], rng)
    return with_contexts(model, contexts)


def replace_context(model: MixModel, rng: Random) -> MixModel:
    contexts = list(model.contexts)
    contexts[rng.randrange(len(contexts))] = new_context(model, rng)
    return with_contexts(model, contexts)


def add_context(model: MixModel, rng: Random) -> MixModel:
    contexts = list(model.contexts)
    contexts.insert(rng.randint(len(contexts) // 2, len(contexts)), new_context(model, rng))
    return with_contexts(model, contexts)


def drop_context(model: MixModel, rng: Random) -> MixModel:
    contexts = list(model.contexts)
    del contexts[rng.randrange(len(contexts))]
    return with_contexts(model, contexts)


def promote_context(model: MixModel, rng: Random) -> MixModel:
    """Order matters when the last contexts are more than the start-up allowance can afford."""
    contexts = list(model.contexts)
    index = rng.randrange(len(contexts) // 2, len(contexts))
    contexts.insert(rng.randint(index // 2, index), contexts.pop(index))
    return with_contexts(model, contexts)


def change_selector(model: MixModel, rng: Random) -> MixModel:
    if rng.random() < 0.5:
        return replace(model, bit_selector=varied(model.bit_selector, rng))
    return replace(model, character_selector=varied(model.character_selector, rng))


def change_constant(model: MixModel, rng: Random) -> MixModel:
    name = rng.choice(list(CONSTANTS))
    least, greatest = CONSTANTS[name]
    value = getattr(model, name) * rng.uniform(0.6, 1.5) or greatest / 50
    short = float(f"{value:.{rng.choice((1, 2))}g}")  # every digit costs a byte
    return replace(model, **{name: min(max(short, least), greatest)})  # type: ignore[arg-type]


def change_alphabet(model: MixModel, rng: Random) -> MixModel:
    alphabet = list(model.alphabet)
    here, there = rng.randint(0, len(alphabet)), rng.randint(0, len(alphabet))
    match rng.randrange(4):
        case 0 if max(here, there) < len(alphabet):
            alphabet[here], alphabet[there] = alphabet[there], alphabet[here]
        case 1:
            del alphabet[here : here + 1]
        case 2:
            alphabet.insert(here, rng.choice(PUNCTUATION))
        case _:
            alphabet[here : here + 1] = rng.choice(PUNCTUATION)
    return replace(model, alphabet="".join(alphabet[:LONGEST_ALPHABET]))


STEPS = {
    change_context: 10,
    replace_context: 4,
    add_context: 2,
    drop_context: 1,
    promote_context: 1,
    change_selector: 1,
    change_constant: 2,
    change_alphabet: 2,
}


def with_contexts(model: MixModel, contexts: list[Context]) -> MixModel:
    distinct = tuple(dict.fromkeys(contexts))[:MOST_CONTEXTS]
    return replace(model, contexts=distinct or model.contexts)


def new_context(model: MixModel, rng: Random) -> Context:
    if rng.random() < 0.3:
        return varied(rng.choice(model.contexts), rng)
    return tidy([new_term(rng), *rng.choice(STEMS)])


def varied(context: Context, rng: Random) -> Context:
    terms = list(context)
    step = rng.randrange(5) if terms else 0
    if step == 0:
        return tidy([*terms, new_term(rng)])
    term = terms.pop(rng.randrange(len(terms)))
    if step == 1:
        return tidy(terms)
    if step == 2 or term.source not in HISTORIES:
        return tidy([*terms, new_term(rng)])
    length = min(max(term.length + rng.choice((-2, -1, -1, 1, 1, 2)), 1), LONGEST_TERM - term.skip)
    return tidy([*terms, replace(term, length=length)])


def new_term(rng: Random) -> Term:
    source = rng.choice((*HISTORIES, *HISTORIES, *WORDS, "word", WORD_LENGTH))
    if source == WORD_LENGTH or (source in WORDS and rng.random() < 0.85):
        return Term(source)
    return Term(source, rng.choice(LENGTHS), rng.choice(SKIPS))


def tidy(terms: list[Term]) -> Context:
    """One order for the same terms, so that repeats are seen, and so that deflate finds matches between contexts."""
    return tuple(sorted(set(terms), reverse=True))[:MOST_TERMS]
