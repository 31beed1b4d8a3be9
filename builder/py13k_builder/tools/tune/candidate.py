"""One set of choices, and the steps that lead from it to others."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from py13k_builder.bundle.pipeline import Prepared
from py13k_builder.bundle.startup import Assembly
from py13k_builder.project.tuning_file import Tuning
from py13k_compressor.pack.choose import encode_within
from py13k_compressor.pack.mix_model import MixModel
from py13k_compressor.pack.mutations import mutate
from py13k_compressor.pack.octal import split_octal
from py13k_compressor.pack.startup import affordable
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.mangle import Mangler
from py13k_compressor.python.naming.names import LOWER, UPPER, Names
from py13k_compressor.python.naming.symbols import Kind, Symbol
from py13k_compressor.python.naming.template import Template


@dataclass(frozen=True)
class Solution:
    model: MixModel
    names: Mapping[Symbol, str]
    orders: Mapping[str, tuple[int, ...]]


Step = Callable[[Solution], Solution]
"""A change that can be made to any candidate, so that one which helped can be tried again on a newer."""


class Space:
    """All the candidates for one game."""

    def __init__(self, prepared: Prepared, tuning: Tuning, assembly: Assembly) -> None:
        self.allowance = prepared.allowance
        mangler = Mangler(prepared.program, prepared.surroundings)
        self.rules = Names(mangler.symbols, tuning.choices.names, for_mix=prepared.for_mix)
        self.template = Template(mangler)
        orders = {b.key: tuple(b.arranged(tuning.choices.order.get(b.key, ()))) for b in self.template.blocks}
        self.first = Solution(tuning.model, dict(self.rules.of), orders)
        # What is not in the template stays as it is, but the model must suit it too.
        self.preamble, self.is_ascii = assembly.preamble, assembly.code.text.isascii()
        self.first = replace(self.first, model=encode_within(self.code(self.first), tuning.model, self.allowance).model)

        symbols = self.template.symbols
        self.shared = [symbol for symbol in symbols if symbol.kind is not Kind.LOCAL]
        self.locals = [symbol for symbol in symbols if symbol.kind is Kind.LOCAL]
        self.namesakes: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in self.locals:
            self.namesakes[symbol.written].append(symbol)
        self.movable = [block for block in self.template.blocks if len(block.keys) > 1]
        self.makers: dict[str, Callable[[Random], Step]] = {"model": self.model_step}
        self.makers |= {"name": self.name_step} if self.shared else {}
        self.makers |= {"local": self.local_step, "namesakes": self.namesake_step} if self.locals else {}
        self.makers |= {"order": self.order_step} if self.movable else {}

    def code(self, candidate: Solution) -> bytes:
        """As the mixer will see it."""
        text = self.template.render(candidate.names, candidate.orders)
        text = text.decode().encode("ascii", "backslashreplace") if self.is_ascii else text
        return split_octal(self.preamble + text).rest

    def tuning(self, candidate: Solution) -> Tuning:
        """A function whose locals have the names that they would get anyway needs no entry."""
        usual = Names(
            self.rules.symbols, {symbol.key: candidate.names[symbol] for symbol in self.shared}, for_mix=True
        ).of
        changed = {symbol.owner for symbol in self.locals if usual[symbol] != candidate.names[symbol]}
        while True:
            stored = [*self.shared, *(symbol for symbol in self.locals if symbol.owner in changed)]
            names = {symbol.key: candidate.names[symbol] for symbol in stored}
            result = Names(self.rules.symbols, names, for_mix=True).of
            displaced = {symbol.owner for symbol in self.locals if result[symbol] != candidate.names[symbol]}
            if displaced <= changed:
                break
            changed |= displaced
        moved = [b for b in self.movable if list(candidate.orders[b.key]) != sorted(candidate.orders[b.key])]
        order = {block.key: tuple(block.keys[place] for place in candidate.orders[block.key]) for block in moved}
        return Tuning(candidate.model, Choices(names, order))

    def model_step(self, rng: Random) -> Step:
        seed = rng.getrandbits(64)

        def step(candidate: Solution) -> Solution:
            model = affordable(mutate(candidate.model, Random(seed)), self.code(candidate), self.allowance)
            return replace(candidate, model=model)

        return step

    def name_step(self, rng: Random) -> Step:
        """A global or an attribute takes another's name, or a new one."""
        symbol, other = rng.choices(self.shared, [len(each.sites) ** 0.5 for each in self.shared], k=2)
        first = UPPER if symbol.kind is Kind.GLOBAL else LOWER + UPPER
        fresh = rng.choice([None, None, rng.choice(first), rng.choice(UPPER) + rng.choice(LOWER)])
        return lambda candidate: self.renamed(candidate, [symbol], fresh or candidate.names[other])

    def local_step(self, rng: Random) -> Step:
        """It takes the letter that a local of the same name has in another function, or one near the start."""
        symbol = rng.choice(self.locals)
        other = rng.choice(self.namesakes[symbol.written])
        letter = LOWER[min(int(rng.expovariate(1 / 5)), len(LOWER) - 1)]
        return lambda candidate: self.renamed(
            candidate, [symbol], letter if other is symbol else candidate.names[other]
        )

    def namesake_step(self, rng: Random) -> Step:
        """Every `ship`, in all functions, becomes the same letter."""
        symbols, letter = self.namesakes[rng.choice(self.locals).written], rng.choice(LOWER)
        return lambda candidate: self.renamed(candidate, symbols, letter)

    def renamed(self, candidate: Solution, symbols: list[Symbol], name: str) -> Solution:
        """Whatever has the name already gets the old one in exchange. A symbol for which that fails stays as it was."""
        self.rules.adopt(candidate.names)
        for symbol in symbols:
            self.rules.exchange(symbol, name)
        return replace(candidate, names=dict(self.rules.of))

    def order_step(self, rng: Random) -> Step:
        """One statement goes to another place, or as near to it as it may."""
        (block,) = rng.choices(self.movable, [len(each.keys) for each in self.movable])
        moved, neighbour = rng.sample(range(len(block.keys)), 2)
        side = rng.randrange(2)

        def step(candidate: Solution) -> Solution:
            places = [place for place in candidate.orders[block.key] if place != moved]
            places.insert(places.index(neighbour) + side, moved)
            order = tuple(block.arranged([block.keys[place] for place in places]))
            return replace(candidate, orders={**candidate.orders, block.key: order})

        return step
