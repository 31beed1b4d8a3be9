"""Write f-strings that Python 3.11 can read, whichever Python is running."""

import ast
import io
import tokenize

from python_minifier.f_string import OuterFString

# python-minifier tries every quote on every text in the braces, which is exponential unless it has only one to try.
MOST_TEXTS = 3
FEW_QUOTES = (['"', "'"], ['"""', "'"], ["'''", '"'])


def portable_f_string(node: ast.JoinedStr) -> str | None:
    """The shortest way to write it, or None if 3.11 has none."""
    texts = [each for each in ast.walk(node) if isinstance(getattr(each, "value", None), str | bytes)]
    is_crowded = len(texts) - sum(isinstance(part, ast.Constant) for part in node.values) > MOST_TEXTS
    for quotes in FEW_QUOTES if is_crowded else ():
        if found := shortest(node, quotes):
            return found
    return shortest(node, None)


def shortest(node: ast.JoinedStr, quotes: list[str] | None) -> str | None:
    writer = OuterFString(node, pep701=False)
    writer.allowed_quotes = quotes or writer.allowed_quotes
    return min(filter(is_portable, writer.candidates()), key=len, default=None)


def is_portable(code: str) -> bool:
    """Before 3.12, the braces could hold no backslash, and nothing that would end a string around them."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind, text = tokenize.tok_name[token.type], token.string
        if kind == "FSTRING_END":
            quotes.pop()
        for quote in quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes:
            if "\\" in text or quote in text or (len(quote) == 1 and "\n" in text):
                return False
        if kind == "FSTRING_START":
            quotes.append(text.lstrip("rRfF"))
    return True
