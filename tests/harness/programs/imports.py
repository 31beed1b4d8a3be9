"""Modules, and the statements that import them. A module is written at its first import, as Python would run it."""

from tests.harness.programs.expressions import literal, number, show
from tests.harness.programs.scopes import Module, Scope
from tests.harness.programs.things import CONSTANT, NUMBER, OPAQUE, Thing

MAIN = "main"
MOST_MODULES = 4
PLAIN_MODULES = ("settings", "audio", "world")
# `bare` has no __init__.py.
FILES = (
    "main.py",
    "settings.py",
    "audio.py",
    "world.py",
    "pack/__init__.py",
    "pack/hud.py",
    "pack/rules.py",
    "pack/deep/__init__.py",
    "pack/deep/hud.py",
    "bare/rules.py",
)


def unwritten_modules():
    names = [file.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for file in FILES]
    return {name: Module(name, file) for name, file in zip(names, FILES, strict=True)} | {"bare": Module("bare", "")}


def lineage(draft, module):
    parts = module.name.split(".")
    return [draft.modules[".".join(parts[: at + 1])] for at in range(len(parts))]


def begin(draft, module, *, is_eager):
    module.scope, module.is_eager = Scope("module", draft, module), is_eager
    for other in draft.modules.values():
        package, _, name = other.name.rpartition(".")
        if package == module.name:
            module.scope.reserved[name] = other.thing
    return module.scope


def top_level(scope, rules):
    """Other modules may use what each statement leaves behind, even while this one is still running."""
    lines = []
    for rule in rules:
        lines += rule(scope) or []
        scope.module.thing.members.update(scope.known)
    return lines


def setting(scope):
    value = literal(scope)
    return [f"{scope.define(NUMBER) if scope.chance(0.8) else scope.define(CONSTANT, is_new=True)} = {value}"]


def write_module(draft, module, *, is_eager):
    scope = begin(draft, module, is_eager=is_eager)
    if not module.file:
        module.lines = []
        return
    if scope.chance(0.1):
        module.header[scope.one_of("from __future__ import annotations", '"What it is for."')] = None
    is_package = module.file.endswith("__init__.py")
    rules = [setting] * scope.one_of(1, 2) + [importing] * scope.chance(0.4)
    with scope.unscripted():
        lines = top_level(scope, rules)
    lines += top_level(scope, [Scope.statement] * scope.rng.randint(bool(draft.script), 1 if is_package else 2))
    if scope.chance(0.5):
        lines += top_level(scope, [reporter])
    if scope.chance(0.5):
        lines.append(show(scope, number(scope, 0)))
    if scope.chance(0.05):
        lines.append('print(f"{__name__:s}")')
    if scope.chance(0.1):
        lines += ["if __name__ == '__main__':", "    print('run alone')"]
    if scope.chance(0.25):
        module.exports = [name for name in scope.known if name.isidentifier() and scope.chance(0.7)]
        lines.append(f"__all__ = {scope.one_of(list, tuple)(module.exports)!r}")
    module.lines = lines


def reporter(scope):
    """A function that shows the module's variables as the module itself sees them."""
    names = [name for name, thing in scope.known.items() if thing is NUMBER]
    name = scope.define(Thing("function"))
    return [f"def {name}(): return {' + 3 * '.join(names[:3]) or 0}"]


def can_import(scope, module):
    """A circle may close only on a module that is sure to have been started first."""
    draft = scope.draft
    own, wanted = lineage(draft, scope.module), lineage(draft, module)
    if module is scope.module or module.name == MAIN or not module.file:
        return False
    if any(each.is_running and not each.is_eager and each not in own for each in wanted):
        return False
    written = sum(each.scope is not None for each in draft.modules.values())
    return module.scope is not None or written < MOST_MODULES


def importing(scope, *, is_first=False):
    draft = scope.draft
    choices = [module for module in draft.modules.values() if can_import(scope, module)]
    if is_first:
        choices = [draft.modules[name] for name in PLAIN_MODULES if not draft.modules[name].scope]
    if not choices:
        return None
    top = scope.module.name.partition(".")[0]
    weights = [(3 if each.scope else 1) * (3 if each.name.startswith(top) else 1) for each in choices]
    module = scope.rng.choices(choices, weights)[0]
    for each in lineage(draft, module):
        if not each.scope:
            write_module(draft, each, is_eager=scope.module.is_eager and scope.depth == 0)
    forms = [import_module, import_module, import_as, from_package, from_package, from_module, from_module, star, star]
    while True:
        if lines := scope.rng.choice(forms)(scope, module):
            return lines


def casual_import(scope):
    """In a class, an import makes a module into a value."""
    return (scope.kind != "class" or scope.draft.is_awkward) and importing(scope)


def import_module(scope, module):
    """A package has its submodule as an attribute only once that has finished."""
    top, *below = lineage(scope.draft, module)
    if not scope.can_bind(top.name, top.thing) or any(each.is_running for each in below):
        return None
    scope.settle(scope.bind(top.name, top.thing))
    scope.known[module.name] = module.thing
    return [f"import {module.name}"]


