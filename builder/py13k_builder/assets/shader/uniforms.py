"""Find every place where a game's Python names a uniform or an attribute of a `program()`, so that they can be renamed.

Names are followed by their spelling alone. Where that cannot prove that all places are known, every name stays.

After `hulls = program(...)`, every variable or attribute of that name must be set only to a program, or to `Particles`
of one. A dict that is spread with `**` must be written out with string keys, and used for nothing else.

- `x.set(name=...)`, `quad`, `draw` or `vertices`, where `x` is not known to be a program. Kept: that name.
- A uniform in a struct or a block, or a name in `keep`. Kept: that name.
- Any other `**` in such a call, or an attribute's name or an `instances` tuple that is not written out. Kept: all, and
  `build` says which line.
- `.compiled`, moderngl's `array.program`, such a method that is not called at once, `eval` or `exec`. Kept: all, and
  `build` says which line.
- `--safe`. Kept: all.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from py13k_builder.project.finder import KIT
from py13k_builder.scan.module import Module
from py13k_builder.scan.slots import Slot
from py13k_compressor.problems import Problem
from py13k_compressor.python.program import children, clone, last_word, walk

SETTERS = ("set", "quad", "draw")
METHODS = (*SETTERS, "vertices")
PARTICLES, PARTICLES_MODULE = "Particles", f"{KIT}.particles"
RENDERER, RENDERER_MODULE = "Renderer", f"{KIT}.renderer"
OWN_PARAMETERS = {"self", "copies", "buffer", "layout"}
FIRST_ATTRIBUTE = 2  # among the arguments of `vertices`
INSTANCES = "instances"

Site = ast.keyword | ast.Constant


class Unprovable(Exception):
    def __init__(self, node: ast.AST, cause: str) -> None:
        self.node, self.cause = node, cause


@dataclass
class Uniforms:
    """`sites` are in the trees of `modules`, which are copies. With a `note`, nothing may be renamed."""

    modules: dict[str, Module]
    sites: list[Site] = field(default_factory=list)
    kept: set[str] = field(default_factory=lambda: set(OWN_PARAMETERS))
    note: Problem | None = None

    @property
    def words(self) -> set[str]:
        return self.kept | set(map(name_at, self.sites))

    def rename(self, names: Mapping[str, str]) -> None:
        for site in self.sites:
            setattr(site, "arg" if isinstance(site, ast.keyword) else "value", names.get(name_at(site), name_at(site)))


def name_at(site: Site) -> str:
    return str(site.arg if isinstance(site, ast.keyword) else site.value)


def find_uniforms(modules: Mapping[str, Module], keep: Iterable[str]) -> Uniforms:
    found = Uniforms({name: replace(module, tree=clone(module.tree)) for name, module in modules.items()})
    found.kept.update(keep)
    search = Search([module for module in found.modules.values() if not module.is_kit], found)
    try:
        search.run()
    except Unprovable as error:
        module = search.homes[error.node]
        found.note = module.problem(error.node, error.cause, "So uniforms and attributes keep their names.")
    if particles := found.modules.get(PARTICLES_MODULE):
        lists = (
            n.value
            for n in walk(particles.tree)
            if isinstance(n, ast.Assign) and last_word(n.targets[0]) == "attributes"
        )
        strings = [node for node in walk(*lists) if isinstance(node, ast.Constant)]
        found.sites += strings
        found.kept.update(() if search.particles_are_known() else map(name_at, strings))
    if RENDERER_MODULE in found.modules and search.mentions(RENDERER):
        found.kept.update(names_given(found.modules[RENDERER_MODULE]))
    return found


def names_given(module: Module) -> Iterator[str]:
    """The uniforms and attributes that a module of the kit gives to whatever program the game hands it."""
    for call in (node for node in walk(module.tree) if isinstance(node, ast.Call)):
        if last_word(call.func) == "vertices":
            yield from map(name_at, attribute_names(call.args))
        elif last_word(call.func) == "set":
            yield from (keyword.arg for keyword in call.keywords if keyword.arg)


class Search:
    def __init__(self, modules: list[Module], found: Uniforms) -> None:
        self.found, self.names = found, {module.name for module in modules}
        self.homes = {node: module for module in modules for node in walk(module.tree)}
        self.parents = {child: node for node in self.homes for child in children(node)}
        self.values: dict[str, list[ast.expr | None]] = defaultdict(list)
        self.items: dict[str, list[list[ast.expr]]] = defaultdict(list)  # of each loop over a written-out sequence
        self.loads: dict[str, list[ast.expr]] = defaultdict(list)
        # What reaches a variable without spelling it: `import name as other`, `getattr(owner, "name")`.
        self.detours: dict[str, ast.AST] = {}
        for node in self.homes:
            self.note_binding(node)
            if isinstance(node, ast.alias) and node.asname:
                self.detours[node.name] = node
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and self.is_looked_up(node):
                self.detours[node.value] = node

    def is_looked_up(self, node: ast.Constant) -> bool:
        parent = self.parents[node]
        if isinstance(parent, ast.Subscript):
            table = parent.value.func if isinstance(parent.value, ast.Call) else parent.value
            return last_word(table) in ("globals", "locals", "vars", "__dict__")
        return isinstance(parent, ast.Call) and last_word(parent.func) in ("getattr", "setattr", "attrgetter")

    def note_binding(self, node: ast.AST) -> None:
        """None stands for a value that is not written out. An attribute's key begins with a dot."""
        parent = self.parents.get(node)
        if isinstance(node, ast.Name | ast.Attribute):
            if isinstance(node.ctx, ast.Load):
                self.loads[key_of(node)].append(node)
            else:
                value = parent.value if isinstance(parent, ast.Assign | ast.AnnAssign) else None
                if isinstance(parent, ast.For | ast.comprehension) and isinstance(parent.iter, ast.Tuple | ast.List):
                    self.items[key_of(node)].append(parent.iter.elts)
                # A global or a class's variable is also an attribute.
                for key in {key_of(node), "." + key_of(node).lstrip(".")}:
                    self.values[key].append(value)
        elif isinstance(node, ast.arg):
            self.values[node.arg].append(None)
        elif isinstance(node, ast.keyword):  # as in `SimpleNamespace(name=value)`
            self.values[f".{node.arg}"].append(None)
        elif isinstance(node, ast.alias) and isinstance(parent, ast.ImportFrom) and not node.asname:
            self.values[node.name].append(None if not self.is_own(parent) else ast.Pass())  # type: ignore[arg-type]
        elif name := getattr(node, "asname", None) or getattr(node, "name", None) or getattr(node, "rest", None):
            for key in name, f".{name}":
                self.values[key].append(None)

    def is_own(self, node: ast.ImportFrom) -> bool:
        return node.module in self.names

    def values_of(self, node: ast.expr) -> list[ast.expr | None]:
        """Everything that anything of the same spelling is ever set to."""
        if not isinstance(node, ast.Name | ast.Attribute):
            return [node]
        if isinstance(self.detours.get(key_of(node).lstrip(".")), ast.Constant):
            return [None]
        return [value for value in self.values[key_of(node)] if not isinstance(value, ast.Pass)] or [None]

    def values_or_items_of(self, node: ast.Name | ast.Attribute) -> list[ast.expr | None]:
        """The same, with the items that a loop gives it."""
        values, loops = self.values_of(node), self.items[key_of(node)]
        if values.count(None) != len(loops):
            return values
        return [*filter(None, values), *(item for items in loops for item in items)]

    def is_program(self, node: ast.expr) -> bool:
        return all(isinstance(v, ast.Call) and is_program_call(v) for v in self.values_of(node))

    def is_drawable(self, node: ast.expr) -> bool:
        return all(
            isinstance(v, ast.Call) and (is_program_call(v) or self.makes_particles(v)) for v in self.values_of(node)
        )

    def makes_particles(self, call: ast.Call) -> bool:
        is_kits = last_word(call.func) == PARTICLES and not self.values["." + PARTICLES]
        return is_kits and bool(call.args) and self.is_program(call.args[0])

    def mentions(self, name: str) -> bool:
        return bool(self.loads[name] or self.loads[f".{name}"] or name in self.detours)

    def particles_are_known(self) -> bool:
        calls = [(self.parents[node], node) for node in (*self.loads[PARTICLES], *self.loads["." + PARTICLES])]
        is_aliased = any(isinstance(n, ast.alias) and n.name == PARTICLES and n.asname for n in self.homes)
        return not is_aliased and all(
            isinstance(c, ast.Call) and c.func is n and self.makes_particles(c) for c, n in calls
        )

    def run(self) -> None:
        if isinstance(lookup := self.detours.get("program"), ast.Constant):
            raise Unprovable(lookup, "this may reach moderngl's own program")
        for node in self.homes:
            parent = self.parents.get(node)
            if isinstance(node, ast.Constant) and node.value in (*METHODS, "compiled") and isinstance(parent, ast.Call):
                raise Unprovable(node, "this may reach a program's method by its name")
            if isinstance(node, ast.Name) and node.id in ("eval", "exec"):
                raise Unprovable(node, "this runs code that could set any uniform")
            if not isinstance(node, ast.Attribute) or not isinstance(node.ctx, ast.Load):
                continue
            member = parent.attr if isinstance(parent, ast.Attribute) else ""
            # A vertex array has a `program` too, and only `self` is sure not to be one.
            is_passed = isinstance(parent, ast.Call) and last_word(node.value) == "self" and self.is_program(node)
            is_raw = member not in (*METHODS, "context") and not is_passed
            if node.attr == "compiled" or (node.attr == "program" and is_raw):
                raise Unprovable(node, "this may reach moderngl's own program")
            if node.attr in METHODS and isinstance(parent, ast.Call) and parent.func is node:
                self.read_call(parent, node)
            elif node.attr in METHODS and not member and (node.attr != "vertices" or self.may_be_method(node)):
                raise Unprovable(node, f"`{node.attr}` is handed on here, and not called")

    def may_be_method(self, node: ast.Attribute) -> bool:
        """Meshes have `vertices` too. A method is only handed on to be called, here or by `partial`."""
        parent = self.parents[node]
        names = [key_of(t) for t in getattr(parent, "targets", ()) if isinstance(t, ast.Name | ast.Attribute)]
        is_called = any(getattr(self.parents[use], "func", None) is use for name in names for use in self.loads[name])
        is_bound = isinstance(parent, ast.Call) and last_word(parent.func) == "partial"
        return is_called or is_bound or self.is_drawable(node.value)

    def read_call(self, call: ast.Call, method: ast.Attribute) -> None:
        is_known = self.is_drawable(method.value)
        sites: list[Site] = []
        if method.attr == "vertices":
            sites += attribute_names(call.args)
            for keyword in call.keywords:
                if keyword.arg == INSTANCES and isinstance(keyword.value, ast.Tuple):
                    sites += attribute_names(keyword.value.elts)
                elif keyword.arg in (INSTANCES, None):
                    raise Unprovable(keyword.value, "these attributes' names are not written out")
        for keyword in call.keywords if method.attr in SETTERS else ():
            sites += [keyword] if keyword.arg else self.keys_of(keyword.value)
        self.found.sites += (site for site in sites if site not in self.found.sites)
        for name in map(name_at, sites):
            self.found.kept.update(() if is_known and name.isidentifier() else re.findall(r"\w+", name))

    def keys_of(self, node: ast.expr) -> list[Site]:
        """Of a dict that is written out, and then only ever spread into a call that sets uniforms."""
        key = key_of(node) if isinstance(node, ast.Name | ast.Attribute) else ""
        if detour := key and self.detours.get(key.lstrip(".")):
            raise Unprovable(detour, "these uniforms are also used under another name")
        for use in (*self.loads[key.lstrip(".")], *self.loads["." + key.lstrip(".")]) if key else ():
            keyword = self.parents[use]
            call = self.parents[keyword]
            is_spread = isinstance(keyword, ast.keyword) and not keyword.arg and isinstance(call, ast.Call)
            if not is_spread or getattr(call.func, "attr", "") not in SETTERS:  # type: ignore[attr-defined]
                raise Unprovable(use, "these uniforms are also used as a dict")
        sites: list[Site] = []
        for value in self.values_of(node):
            is_alone = len(getattr(self.parents.get(value or node), "targets", ())) < 2
            if not isinstance(value, ast.Dict) or not all(map(is_string, value.keys)) or not is_alone:
                raise Unprovable(node, "the names in this dict are not all written out")
            sites += value.keys  # type: ignore[arg-type]
        return sites


def attribute_names(words: list[ast.expr]) -> list[Site]:
    """Among a buffer, its layout and its attributes."""
    names = words[FIRST_ATTRIBUTE:] + [word for word in words if isinstance(word, ast.Starred)]
    for name in names:
        if not is_string(name):
            raise Unprovable(name, "this attribute's name is not written out")
    return names  # type: ignore[return-value]


def key_of(node: ast.Name | ast.Attribute) -> str:
    return node.id if isinstance(node, ast.Name) else f".{node.attr}"


def is_string(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def is_program_call(call: ast.Call) -> bool:
    slots = [getattr(argument, "value", None) for argument in call.args]
    return len(slots) == 2 and all(isinstance(slot, Slot) and slot.role == "stage" for slot in slots)
