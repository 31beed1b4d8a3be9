"""Write f-strings that Python 3.11 can read, whichever Python is running."""

import ast
import io
import tokenize

from python_minifier.f_string import OuterFString


def portable_f_string(node: ast.JoinedStr) -> str | None:
    """The shortest way to write it, or None if 3.11 has none."""
    return min(filter(is_portable, OuterFString(node, pep701=False).candidates()), key=len, default=None)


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
