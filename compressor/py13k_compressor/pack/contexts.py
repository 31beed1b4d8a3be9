"""Contexts as plain data: which parts of the text so far a prediction looks at."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass

# What shipped/mix.py keeps up to date. Tuning files hold these names, so none may be removed or change its meaning.
# compiled.c has them in the same order.
HISTORIES = ("text", "marks", "shape", "brackets", "followers", "call")
WORDS = ("word", "previous_word", "earlier_word", "first_word")
WORD_LENGTH = "word_length"
SOURCES = (*HISTORIES, *WORDS, WORD_LENGTH)

LONGEST_TERM, MOST_TERMS = 32, 6


@dataclass(frozen=True, order=True)
class Term:
    """The last `length` characters of a source, once its last `skip` are left out. A word's length is not sliced."""

    source: str
    length: int = LONGEST_TERM
    skip: int = 0


Context = tuple[Term, ...]


def sources(contexts: Iterable[Context]) -> set[str]:
    return {term.source for context in contexts for term in context}


def expression(context: Context, longest_word: int) -> ast.expr:
    """`Term("word"), Term("marks", 2), Term("word_length")` => `(word + marks[-2:], len(word))`."""
    texts = [sliced(term, longest_word) for term in context if term.source != WORD_LENGTH]
    parts = texts[:1]
    for text in texts[1:]:
        parts[0] = ast.BinOp(parts[0], ast.Add(), text)
    if len(texts) < len(context):
        parts.append(ast.Call(ast.Name("len", ast.Load()), [ast.Name("word", ast.Load())], []))
    if not parts:
        return ast.Constant(1)
    return parts[0] if len(parts) == 1 else ast.Tuple(parts, ast.Load())


def selector(context: Context, longest_word: int) -> ast.expr:
    """Never a number, because `(number, node)` could be the key of a context's table."""
    value = expression(context, longest_word)
    return ast.Tuple([value], ast.Load()) if isinstance(value, ast.Constant | ast.Call) else value


def sliced(term: Term, longest_word: int) -> ast.expr:
    name = ast.Name(term.source, ast.Load())
    if term.source in WORDS and not term.skip and term.length >= longest_word:
        return name
    start, stop = (ast.UnaryOp(ast.USub(), ast.Constant(back)) for back in (term.length + term.skip, term.skip))
    return ast.Subscript(name, ast.Slice(start, stop if term.skip else None), ast.Load())


def read_context(text: object) -> Context:
    if not isinstance(text, str) or len(text.split()) > MOST_TERMS:
        raise ValueError(f"a context must be a string of at most {MOST_TERMS} terms, not {text!r}")
    return tuple(map(read_term, text.split()))


def read_term(text: str) -> Term:
    source, *numbers = text.split(":")
    if source not in SOURCES:
        raise ValueError(f"the term `{text}` must start with one of {', '.join(SOURCES)}")
    if len(numbers) <= 2 and all(number.isascii() and number.isdigit() and len(number) <= 2 for number in numbers):
        term = Term(source, *map(int, numbers))
        if term.length >= 1 and term.length + term.skip <= LONGEST_TERM:
            return term
    raise ValueError(f"the term `{text}` must be SOURCE:LENGTH:SKIP, and read 1 to {LONGEST_TERM} characters back")