def import_as(scope, module):
    return [f"import {module.name} as {scope.define(module.thing)}"]


def source(scope, name):
    """What follows `from`: relative, if it can be and the dice say so."""
    package = scope.module.file.split("/")[:-1]
    parts = name.split(".")
    if not package or package[0] != parts[0] or scope.chance(0.3):
        return name
    shared = max(at for at in range(len(package) + 1) if package[:at] == parts[:at])
    return "." * (len(package) - shared + 1) + ".".join(parts[shared:])


def imported_name(scope, name, thing):
    if scope.chance(0.7) and scope.can_bind(name, thing):
        scope.settle(scope.bind(name, thing))
        return name
    return f"{name} as {scope.define(thing)}"


def from_package(scope, module):
    package, _, name = module.name.rpartition(".")
    return package and [f"from {source(scope, package)} import {imported_name(scope, name, module.thing)}"]


def from_module(scope, module):
    members = [(name, thing) for name, thing in module.thing.members.items() if name.isidentifier()]
    chosen = scope.rng.sample(members, min(len(members), scope.rng.randint(1, 3)))
    names = ", ".join(imported_name(scope, name, thing) for name, thing in chosen)
    return names and [f"from {source(scope, module.name)} import {names}"]


def star(scope, module):
    if scope.kind != "module" or module.is_running:
        return None
    inside = module.scope
    held = {name: thing for name, thing in inside.reserved.items() if thing.kind == "module"} | inside.bound
    names = [name for name in held if not name.startswith("_")] if module.exports is None else module.exports
    if not all(scope.can_bind(name, held[name]) for name in names):
        return None
    for name in names:
        scope.bind(name, held[name])
    scope.settle(*(name for name in names if name in inside.known))
    return [f"from {source(scope, module.name)} import *"]


def guarded_import(scope):
    """One that works, or one of a module that does not exist."""
    if scope.chance(0.3):
        name = scope.claim(OPAQUE)
        return ["try:", f"    import winreg as {name}", "except ImportError:", f"    {name} = print('none')"]
    scope.depth += 1
    lines = casual_import(scope)
    scope.depth -= 1
    return lines and ["try:", f"    {lines[0]}", "except ImportError:", "    print('missing')"]


def compatible_import(scope):
    """As libraries write them: behind a test of the version, or with a second try. The first way is never taken."""
    if scope.kind == "class":
        return None
    scope.depth += 1
    lines = importing(scope)
    scope.depth -= 1
    if not lines:
        return None
    if scope.chance(0.5):
        test = scope.one_of("{}[0] == 2", "{} < (3, 8)", "not {}.major >= 3", "{}[:2] > (3, 98)")
        return [
            f"if {test.format(scope.library('sys', 'version_info'))}:",
            "    import urllib2",
            "else:",
            f"    {lines[0]}",
        ]
    package = scope.module.file.rpartition("/")[0].replace("/", ".")
    missing = (
        scope.one_of(f"from {package}._version import", f"from {package} import") if package else "from urllib2 import"
    )
    return ["try:", f"    {missing} _fast as {scope.claim(OPAQUE)}", "except ImportError:", f"    {lines[0]}"]


def dead_reflection(scope):
    """A definition that nothing uses, and that would hold much back if anything did."""
    if scope.kind != "module":
        return None
    name = scope.claim(OPAQUE)
    value = scope.one_of("globals()", "eval('1')", f"{name}.__doc__", f"{name}.__module__", f"{name}.__closure__")
    return scope.one_of([f"def {name}(): return {value}"], [f"class {name}:", f"    def show(self): return {value}"])


def named_global(scope):
    """Only this module need stay unhoisted, with what it imports."""
    if scope.kind != "module" or not scope.draft.is_awkward:
        return None
    return ["print(int('__name__' in globals()))"]


def failing_import(scope):
    """A module that raises is forgotten, so the next import runs it again."""
    scope.draft.data["broken.py"] = "speed = 1\nprint('loading')\nif speed: raise ImportError\n"
    name = scope.claim(OPAQUE)
    statement = scope.one_of(f"import broken as {name}", f"from broken import speed as {name}")
    return [f"try: {statement}", "except ImportError: print('broken')"] * scope.one_of(1, 2)


def import_for_types(scope):
    if scope.kind != "module":
        return None
    scope.draft.data["hints.py"] = "print('hints')\nclass Hint: pass\n"
    name = scope.claim(OPAQUE)
    lines = [f"if {scope.library('typing', 'TYPE_CHECKING')}:", "    from hints import Hint"]
    return [*lines, f"def {name}(a: 'Hint') -> 'Hint': return a", show(scope, f"{name}(1)")]


def new_variable(scope):
    """One that another module is given, and never sets for itself."""
    path = scope.draft.is_awkward and scope.find("module")
    return path and [f"{path.text}.given = {number(scope)}", show(scope, f"{path.text}.given")]
