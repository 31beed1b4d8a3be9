"""Classes of every kind."""

from tests.harness.programs.control import own_error
from tests.harness.programs.expressions import arguments, callee, invocation, literal, number, read, result_of, show
from tests.harness.programs.functions import body, signature
from tests.harness.programs.scopes import FUNCTIONS, indented
from tests.harness.programs.things import (
    ATTRIBUTE_NAMES,
    CONSTANT,
    INTS,
    METHOD_NAMES,
    NUMBER,
    OPAQUE,
    Parameter,
    Thing,
)


class Class:
    """One being written. `thing` is the class as others see it, and `instance` is one of its objects."""

    def __init__(self, scope, kind="class", *, base=None, traits=()):
        self.outer, self.scope, self.lines = scope, scope.child("class"), []
        self.instance = Thing("object", dict(base.instance.members) if base else {})
        self.thing = Thing(kind, dict(base.members) if base else {}, traits=frozenset(traits))
        self.scope.reserved.update(self.thing.members | self.instance.members)
        if base:
            self.thing.parameters, self.thing.cost = base.parameters, base.cost
        self.name = scope.claim(self.thing)

    def member(self, thing, names):
        """A name for a new one."""
        return self.scope.claim(thing, names=names, is_new=True)

    def fields(self, thing=NUMBER):
        names = [self.member(OPAQUE, ATTRIBUTE_NAMES) for _ in range(self.scope.rng.randint(1, 2))]
        return dict.fromkeys(names, thing)

    def method_scope(self, kind="function", receiver=None):
        """The scope of a method, and what it calls its first parameter."""
        inner = self.scope.child(kind)
        if self.outer.kind != "class" and "mixin" not in self.thing.traits:
            inner.borrow(self.name)
            inner.settle(inner.bind(self.name, Thing("class", dict(self.thing.members))))
        if not receiver:
            return inner, None
        usual = "self" if receiver is self.instance else "cls"
        view = Thing(receiver.kind if usual == "self" else "class", dict(receiver.members))
        return inner, inner.define(view, names=[usual] if inner.chance(0.85) else None)

    def add_statements(self):
        self.lines += self.scope.statements(3)
        own = {name: thing for name, thing in self.scope.known.items() if name not in self.scope.declared}
        self.thing.members.update(own)
        self.instance.members.update({n: t for n, t in own.items() if t.kind not in (*FUNCTIONS, "manager")})

    def add_initialiser(self, fields, base=None):
        inner, me = self.method_scope(receiver=self.instance)
        me_thing, inner.known = inner.known[me], {n: t for n, t in inner.known.items() if n != me}
        self.thing.parameters, words = signature(self.scope, inner)
        lines = [f"super().__init__({arguments(inner, base.parameters)})"] if base else []
        lines += [f"{me}.{name} = {number(inner)}" for name in fields]
        self.instance.members.update(fields)
        if inner.chance(0.3):
            me_thing.members, inner.known[me] = dict(fields), me_thing
            lines += inner.statements(1)
        self.thing.cost += inner.cost
        self.lines += [f"def __init__({', '.join([me, *words])}):", *indented(inner.declarations() + lines)]

    def add_method(self):
        scope = self.scope
        style = scope.one_of("", "", "", "@classmethod", "@staticmethod")
        thing = Thing(scope.one_of("function", "function", "function", "function", "generator", "coroutine"))
        name = self.member(thing, METHOD_NAMES)
        receiver = {"": self.instance, "@classmethod": self.thing}.get(style)
        inner, me = self.method_scope(thing.kind, receiver)
        thing.parameters, words = signature(scope, inner)
        head = f"{'async def' if thing.kind == 'coroutine' else 'def'} {name}({', '.join(filter(None, [me, *words]))}):"
        self.lines += [*filter(None, [style]), head, *body(inner)]
        thing.cost, thing.traits = inner.cost, frozenset([style or "method"])
        self.instance.members[name] = thing
        if style:
            self.thing.members[name] = thing

    def add_override(self):
        """It calls no other method of its object, since that could call it back."""
        members = self.instance.members
        names = [n for n, t in members.items() if t.kind == "function" and "method" in t.traits]
        names = [name for name in names if name not in self.scope.bound]
        if not names:
            return
        name, inner = self.scope.rng.choice(names), self.scope.child("function")
        old = members[self.scope.bind(name, members[name])]
        inner.define(Thing("object", {n: t for n, t in members.items() if t.kind in INTS}), names=["self"])
        _, words = signature(self.scope, inner, old.parameters)
        inherited = f"super().{name}({arguments(inner, old.parameters)})"
        self.lines += [f"def {name}({', '.join(['self', *words])}):", *body(inner, extra=inherited)]
        members[name] = Thing("function", {}, old.parameters, old.cost + inner.cost, traits=old.traits)

    def add_property(self, *, may_store):
        name = self.member(OPAQUE, ATTRIBUTE_NAMES)
        inner, me = self.method_scope(receiver=self.instance)
        result = f"return {number(inner)}"
        is_cached = "base" in self.thing.traits and "record" not in self.thing.traits and inner.chance(0.3)
        decorator = self.scope.library("functools", "cached_property") if is_cached else "property"
        self.lines += [f"@{decorator}", f"def {name}({me}): {'; '.join([*inner.declarations(), result])}"]
        has_setter = may_store and not is_cached and inner.chance(0.5)
        if has_setter:
            inner, me = self.method_scope(receiver=self.instance)
            value = inner.define(NUMBER)
            lines = [show(inner, value), *inner.statements(1)]
            self.lines += [f"@{name}.setter", f"def {name}({me}, {value}):", *indented(inner.declarations() + lines)]
        self.instance.members[name] = NUMBER if has_setter or is_cached else CONSTANT

    def add_private(self):
        """`__name` is spelt with the class's name, so a subclass has its own."""
        private, name = f"__{self.scope.one_of('fuel', 'a')}", self.member(OPAQUE, METHOD_NAMES)
        self.lines += [
            f"{private} = {read(self.scope)}",
            f"def {name}(self):",
            f"    self.{private} += 1",
            f"    return self.{private}",
        ]
        self.instance.members[name] = Thing("function")
        if self.scope.chance(0.3) and (stem := self.name.lstrip("_")):
            self.instance.members[f"_{stem}{private}"] = CONSTANT

    def add_operator(self):
        """Python calls these, and no code names them."""
        inner, me = self.method_scope(receiver=self.instance)
        name = inner.one_of("__call__", "__getitem__", "__enter__")
        if name in self.scope.bound:
            return
        self.scope.bind(name, OPAQUE)
        given = "" if name == "__enter__" else f", {inner.define(NUMBER)}"
        result = f"return {number(inner)}"
        self.lines.append(f"def {name}({me}{given}): {'; '.join([*inner.declarations(), result])}")
        if name == "__enter__":
            self.lines.append("def __exit__(self, *details): print('left')")

    def add_behaviour(self, *, may_store=True):
        if self.scope.chance(0.7):
            self.add_method()
        if self.scope.chance(0.25):
            self.add_property(may_store=may_store)

    def written(self, *bases, decorator=None):
        self.thing.instance = self.instance
        self.outer.spend(self.scope.cost)
        self.outer.settle(self.name)
        head = f"class {self.name}({', '.join(bases)}):" if bases else f"class {self.name}:"
        lines = self.scope.declarations() + self.lines or ["pass"]
        return [*filter(None, [decorator]), head, *indented(lines)]

    def used(self):
        scope = self.outer
        if scope.chance(0.12):
            return []
        made = invocation(scope, self.name, self.thing)
        name = scope.define(self.instance)
        lines = [f"{name} = {made}", *tried_out(scope, name, self.instance)]
        operators = {"__call__": f"{name}(2)", "__getitem__": f"{name}[3]"}
        lines += [show(scope, text) for operator, text in operators.items() if operator in self.scope.bound]
        if "__enter__" in self.scope.bound:
            lines.append(f"with {name} as {(entered := scope.claim(NUMBER))}: {show(scope, entered)}")
        return lines


