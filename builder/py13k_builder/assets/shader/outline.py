"""The functions in a shader's text."""

from collections.abc import Iterator

from py13k_builder.assets.kind import Span
from py13k_compressor.glsl.tokens import TOKEN, WORD, blank_comments


def glsl_spans(text: str) -> Iterator[Span]:
    """By brackets alone, so that it works on an include and on what the parser does not understand."""
    depth, name, first, last_token = 0, "", 0, ""
    for number, line in enumerate(blank_comments(text).split("\n"), 1):
        for token in () if line.lstrip().startswith("#") else TOKEN.findall(line):
            if token == "(" and not depth and WORD.fullmatch(last_token):
                name, first = last_token, number
            if token == "{" and not depth and last_token != ")":  # a struct or a block
                name = ""
            depth += (token in ("(", "{")) - (token in (")", "}"))
            if token == "}" and not depth and name:
                yield Span(name, first, number)
                name = ""
            last_token = token
