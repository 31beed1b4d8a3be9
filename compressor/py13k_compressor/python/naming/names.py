"""Choose a name for each symbol."""

import builtins
import keyword
import string
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, product

from py13k_compressor.python.analysis.mangle_safety import SWIZZLE
from py13k_compressor.python.naming.symbols import Kind, Namespace, Symbol, Symbols

BUILTINS = frozenset(dir(builtins)) | {"exit", "quit", "help", "copyright", "credits", "license"}
UPPER, LOWER = string.ascii_uppercase, string.ascii_lowercase
# Under context mixing, only a name that is used this often is better off with a single letter.
OFTEN = 30


def letters(kind: Kind) -> str:
    return {Kind.GLOBAL: UPPER, Kind.ATTRIBUTE: LOWER + UPPER, Kind.LOCAL: LOWER}[kind]


def longer_names(initials: str) -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(initials, *[LOWER] * length))


class Names:
    """`preferred` is from a tuning file, by key, and is followed as far as today's source allows.

    Every function calls its locals a, b, c in order of first mention. The commonest globals and attributes get one
    letter, and the others count up as they appear. Context mixing gains more from a name that means one thing only than
    from a short one, so `for_mix` nearly all count up, in one sequence.
    """

    def __init__(self, symbols: Symbols, preferred: Mapping[str, str], *, for_mix: bool) -> None:
        self.symbols = symbols
        self.safety = symbols.safety
        self.of: dict[Symbol, str] = {}
        self.taken: dict[Namespace, dict[str, Symbol]] = {each: {} for s in symbols.all for each in s.namespaces}
        for symbol in symbols.all:
            if symbol.wants:
                self.give(symbol, symbol.wants)
        for symbol in symbols.all:
            self.offer(symbol, preferred.get(symbol.key))
        by_use = sorted((s for s in symbols.all if s.kind is not Kind.LOCAL), key=lambda s: -len(s.sites))
        for symbol in by_use:
            if not for_mix or len(symbol.sites) >= OFTEN:
                self.offer_all(symbol, UPPER[::-1] if for_mix else letters(symbol.kind))
        given = set(self.of.values())
        sequence = (name for name in longer_names(UPPER) if name not in given)
        sequences = {kind: sequence if for_mix else longer_names(letters(kind)) for kind in Kind}
        for symbol in sorted((s for s in by_use if s not in self.of), key=symbols.first_place):
            self.offer_all(symbol, sequences[symbol.kind])
        initials = UPPER if for_mix and self.safety.surroundings.is_trusted else LOWER  # as measured on our decoders
        for symbol in symbols.all:
            self.offer_all(symbol, chain(LOWER, longer_names(initials)))

    def offer_all(self, symbol: Symbol, names: Iterable[str]) -> None:
        if symbol not in self.of:
            self.offer(symbol, next((name for name in names if self.is_free(symbol, name)), None))

    def offer(self, symbol: Symbol, name: str | None) -> None:
        if name and symbol not in self.of and self.is_free(symbol, name):
            self.give(symbol, name)

    def give(self, symbol: Symbol, name: str) -> None:
        self.of[symbol] = name
        for namespace in symbol.namespaces:
            self.taken[namespace][name] = symbol

    def take_back(self, symbol: Symbol) -> None:
        name = self.of.pop(symbol)
        for namespace in symbol.namespaces:
            del self.taken[namespace][name]

    def adopt(self, names: Mapping[Symbol, str]) -> None:
        differing = [symbol for symbol, name in names.items() if self.of[symbol] != name]
        for symbol in differing:
            self.take_back(symbol)
        for symbol in differing:
            self.give(symbol, names[symbol])

    def exchange(self, symbol: Symbol, name: str) -> None:
        """Give a symbol a name, and its old one to those in the way. Nothing changes unless all of that is allowed."""
        rivals = [self.taken[namespace][name] for namespace in symbol.namespaces if name in self.taken[namespace]]
        before = {each: self.of[each] for each in (symbol, *rivals)}
        if any(each.wants for each in before):
            return
        for each in before:
            self.take_back(each)
        for each in before:
            self.offer(each, name if each is symbol else before[symbol])
        if not all(each in self.of for each in before):
            for each in before.keys() & self.of.keys():
                self.take_back(each)
            for each, old in before.items():
                self.give(each, old)

    def is_free(self, symbol: Symbol, name: str) -> bool:
        if any(name in self.taken[namespace] or name in namespace.fixed for namespace in symbol.namespaces):
            return False
        if keyword.iskeyword(name) or name in BUILTINS or not (name.isascii() and name.isalpha()):
            return False
        if symbol.kind is not Kind.ATTRIBUTE:
            return True
        if symbol.avoids_libraries or len(name) > 2:  # no library looks for a shorter name on an object of ours
            return not self.safety.is_outside(name) and not SWIZZLE.fullmatch(name)
        return not self.safety.escapes.computed.fullmatch(name)