def tried_out(scope, text, instance):
    members = [(f"{text}.{name}", thing) for name, thing in instance.members.items() if scope.chance(0.85)]
    values = [result_of(scope, path, thing) for path, thing in members if thing.kind in FUNCTIONS]
    values += [path for path, thing in members if thing.kind in INTS]
    return [show(scope, *values[:4])] if values else []


def plain_class(scope):
    made = Class(scope, traits=["base"])
    if scope.chance(0.6):
        made.add_statements()
    if scope.chance(0.6):
        made.add_initialiser(made.fields())
    if scope.chance(0.15):
        made.add_private()
    if scope.chance(0.15):
        made.add_operator()
    made.add_behaviour()
    return made.written() + made.used()


def class_with_statements(scope):
    made = Class(scope, traits=["base"])
    made.add_statements()
    return made.written() + made.used()


def class_with_method(scope):
    """The method's statements are the first to be written."""
    made = Class(scope, traits=["base"])
    with scope.unscripted():
        made.add_initialiser(made.fields())
    made.add_method()
    return made.written() + made.used()


def subclass(scope):
    lines = [] if scope.find("class", where=is_base) else plain_class(scope)
    base = scope.find("class", where=is_base)
    bases, parent = [base.text], base.thing
    if scope.chance(0.3):
        mixin = Class(scope, base=parent, traits=["mixin"])
        mixin.add_override()
        mixin.add_behaviour()
        lines += mixin.written()
        del scope.known[mixin.name]  # it works only in front of its base
        bases, parent = [mixin.name, base.text], mixin.thing
    made = Class(scope, base=parent, traits=["base"])
    if scope.chance(0.3):
        made.add_statements()
    if scope.chance(0.5):
        made.add_initialiser(made.fields(), parent)
    if scope.chance(0.15):
        made.add_private()
    made.add_override()
    return lines + made.written(*bases) + made.used()


