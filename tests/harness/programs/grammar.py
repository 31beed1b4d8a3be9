"""A seed in, the files of a project out. Each runs the same way every time, and ends."""

from dataclasses import dataclass
from random import Random

from tests.harness.programs import classes, control, functions, imports, statements, timing
from tests.harness.programs.expressions import DEAREST_CALL, condition, number, result_of, show
from tests.harness.programs.focus import script_for
from tests.harness.programs.objects import objects_program
from tests.harness.programs.reflections import reflection
from tests.harness.programs.scopes import FUNCTIONS, Draft, indented
from tests.harness.programs.things import NUMBER

STATEMENTS = 11  # after which no more blocks are opened
LINES = range(40, 81)
OBJECT_SEEDS = range(100_000, 200_000)
REFLECTIVE_SHARE = 0.25
AWKWARD_SHARE = 0.2
ROUTES = ("module", "module", "module", "object", "class", "subscript", "global", "closure", "local")
SIMPLE_RULES = {
    statements.assignment: 8,
    statements.chained: 2,
    statements.unpacking: 2,
    statements.starred: 1.5,
    statements.augmented: 6,
    statements.annotated: 2.5,
    statements.walrus_statement: 1.5,
    statements.deletion: 1,
    statements.short_life: 0.5,
    statements.constant_definition: 4,
    statements.set_order: 0.5,
    statements.container: 1.5,
    statements.alias: 1,
    statements.instantiation: 2,
    statements.printing: 4,
    statements.printed_constant: 1.5,
    statements.bare_call: 3,
    statements.assertion: 1.2,
    statements.doubtful_read: 1.2,
    statements.doubtful_store: 1.5,
    statements.doubtful_sum: 0.4,
    statements.file_write: 0.5,
    statements.jump: 6,
    statements.yielding: 8,
    statements.delegation: 2,
    statements.idle: 0.5,
    control.either_value: 0.7,
    control.handler_unbinds: 0.4,
    control.own_error: 2,
    functions.named_lambda: 1,
    timing.forward_reference: 0.8,
    timing.reuse: 0.6,
    timing.hidden_builtin: 2,
    timing.late_closures: 0.5,
    timing.waiting_generator: 0.5,
    timing.replaced_function: 1,
    timing.callback: 1,
    imports.casual_import: 7,
    imports.failing_import: 0.2,
    imports.import_for_types: 0.4,
    imports.new_variable: 1,
    imports.guarded_import: 0.7,
    imports.compatible_import: 0.7,
    imports.dead_reflection: 0.5,
    imports.named_global: 1,
}
NESTING_RULES = {
    control.branch: 4,
    control.for_loop: 4,
    control.async_loop: 4,
    control.while_loop: 2,
    control.with_block: 3,
    control.try_block: 3,
    control.try_star: 1,
    control.match_block: 3,
    functions.function: 14,
    functions.rival_functions: 0.7,
    functions.closure_maker: 1,
    functions.recursion: 0.5,
    functions.context_manager: 0.7,
    functions.setup_function: 2,
    functions.temporaries: 2,
    timing.shared_default: 0.5,
    classes.plain_class: 5,
    classes.subclass: 2.5,
    classes.slotted_class: 0.8,
    classes.data_class: 2,
    classes.named_tuple: 0.7,
    classes.enumeration: 0.8,
    classes.error_class: 0.8,
}


@dataclass(frozen=True)
class Program:
    """`idiom` names the one reflective thing that it does, if any."""

    files: dict[str, str | bytes]
    idiom: str | None = None

    def __str__(self):
        return "\n".join(f"# ---- {name}\n{text}" for name, text in self.files.items())


def generate(seed):
    rng = Random(seed)
    if seed in OBJECT_SEEDS:
        return Program({"main.py": objects_program(rng)})
    is_reflective = rng.random() < REFLECTIVE_SHARE
    while True:
        program = write_program(rng, script_for(seed), is_reflective=is_reflective)
        if sum(text.count("\n") for text in program.files.values() if isinstance(text, str)) in LINES:
            return program


def skewed(rng, rules):
    """Each program leans on a few rules, so that rare ones meet each other."""
    return {rule: weight * rng.choice((0.3, 1, 1, 4)) for rule, weight in rules.items()}


def write_program(rng, script, *, is_reflective):
    simple, nesting = skewed(rng, SIMPLE_RULES), skewed(rng, NESTING_RULES)
    draft = Draft(rng, simple, nesting, imports.unwritten_modules(), STATEMENTS, rng.choice(ROUTES))
    draft.is_awkward = rng.random() < AWKWARD_SHARE
    main = draft.modules[imports.MAIN]
    scope = imports.begin(draft, main, is_eager=True)
    lines = imports.top_level(scope, [imports.setting, *[imports.importing] * rng.randint(1, 2)])
    draft.room = max(draft.room, STATEMENTS // 2)
    if scope.chance(0.3):
        lines += statements.container(scope)
    if scope.chance(0.45):
        lines += scope.one_of(classes.plain_class, classes.subclass, classes.data_class)(scope)
    draft.script = script
    while draft.script or draft.room > 0:
        lines += scope.statement()
    idiom = None
    if is_reflective:
        idiom, reflective_lines = reflection(scope)
        lines += reflective_lines
    last = [*last_look(scope), "print('end')", *ending(scope)]
    main.lines = lines + (["if __name__ == '__main__':", *indented(last)] if scope.chance(0.3) else last)
    written = [module for module in draft.modules.values() if module.scope and module.file]
    return Program({each.file: "\n".join([*each.header, *each.lines, ""]) for each in written} | draft.data, idiom)


def last_look(scope):
    """Show much of what is in reach, and leave some unused."""
    paths = scope.paths()
    scope.rng.shuffle(paths)
    callables = [path for path in paths if path.thing.kind in FUNCTIONS and path.thing.cost < DEAREST_CALL]
    values = [result_of(scope, path.text, path.thing) for path in callables[:3]]
    values += [path.text for path in paths if path.thing is NUMBER][:5]
    return [show(scope, *values)] if values else []


def ending(scope):
    """Some programs exit with a status, or with an error that nothing catches."""
    match scope.rng.randrange(30):
        case 0:
            return [f"{scope.library('sys', 'exit')}({number(scope)} % 5)"]
        case 1:
            return [f"raise SystemExit({scope.one_of('3', repr('No more lives'), '')})"]
        case 2:
            leave = f"{scope.library('sys', 'exit')}(code)"
            return ["def leave(code):", f"    try: {leave}", "    finally: print('bye')", "leave(4)"]
        case 3:
            return [f"if {condition(scope)}: raise RuntimeError('lost')"]
        case 4:
            return [f"assert {condition(scope)}", "print('held')"]
        case 5:
            return [show(scope, f"1 // ({number(scope)} % 2)")]
    return []
