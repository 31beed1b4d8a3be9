"""Which names the code being written can read, and which it can bind without spoiling code already written."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from tests.harness.programs.things import NUMBER, OPAQUE, SHARED_NAMES, USUAL_NAMES, Thing

FUNCTIONS = ("function", "generator", "coroutine", "stream")  # a stream is an asynchronous generator
DEEPEST_BLOCK = 4
LONGEST_PATH = 3


def indented(lines):
    return [f"    {line}" for line in lines]


def root_of(path):
    return path.partition(".")[0].partition("[")[0]


@dataclass(eq=False)
class Module:
    """`is_eager` if it is sure to run at the import that it was written for. `header` goes before its `lines`."""

    name: str
    file: str
    thing: Thing = field(default_factory=lambda: Thing("module"))
    scope: "Scope | None" = None
    is_eager: bool = False
    header: dict[str, None] = field(default_factory=dict)
    lines: list[str] | None = None
    exports: list[str] | None = None

    @property
    def is_running(self):
        return self.scope is not None and self.lines is None


@dataclass
class Draft:
    """One program. A rule takes a scope and gives lines, or None where it does not apply. Both tables hold weights.

    `room` is how many more statements may be written before blocks stop nesting. `data` has its other files.
    The rules in `script` write the next statements, in place of random ones, and `next_store` is the route that
    the next target must take. Only a program that `is_awkward` does things for which a module cannot be hoisted.
    """

    rng: Random
    simple_rules: dict
    nesting_rules: dict
    modules: dict[str, Module]
    room: int = 0
    favourite_route: str = ""
    is_awkward: bool = False
    next_store: str = ""
    script: list = field(default_factory=list)
    data: dict[str, str | bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Path:
    """A way to write a thing. `route` is the last step of it, as in "closure" or "module"."""

    text: str
    thing: Thing
    route: str


class Scope:
    """`bound` has every name that is bound here, and `known` those that are sure to be set at this point.

    A name in `reserved` may be bound only to the thing given, because other code counts on what it means.
    """

    def __init__(self, kind, draft, module, parent=None):
        self.kind, self.draft, self.module, self.parent = kind, draft, module, parent
        self.rng = draft.rng
        self.bound, self.known, self.reserved, self.declared = {}, {}, {}, {}
        self.jumps = ()
        self.depth = parent.depth + 1 if parent else 0
        self.cost = 1
        self.allows_walrus = parent.allows_walrus if parent else True
        self.publishes = False  # whether all that it binds is declared global

    def child(self, kind):
        return Scope(kind, self.draft, self.module, self)

    def chance(self, probability):
        return self.rng.random() < probability

    def one_of(self, *options):
        return self.rng.choice(options)

    def chain(self):
        """The scopes that a name is looked for in."""
        scope = self
        while scope:
            if scope is self or scope.kind != "class":
                yield scope
            scope = scope.parent

    def owner(self, name):
        return next((scope for scope in self.chain() if name in scope.bound), None)

    def paths(self):
        found, hidden = [], set()
        for scope in self.chain():
            route = "local" if scope is self else "closure" if scope.parent else "global"
            found += [Path(text, thing, route) for text, thing in scope.known.items() if root_of(text) not in hidden]
            hidden.update(scope.bound)
        for path in found:
            if path.thing.kind == "list":
                found.append(Path(f"{path.text}[{len(found) % 2}]", NUMBER, "subscript"))
            elif path.text.count(".") < LONGEST_PATH:
                found += [Path(f"{path.text}.{n}", thing, path.thing.kind) for n, thing in path.thing.members.items()]
        return found

    def find(self, *kinds, where=lambda path: True):
        """A path to a thing of one of these kinds, or None. A route with many paths is no likelier for that."""
        paths = [path for path in self.paths() if path.thing.kind in kinds and where(path)]
        if not paths:
            return None
        routes, favourite = sorted({path.route for path in paths}), self.draft.favourite_route
        route = favourite if favourite in routes and self.chance(0.5) else self.rng.choice(routes)
        path = self.rng.choice([path for path in paths if path.route == route])
        self.borrow(root_of(path.text))
        return path

    def borrow(self, name):
        """Keep the scopes between here and a name's owner from hiding it. A class may, if it is a global number."""
        owner = self.owner(name)
        for scope in self.chain():
            if scope is owner:
                break
            may_hide = scope.kind == "class" and owner and not owner.parent and owner.bound[name] is NUMBER
            may_hide = may_hide and self.draft.is_awkward and scope.reserved.get(name, NUMBER) is NUMBER
            scope.reserved[name] = NUMBER if may_hide else OPAQUE

    def has_builtin(self, name):
        if self.owner(name):
            return False
        self.borrow(name)
        return True

    def library(self, module, name):
        """How this module writes one of the standard library's names."""
        if self.chance(0.5):
            self.module.header[f"import {module}"] = None
            return f"{module}.{name}"
        self.module.header[f"from {module} import {name}"] = None
        return name

    def can_bind(self, name, thing):
        if self.publishes and not self.parent.can_bind(name, thing):
            return False
        is_free = name not in self.bound and name not in self.reserved
        return is_free or (thing is not OPAQUE and self.bound.get(name, self.reserved.get(name)) is thing)

    def bind(self, name, thing):
        self.bound[name] = thing
        if self.publishes:
            self.parent.bind(name, thing)
            self.declared[name] = "global"
        return name

    def claim(self, thing, *, names=None, avoid=(), is_new=False):
        """Bind some name to the thing. It is not known to be set until `settle` says so."""
        usual = USUAL_NAMES.get("function" if thing.kind in FUNCTIONS else thing.kind)
        names = names or (usual if usual and self.chance(0.6) else SHARED_NAMES)
        wanted = OPAQUE if is_new else thing
        free = [name for name in names if name not in avoid and self.can_bind(name, wanted)]
        spare = (name for at in range(999) if (name := f"v{at}") not in avoid and self.can_bind(name, OPAQUE))
        return self.bind(self.rng.choice(free) if free else next(spare), thing)

    def settle(self, *targets):
        self.known.update({target: self.bound[target] for target in targets if target in self.bound})

    def define(self, thing, **options):
        name = self.claim(thing, **options)
        self.settle(name)
        return name

    def declare(self, name):
        """Make an outer number assignable here, by `global` or `nonlocal`."""
        owner = self.owner(name)
        if owner is not self:
            is_global = not owner.parent or owner.declared.get(name) == "global"
            self.declared[name] = "global" if is_global else "nonlocal"
            self.bound[name] = self.known[name] = NUMBER

    def declarations(self):
        return [f"{word} {name}" for name, word in self.declared.items()]

    def spend(self, cost):
        scope = self
        while scope.parent and scope.kind not in FUNCTIONS:
            scope.cost += 2 * cost
            scope = scope.parent
        scope.cost += 2 * cost

    @contextmanager
    def unscripted(self):
        """Keep the script for a later statement."""
        script, self.draft.script = self.draft.script, []
        yield
        self.draft.script = script

    @contextmanager
    def branch(self, jumps=None):
        """Code that may not run, or not to its end."""
        before = dict(self.known), self.jumps
        self.jumps = self.jumps if jumps is None else jumps
        self.depth += 1
        yield
        self.depth -= 1
        self.known, self.jumps = before

    def statement(self):
        draft = self.draft
        draft.room -= 1
        if draft.script and (lines := draft.script.pop(0)(self)):
            return lines
        nests = draft.room > 0 and self.depth < DEEPEST_BLOCK and self.chance(0.6)
        rules = draft.nesting_rules if nests else draft.simple_rules
        while True:
            if lines := self.rng.choices(list(rules), list(rules.values()))[0](self):
                return lines

    def statements(self, most=2):
        count = self.rng.randint(1, most) if self.draft.room > 0 else 1
        return [line for _ in range(count) for line in self.statement()]

    def block(self, *settled, jumps=None, most=2):
        """The indented body of a branch, in which `settled` are set."""
        with self.branch(jumps):
            self.settle(*settled)
            return indented(self.statements(most))
