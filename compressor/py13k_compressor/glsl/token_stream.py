"""A place in a shader's tokens, and the names that are in scope there."""

import difflib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from py13k_compressor.glsl.language import INPUTS, KEYWORDS, LATER_TYPES, OPAQUE, QUALIFIERS, TYPES, VARIABLE_TYPES
from py13k_compressor.glsl.macros import Token
from py13k_compressor.glsl.tokens import WORD
from py13k_compressor.glsl.tree import Dialect, Symbol
from py13k_compressor.problems import InputError

END = ""
DEEPEST_NESTING = 100
ADVICE = "Correct the GLSL on or just before this line."

Item = TypeVar("Item")


class TokenStream:
    """Unless it `knows_all_names`, an undeclared name is taken to come from outside.

    It stops being `is_understood` at anything that is valid but that the tree cannot hold.
    """

    def __init__(self, tokens: list[Token], dialect: Dialect, *, knows_all_names: bool) -> None:
        self.tokens = tokens
        self.texts = [token.text for token in tokens] + [END] * 4
        self.dialect = dialect
        self.knows_all_names = knows_all_names
        self.is_understood = True
        self.at = 0
        self.depth = 0
        self.else_depth = 0
        self.scopes: list[dict[str, Symbol]] = [{}]
        self.built_ins_called: set[str] = set()
        self.loosely_called: set[Symbol] = set()
        self.fields: dict[str, Symbol] = {}

    def peek(self, ahead: int = 0) -> str:
        return self.texts[self.at + ahead]

    def take(self) -> str:
        self.at += self.peek() != END
        return self.texts[self.at - 1]

    def accept(self, *texts: str) -> bool:
        found = self.texts[self.at] in texts
        self.at += found
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            # What is missing belongs at the end of what came before, which may be lines above.
            raise self.unexpected(f"`{text}`", -1)

    def error(self, cause: str, advice: str, ahead: int = 0) -> InputError:
        return self.tokens[min(max(self.at + ahead, 0), len(self.tokens) - 1)].line.error(cause, advice)

    def unexpected(self, wanted: str, ahead: int = 0) -> InputError:
        found = "the end of the shader" if self.peek() == END else f"`{self.peek()}`"
        return self.error(f"expected {wanted}, but found {found}", ADVICE, ahead)

    def is_word(self, ahead: int = 0) -> bool:
        return bool(WORD.fullmatch(self.peek(ahead))) and self.peek(ahead) not in KEYWORDS

    def has(self, first: tuple[int, int]) -> bool:
        """Whether this version has a word that came with these desktop and ES versions."""
        return self.dialect.version >= first[self.dialect.may_be_es]

    def is_qualifier(self) -> bool:
        """An extension can bring a later version's qualifier, which then has a word after it, as no variable has."""
        if (first := QUALIFIERS.get(self.peek())) is None:
            return False
        if self.has(first):
            return True
        return not self.find(self.peek()) and (self.is_word(1) or self.texts[self.at : self.at + 2] == ["layout", "("])

    def is_type(self) -> bool:
        if symbol := self.find(self.peek()):
            return symbol.storage == "struct"
        return self.peek() in TYPES or bool(OPAQUE.fullmatch(self.peek()))

    def name(self) -> str:
        is_type = self.peek() in TYPES and self.has(LATER_TYPES.get(self.peek(), (0, 0)))
        if not self.is_word() or is_type or QUALIFIERS.get(self.peek()) == (0, 0):
            raise self.unexpected("a name")
        return self.take()

    def listing(self, item: Callable[[], Item], closer: str) -> tuple[Item, ...]:
        """Items with commas between them, up to and including `closer`."""
        items = []
        if not self.accept(closer):
            items.append(item())
            while self.accept(",") and not closer == "}" == self.peek():
                items.append(item())
            self.expect(closer)
        return tuple(items)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise self.error(f"this code nests more than {DEEPEST_NESTING} deep", "Split it up.")
        yield
        self.depth -= 1

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.scopes.append({})
        yield
        self.scopes.pop()

    def find(self, name: str) -> Symbol | None:
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return None

    def variable(self, name: str) -> Symbol:
        """For the name that was just taken."""
        if symbol := self.find(name):
            return symbol
        if not name.startswith("gl_"):
            self.refuse_undeclared(name)
        symbol = Symbol(name, "input" if name in INPUTS else "memory", VARIABLE_TYPES.get(name), is_fixed=True)
        if symbol.type and name not in INPUTS:
            symbol.storage = "output"
        return self.scopes[0].setdefault(name, symbol)

    def refuse_undeclared(self, name: str) -> None:
        if self.knows_all_names:
            near = difflib.get_close_matches(name, [each for scope in self.scopes for each in scope], 1)
            advice = f"Did you mean `{near[0]}`?" if near else "Declare it above this line, or check its spelling."
            raise self.error(f"`{name}` is not declared", advice, -1)
        self.is_understood = False

    def field(self, name: str) -> Symbol:
        """Fields of one name share a symbol, so they are renamed alike whichever struct they are in."""
        return self.fields.setdefault(name, Symbol(name, "field"))
