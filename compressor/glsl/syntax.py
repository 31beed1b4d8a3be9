"""Refuse a shader that no driver could parse, without needing a driver.

This follows GLSL's grammar but knows no names or types. Where only a type or an extension could decide, it accepts.
"""

import re
from collections.abc import Callable

from compressor.glsl.include import Shader
from compressor.glsl.preprocess import Token, preprocess
from compressor.glsl.tokens import WORD
from compressor.problems import InputError, Origin

BUILT_IN_TYPE = re.compile(r"void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler([123]D|Cube)\w*")
NUMBER = re.compile(r"\.?[0-9].*")
KEYWORDS = {"if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue", "discard"}
PREFIX = {"+", "-", "!", "~", "++", "--"}
BINARY = {"+", "-", "*", "/", "%", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "^^", "||"}
ASSIGNMENT = {"=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="}
END = ""


def check_syntax(shader: Shader, file: str, *, needs_main: bool) -> None:
    parser = Parser([*preprocess(shader), Token(END, shader.lines[-1])])
    try:
        while parser.peek() != END:
            parser.declaration()
    except RecursionError:
        raise parser.tokens[parser.at].line.error("this code nests too deeply", "Split it up.") from None
    if needs_main and "main" not in parser.functions:
        raise InputError(Origin(file), "the shader has no main function", "Add `void main() { ... }`.")


class Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.functions: set[str] = set()

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)].text

    def is_name(self, ahead: int = 0) -> bool:
        return bool(WORD.fullmatch(self.peek(ahead))) and self.peek(ahead) not in KEYWORDS

    def accept(self, *texts: str) -> bool:
        found = self.peek() in texts
        self.at += found
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            # What is missing belongs at the end of what came before, which may be lines above.
            raise self.error(f"`{text}`", self.tokens[max(self.at - 1, 0)])

    def name(self) -> str:
        if not self.is_name():
            raise self.error("a name", self.tokens[self.at])
        self.at += 1
        return self.peek(-1)

    def error(self, wanted: str, token: Token) -> InputError:
        found = "the end of the shader" if self.peek() == END else f"`{self.peek()}`"
        return token.line.error(
            f"expected {wanted}, but found {found}", "Correct the GLSL on or just before this line."
        )

    def listing(self, item: Callable[[], object], closer: str) -> None:
        """Items with commas between them, up to and including `closer`."""
        if not self.accept(closer):
            item()
            while self.accept(",") and not (closer == "}" == self.peek()):
                item()
            self.expect(closer)

    def block(self, item: Callable[[], None]) -> None:
        """Items up to and including the `}` of the `{` just read."""
        opener = self.tokens[self.at - 1]
        while not self.accept("}"):
            if self.peek() == END:
                raise opener.line.error("this `{` is never closed", "Add the missing `}`.")
            item()

    def declaration(self) -> None:
        if self.accept(";"):
            return
        name = self.declarator()
        if self.accept("("):
            self.listing(self.declarator, ")")
            if self.accept("{"):
                self.functions.add(name)
                self.block(self.statement)
                return
        else:
            self.initialiser()
            while self.accept(","):
                self.name()
                self.sizes()
                self.initialiser()
        self.expect(";")

    def declarator(self) -> str:
        """Qualifiers, a type and a name, as far as they are there. Gives the last word."""
        while True:
            word = self.name()
            if word in ("layout", "subroutine") and self.accept("("):
                self.listing(self.assignment, ")")
            has_members = self.accept("{")
            if has_members:
                self.block(self.declaration)
            self.sizes()
            if not self.is_name():
                return word
            if has_members or BUILT_IN_TYPE.fullmatch(word):
                word = self.name()
                self.sizes()
                return word

    def sizes(self) -> None:
        while self.accept("["):
            self.listing(self.assignment, "]")

    def initialiser(self) -> None:
        if self.accept("="):
            self.value()

    def value(self) -> None:
        if self.accept("{"):
            self.listing(self.value, "}")
        else:
            self.assignment()

    def starts_declaration(self) -> bool:
        """Two names in a row, with at most array sizes between them."""
        ahead, depth = 1, 0
        while self.peek(ahead) != END and (depth or self.peek(ahead) == "["):
            depth += (self.peek(ahead) == "[") - (self.peek(ahead) == "]")
            ahead += 1
        return self.peek() == "struct" or (self.is_name() and self.is_name(ahead))

    def statement(self) -> None:
        if self.accept("{"):
            self.block(self.statement)
        elif self.accept("if"):
            self.condition()
            self.statement()
            if self.accept("else"):
                self.statement()
        elif self.accept("while", "switch"):
            self.condition()
            self.statement()
        elif self.accept("do"):
            self.statement()
            self.expect("while")
            self.condition()
            self.expect(";")
        elif self.accept("for"):
            self.expect("(")
            self.statement()
            self.statement()
            self.listing(self.assignment, ")")
            self.statement()
        elif self.accept("case", "default"):
            self.listing(self.assignment, ":")
        elif self.accept("break", "continue", "discard"):
            self.expect(";")
        elif self.starts_declaration():
            self.declaration()
        else:
            self.accept("return")
            self.listing(self.assignment, ";")

    def condition(self) -> None:
        self.expect("(")
        if self.starts_declaration():
            self.declarator()
            self.expect("=")
        self.expression(")")

    def expression(self, closer: str) -> None:
        self.assignment()
        while self.accept(","):
            self.assignment()
        self.expect(closer)

    def assignment(self) -> None:
        """Operands with operators between them. Precedence does not matter to whether they parse."""
        self.operand()
        while self.accept(*BINARY, *ASSIGNMENT, "?"):
            if self.peek(-1) == "?":
                self.expression(":")
            self.operand()

    def operand(self) -> None:
        while self.accept(*PREFIX):
            pass
        if self.accept("("):
            self.expression(")")
        elif self.is_name() or NUMBER.fullmatch(self.peek()):
            self.at += 1
        else:
            raise self.error("a value", self.tokens[self.at])
        while self.accept("(", "[", ".", "++", "--"):
            match self.peek(-1):
                case "(":
                    self.listing(self.assignment, ")")
                case "[":
                    self.listing(self.assignment, "]")
                case ".":
                    self.name()