def is_base(path):
    return "base" in path.thing.traits


def slotted_class(scope):
    made = Class(scope)
    fields = made.fields()
    made.lines.append(f"__slots__ = {scope.one_of(tuple, list)(fields)!r}")
    made.add_initialiser(fields)
    made.add_behaviour()
    return made.written() + made.used()


def record(scope, *, is_frozen, default="{}", traits=()):
    """A class whose annotations are its fields."""
    made = Class(scope, traits=["record", *traits])
    fields = made.fields(CONSTANT if is_frozen else NUMBER)
    first_default = scope.rng.randint(0, len(fields))
    made.thing.parameters = tuple(Parameter(name, at >= first_default) for at, name in enumerate(fields))
    for each in made.thing.parameters:
        made.lines.append(f"{each.name}: int" + (f" = {default.format(read(made.scope))}" if each.has_default else ""))
    made.instance.members.update(fields)
    made.add_behaviour(may_store=not is_frozen)
    return made


def data_class(scope):
    options = scope.one_of("", "", "()", "(frozen=True)", "(slots=True)", "(frozen=True, slots=True)", "(order=True)")
    default = f"{scope.library('dataclasses', 'field')}(default={{}})" if scope.chance(0.2) else "{}"
    is_frozen = "frozen" in options
    made = record(scope, is_frozen=is_frozen, default=default, traits=[] if is_frozen else ["base"])
    if not is_frozen and scope.chance(0.25):
        made.lines.append(f"def __post_init__(self): self.{made.thing.parameters[0].name} += {literal(scope)}")
    lines = made.written(decorator=f"@{scope.library('dataclasses', 'dataclass')}{options}") + made.used()
    if scope.chance(0.3):
        field, original = made.thing.parameters[-1].name, invocation(scope, made.name, made.thing)
        lines.append(show(scope, f"{scope.library('dataclasses', 'replace')}({original}, {field}=6).{field}"))
    return lines


def named_tuple(scope):
    made = record(scope, is_frozen=True)
    lines = made.written(scope.library("typing", "NamedTuple")) + made.used()
    field, original = made.thing.parameters[0].name, invocation(scope, made.name, made.thing)
    return [*lines, show(scope, original + scope.one_of("[0]", f"._replace({field}=6).{field}"))]


def enumeration(scope):
    made = Class(scope, "object")
    names = [made.member(OPAQUE, ("RED", "IDLE", "LIMIT", "speed", "a", "B")) for _ in range(2)]
    value = f"{scope.library('enum', 'auto')}()" if scope.chance(0.4) else None
    made.lines += [f"{name} = {value or literal(scope)}" for name in names]
    made.instance.members["value"] = CONSTANT
    if scope.chance(0.4):
        made.add_method()
    made.thing.members.update(dict.fromkeys(names, made.instance))
    lines = made.written(scope.library("enum", scope.one_of("Enum", "IntEnum")))
    if scope.chance(0.3):
        each = scope.claim(OPAQUE)
        lines.append(f'for {each} in {made.name}: print(f"{{{each}.name:s}}")')
    return lines + tried_out(scope, f"{made.name}.{names[1]}", made.instance)


def error_class(scope):
    base = callee(scope, "error")
    made = Class(scope, "error", base=base and base.thing)
    made.add_initialiser(made.fields(), base and base.thing)
    return made.written(base.text if base else scope.one_of("Exception", "ValueError")) + (own_error(scope) or [])
