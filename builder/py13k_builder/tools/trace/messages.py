"""Put the author's names back into an error's message."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable

from py13k_builder.tools.trace.locate import Place, written_name
from py13k_builder.tools.trace.rebuild import Rebuilt
from py13k_builder.tools.trace.written import Defined
from py13k_compressor.python.analysis.scopes import Definition

# Only Python's own wording is touched: in `KeyError: 'a'`, or in what the game raises, a letter may be just a letter.
ABOUT_NAMES = re.compile(r"(\| )?(AttributeError|NameError|UnboundLocalError|TypeError): ")
CLASS = re.compile(
    r"(?<=')\w+(?=' object)|(?<=type object ')\w+|(?<=of type ')\w+|(?<=abstract class )\w+|(?<=, not )\w+$"
    r"|(?<=, not ')\w+|(?<=\(not \")\w+|(?<=non-iterable )\w+|(?<=unhashable type: ')\w+"
)
OPERANDS = re.compile(r"(?:operand type|between instances of).*")
ATTRIBUTE = re.compile(r"(?<=attribute ')\w+|(?<=property ')\w+|(?<=abstract method ')\w+|(?<=abstract method )\w+")
VARIABLE = re.compile(r"(?<=name ')\w+|(?<=variable ')\w+")
CALL = re.compile(r"(?<=TypeError: )([\w.<>]+)(\(\) (?:missing|takes|got) .*)")
QUOTED = re.compile(r"(?<=')\w+(?=')")
SHOWN = re.compile(r"(?<=<__main__\.)\w+(?= object at)|(?<=<function )[\w.<>]+(?= at)")
SUGGESTION = re.compile(r"\. Did you mean: '(?:self\.)?(\w+)'\?")


class Translator:
    def __init__(self, build: Rebuilt) -> None:
        self.build = build
        self.classes: dict[str, set[str]] = defaultdict(set)
        self.definitions: dict[str, set[tuple[str, Defined]]] = defaultdict(set)
        for step in (step for text in build.texts for step in text.steps):
            if isinstance(step.node, Definition) and (name := written_name(build, step.text, step.node)):
                origin = step.text.origin(step.node)
                path = [scope.name for scope in (*step.scopes, step.node) if isinstance(scope, Definition)]
                self.definitions[".".join(path)].add((origin.file, build.files[origin.file].definitions[origin.line]))
                if isinstance(step.node, ast.ClassDef):
                    self.classes[step.node.name].add(name.rpartition(".")[2])

    def translate(self, message: str, places: list[Place]) -> str:
        """`places` are where it was raised. A name that could stand for several stays as it is."""
        message = swap(SHOWN, self.qualified, message)
        if not ABOUT_NAMES.match(message):
            return message
        # Python's guess goes by the spelling of the short names, so it means nothing.
        message = SUGGESTION.sub(lambda found: "" if found[1] in self.build.renamed else found[0], message)
        if CALL.search(message):
            return CALL.sub(lambda found: self.call(found[1], found[2]), message)
        if OPERANDS.search(message):
            return swap(OPERANDS, lambda text: swap(QUOTED, self.class_name, text), message)
        if "AttributeError: module " not in message:
            message = swap(ATTRIBUTE, self.build.attribute, message)
        if "NameError" in message or "UnboundLocalError" in message:
            return swap(VARIABLE, lambda short: self.variable(short, places), message)
        return swap(CLASS, self.class_name, message)

    def class_name(self, short: str) -> str:
        return only(self.classes.get(short, set()), short)

    def qualified(self, short: str) -> str:
        found = self.definitions.get(short.replace("<locals>.", ""), set())
        owner, _, method = short.rpartition(".")
        inherited = f"{self.class_name(owner)}.{method}" if owner else short  # such as a dataclass's `__init__`
        return only({defined.name for _, defined in found}, inherited)

    def variable(self, short: str, places: list[Place]) -> str:
        names = {
            name
            for _, origin, name in self.build.renamed.get(short, ())
            if any(origin.file == place.file and place.first <= origin.line <= place.last for place in places)
        }
        return only(names, short)

    def call(self, function: str, complaint: str) -> str:
        """`A.b() missing 1 required positional argument: 'c'`, where `c` is named in the head of that function."""
        found = self.definitions.get(function.replace("<locals>.", ""), set())
        heads = [Place(file, each.first, max(each.body - 1, each.first), each.name) for file, each in found]
        if "unexpected keyword" not in complaint:
            complaint = swap(QUOTED, lambda s: self.variable(s, heads) if heads else self.build.attribute(s), complaint)
        return self.qualified(function) + complaint


def swap(pattern: re.Pattern[str], original: Callable[[str], str], text: str) -> str:
    return pattern.sub(lambda found: original(found[0]), text)


def only(names: set[str], otherwise: str) -> str:
    return next(iter(names)) if len(names) == 1 else otherwise
