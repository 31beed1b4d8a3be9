"""Expand macros, as the C preprocessor does."""

from dataclasses import dataclass
from typing import NamedTuple

from py13k_compressor.glsl.include import Line
from py13k_compressor.glsl.tokens import TOKEN

MOST_EXPANDED = 200_000  # tokens that macros may make in one shader
DEEPEST_MACRO = 64  # in the arguments of others, or in what they make
LONGEST_PASTED = 1024  # as long as a name may be in GLSL
PASTE = "##"


class Token(NamedTuple):
    """`hidden` has the macros that made it, which may not expand it again."""

    text: str
    line: Line
    hidden: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Macro:
    """`parameters` is None for a macro that takes no brackets."""

    parameters: tuple[str, ...] | None
    body: tuple[str, ...]


class Macros:
    def __init__(self) -> None:
        self.table: dict[str, Macro] = {}
        self.expanded = 0

    def expand(self, tokens: list[Token], depth: int = 0) -> list[Token]:
        """What a macro makes takes the line where the macro was used."""
        pending, done = tokens[::-1], []
        while pending:
            token = pending.pop()
            macro = None if token.text in token.hidden else self.table.get(token.text)
            if not macro or (macro.parameters is not None and (not pending or pending[-1].text != "(")):
                done.append(token)
                continue
            if max(depth, len(token.hidden)) > DEEPEST_MACRO:
                raise token.line.error(f"macros nest more than {DEEPEST_MACRO} deep", "Use a variable for a part.")
            arguments, hidden = (
                ({}, token.hidden) if macro.parameters is None else take_arguments(token, macro, pending)
            )
            made = self.filled(macro, arguments, token, depth)
            self.count(1, token)
            widened = {old: old | hidden | {token.text} for old in {each.hidden for each in made}}
            pending += (Token(each.text, token.line, widened[each.hidden]) for each in reversed(made))
        return done

    def count(self, tokens: int, use: Token) -> None:
        self.expanded += tokens
        if self.expanded > MOST_EXPANDED:
            cause = f"macros expand to over {MOST_EXPANDED:,} tokens"
            raise use.line.error(cause, "Make a function of one that uses its argument many times.")

    def filled(self, macro: Macro, arguments: dict[str, list[Token]], use: Token, depth: int) -> list[Token]:
        made: list[Token] = []
        expanded: dict[str, list[Token]] = {}
        for at, text in enumerate(macro.body):
            joins_left, joins_right = macro.body[at - 1 : at] == (PASTE,), macro.body[at + 1 : at + 2] == (PASTE,)
            if text == PASTE:
                continue
            if text in arguments and not joins_left and not joins_right:
                if text not in expanded:
                    expanded[text] = self.expand(arguments[text], depth + 1)
                self.count(len(expanded[text]) or 1, use)
                made += expanded[text]
                continue
            piece = arguments.get(text, [Token(text, use.line)]) or [Token("", use.line)]
            self.count(len(piece), use)
            if joins_left and made:
                made += pasted(made.pop().text + piece[0].text, use.line)
            made += piece[joins_left:]
        return [token for token in made if token.text]


def pasted(text: str, line: Line) -> list[Token]:
    if len(text) > LONGEST_PASTED:
        raise line.error(f"`##` makes a name of over {LONGEST_PASTED:,} characters", "Join fewer pieces.")
    return [Token(word, line) for word in TOKEN.findall(text) or [""]]


def take_arguments(use: Token, macro: Macro, pending: list[Token]) -> tuple[dict[str, list[Token]], frozenset[str]]:
    """Pop everything from `(` to its `)`. Also gives the macros that stay hidden."""
    pending.pop()
    arguments: list[list[Token]] = [[]]
    depth = 0
    while pending and (depth or pending[-1].text != ")"):
        token = pending.pop()
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "," and not depth:
            arguments.append([])
        else:
            arguments[-1].append(token)
    if not pending:
        raise use.line.error(f"the arguments of `{use.text}` never end", "Add the missing `)`.")
    names = macro.parameters or ()
    if len(arguments) != len(names) and (names or arguments != [[]]):
        cause = f"`{use.text}` takes {len(names)} argument{'s' * (len(names) != 1)}, but is given {len(arguments)}"
        raise use.line.error(cause, "Compare this with its #define.")
    return dict(zip(names, arguments, strict=False)), use.hidden & pending.pop().hidden
