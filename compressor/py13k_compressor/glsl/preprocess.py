"""Expand macros and conditionals, to get the tokens that a driver would compile."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from py13k_compressor.glsl.conditions import UNKNOWN, evaluate
from py13k_compressor.glsl.include import Line, Shader
from py13k_compressor.glsl.macros import Macro, Macros, Token
from py13k_compressor.glsl.strip import join
from py13k_compressor.glsl.tokens import TOKEN, VERSION, WORD, logical_lines
from py13k_compressor.glsl.tree import Dialect

DIRECTIVE = re.compile(r"\s*#\s*(\w*)(.*)")
DEFINED = re.compile(r"\bdefined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))")
DEFINITION = re.compile(rf"\s+({WORD.pattern})(?:\(([\w\s,]*)\)|(?!\())(.*)")
# What an open condition may hold and still be carried as a piece of text, since nothing else depends on it.
CARRIED = re.compile(r"\s*(#\s*(extension|pragma)\b.*|(precision\s+\w+\s+\w+\s*;\s*)*)")
GUARD = re.compile(r"#\s*(?:ifndef\s+|if\s*!\s*defined\W+)(\w+)[\s)]*#\s*define\s+\1[ \t]*1?[ \t]*$", re.MULTILINE)
DEEPEST_CONDITION = 100


@dataclass(frozen=True)
class Preprocessed:
    """A token that begins with `#` is a whole directive, or a whole open condition, to be printed as it is.

    Unless it `is_complete`, the shader has branches that only the driver or the game can choose between, and the tokens
    are those of the likeliest.
    """

    dialect: Dialect
    tokens: list[Token]
    is_complete: bool


@dataclass
class Branch:
    line: Line
    is_live: bool
    is_settled: bool


def is_drivers(name: str) -> bool:
    return name.startswith(("GL_", "__"))


def nothing(name: str) -> bool:
    return False


class OpenCondition(Exception):
    """There are more open conditions than answers. `text` is the next, in terms of outside macros alone."""

    def __init__(self, text: str) -> None:
        self.text = text


def preprocess(
    shader: Shader,
    is_open: Callable[[str], bool] = nothing,
    answers: Sequence[bool] | None = None,
    *,
    values_are_open: bool = True,
) -> Preprocessed:
    """`is_open` says which macros the host may define, as the driver may its own.

    `answers` say how their conditions turn out, in order. Unless `values_are_open`, only conditions use the host's
    macros, and any other word is a name in the shader.
    """
    return Preprocessor(shader, is_open, answers, values_are_open).run()


class Preprocessor:
    def __init__(
        self, shader: Shader, is_open: Callable[[str], bool], answers: Sequence[bool] | None, values_are_open: bool
    ) -> None:
        self.answers = answers
        self.decided: dict[str, bool] = {}
        self.values_are_open = values_are_open
        self.open_text = ""
        self.shader = shader
        self.code = logical_lines(shader.text)
        self.macros = Macros()
        self.tokens: list[Token] = []
        self.unexpanded: list[Token] = []
        self.branches: list[Branch] = []
        self.is_complete = True
        self.has_extensions = False

        version = VERSION.match("\n".join(self.code))
        self.version, self.profile = (int(version[1]), version[2]) if version else (110, "")
        self.may_be_es = not version or self.profile == "es" or self.version == 100
        self.settled = {"GL_ES"} if version else set()
        self.is_hosts = is_open
        self.guards = {name for name in GUARD.findall("\n".join(self.code)) if name.startswith("__")}
        if version:
            self.macros.table["__VERSION__"] = Macro(None, (str(self.version),))
        if version and self.may_be_es:
            self.macros.table["GL_ES"] = Macro(None, ("1",))

    def is_open(self, name: str) -> bool:
        may_be_defined = self.is_hosts(name) or (is_drivers(name) and name not in self.guards)
        return may_be_defined and name not in self.settled and name not in self.macros.table

    def run(self) -> Preprocessed:
        at = 0
        while at < len(self.code):
            at = self.read_line(at)
        if self.branches:
            raise self.branches[-1].line.error("this condition never ends", "Close it with #endif.")
        self.flush()
        return Preprocessed(Dialect(self.version, self.may_be_es, self.has_extensions), self.tokens, self.is_complete)

    def flush(self) -> None:
        """A macro's arguments may run over several lines, so lines are expanded together."""
        for token in self.macros.expand(self.unexpanded):
            if (self.values_are_open or is_drivers(token.text)) and self.is_open(token.text):
                self.is_complete = False
                token = token._replace(text="0") if is_drivers(token.text) else token
            self.tokens.append(token)
        self.unexpanded = []

    def read_line(self, at: int) -> int:
        """Gives the next line to read."""
        text, line = self.code[at], self.shader.lines[at]
        is_live = not self.branches or self.branches[-1].is_live
        directive = DIRECTIVE.match(text)
        if not directive:
            self.unexpanded += [Token(word, line) for word in TOKEN.findall(text)] if is_live else []
            return at + 1
        name, rest = directive.groups()
        if name in ("if", "ifdef", "ifndef"):
            if len(self.branches) == DEEPEST_CONDITION:
                raise line.error(f"conditions nest more than {DEEPEST_CONDITION} deep", "Close some with #endif.")
            holds = is_live and self.condition(name, rest, line)
            if holds is None and (end := self.carry(at)):
                return end
            holds = self.decide(name == "ifndef") if holds is None else holds
            self.branches.append(Branch(line, holds, holds or not is_live))
        elif name in ("elif", "else", "endif"):
            self.next_branch(name, rest, line)
        elif is_live:
            self.obey(name, rest, at)
        return at + 1

    def next_branch(self, name: str, rest: str, line: Line) -> None:
        if not self.branches:
            raise line.error(f"#{name} has no #if before it", "Add the #if, or remove this line.")
        branch = self.branches[-1]
        if name == "endif":
            self.branches.pop()
            return
        holds = not branch.is_settled and (name == "else" or self.condition("if", rest, line))
        branch.is_live = self.decide(False) if holds is None else holds
        branch.is_settled |= branch.is_live

    def condition(self, name: str, rest: str, line: Line) -> bool | None:
        """None if it is open."""
        if name != "if":
            if not (macro := WORD.match(rest.strip())):
                raise line.error(f"the preprocessor needs a name after #{name}", "Name the macro.")
            rest = f"!defined {macro[0]}" if name == "ifndef" else f"defined {macro[0]}"

        def is_defined(found: re.Match[str]) -> str:
            macro = found[1] or found[2]
            return f" defined({macro}) " if self.is_open(macro) else f" {int(macro in self.macros.table)} "

        rest = DEFINED.sub(is_defined, rest)
        words = [token.text for token in self.macros.expand([Token(word, line) for word in TOKEN.findall(rest)])]
        text = " ".join(words)
        plain = TOKEN.findall(DEFINED.sub(UNKNOWN, text))
        value = evaluate([UNKNOWN if WORD.match(word) and self.is_open(word) else word for word in plain], line)
        if value is not None:
            return bool(value)
        self.open_text = join(text, set())
        return None

    def decide(self, likeliest: bool) -> bool:
        """The open condition that was just read. The same one gets the same answer each time."""
        if self.answers is None:
            self.is_complete = False
            return likeliest
        if self.open_text not in self.decided:
            if len(self.decided) == len(self.answers):
                raise OpenCondition(self.open_text)
            self.decided[self.open_text] = self.answers[len(self.decided)]
        return self.decided[self.open_text]

    def carry(self, start: int) -> int | None:
        """Keep an open condition as text if it can be, and give the line after it."""
        depth, lines = 0, []
        for at in range(start, len(self.code)):
            text, directive = self.code[at], DIRECTIVE.match(self.code[at])
            name = directive[1] if directive else ""
            if not name.startswith(("if", "el", "endif")) and not CARRIED.fullmatch(text):
                return None
            if any(word in self.macros.table and not is_drivers(word) for word in WORD.findall(text)):
                return None
            self.has_extensions |= name == "extension"
            lines += [" ".join(text.split())] if text.strip() else []
            depth += name.startswith("if") - (name == "endif")
            if depth > DEEPEST_CONDITION:
                return None
            if not depth:
                self.emit("\n".join(lines), start)
                return at + 1
        return None

    def emit(self, text: str, at: int) -> None:
        self.flush()
        self.tokens.append(Token(text, self.shader.lines[at]))

    def obey(self, name: str, rest: str, at: int) -> None:
        line = self.shader.lines[at]
        match name:
            case "define" if definition := DEFINITION.fullmatch(rest):
                self.flush()
                parameters = None if definition[2] is None else tuple(WORD.findall(definition[2]))
                self.macros.table[definition[1]] = Macro(parameters, tuple(TOKEN.findall(definition[3])))
            case "undef" if WORD.match(rest.strip()):
                self.flush()
                self.macros.table.pop(rest.split()[0], None)
                self.settled.add(rest.split()[0])
            case "define" | "undef":
                raise line.error("the preprocessor cannot read this line", "Correct the macro's name or parameters.")
            case "version" if "".join(self.code[:at]).strip():
                raise line.error("#version must come before everything else", "Move it to the top, and keep only one.")
            case "version" if not VERSION.match(self.code[at]):
                raise line.error("#version needs a number", "Write it as `#version 330 core`.")
            case "version":
                self.emit(f"#version {self.version} {self.profile}".removesuffix(" core").rstrip(), at)  # the default
            case "extension" | "pragma":
                self.has_extensions |= name == "extension"
                self.emit(f"#{name} " + re.sub(r" ?: ?", ":", " ".join(rest.split())), at)
            case "error" if self.is_complete:
                raise line.error("the shader stops itself with #error", "Meet its condition, or remove it.")
            case "" | "line" | "error":
                pass
            case _:
                raise line.error("GLSL has no such directive", "Check its spelling.")
