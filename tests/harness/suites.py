"""A library and its own tests as one program, which finds each test by a plain reference and prints how it went."""

import ast
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchmarks.corpus import sdist
from tests.harness import stand_in
from tests.harness.suite_pruning import bound_by, prune

# If asserts were dropped, most tests would pass whatever they found. Number 0 fails, to show that they were not.
MAIN = """
import stand_in
{imports}

def untrue(number):
    assert number == 2

stand_in.attempt(0, untrue, 1)
{calls}
"""


@dataclass(frozen=True)
class Suite:
    """`library` and `tests` are folders of the source release. `without` names modules of the second to leave out."""

    package: str
    library: str
    tests: str = "tests"
    without: str = ""

    @property
    def name(self):
        return Path(self.library).name

    def write(self, root):
        """Gives the names of the tests that the program runs, by number, and how many others the library has."""
        release = sdist(self.package)
        shutil.copytree(release / self.library, root / self.name, ignore=shutil.ignore_patterns("tests"))
        shutil.copytree(release / self.tests, root / "tests", ignore=shutil.ignore_patterns("*.py"))
        shutil.copy(stand_in.__file__, root)

        trees = {file.stem: ast.parse(file.read_bytes()) for file in sorted((release / self.tests).glob("*.py"))}
        written = sum(len(tests_in(module, trees)) for module in trees)
        trees = {module: tree for module, tree in trees.items() if module not in self.without.split()}
        for tree in trees.values():
            prune(tree)

        numbers = count(1)
        cases = {module: {next(numbers): case for case in tests_in(module, trees) if case.can_run} for module in trees}
        runners = {module: runner(cases[module]) for module in trees if cases[module]}
        for module, tree in trees.items():
            text = "\n".join([ast.unparse(without_parametrize(tree)), *runners.get(module, ())])
            (root / "tests" / f"{module}.py").write_text(text, encoding="utf-8")
        imports = "\n".join(f"import tests.{module}" for module in runners)
        calls = "\n".join(f"tests.{module}.run_tests()" for module in runners)
        (root / "main.py").write_text(MAIN.format(imports=imports, calls=calls), encoding="utf-8")

        names = {number: f"{module}.{case.name}" for module in trees for number, case in cases[module].items()}
        return names, written - len(names)


class Case:
    """The code that runs one test as pytest would:

    @parametrize("n", [1, 2])           def case_7(the_n):
    def test_add(n): ...          =>        test_add(the_n)

                                        for the_n in [1, 2]: stand_in.attempt(7, case_7, the_n)
    """

    def __init__(self, test, family=()):
        """`family` is the test's class and that class's bases."""
        self.test, self.family = test, family
        self.name = ".".join(each.name for each in (*family[:1], test))
        self.parameters = [each.arg for each in test.args.args[bool(family) :]]
        self.arguments = ", ".join(f"the_{name}" for name in self.parameters)
        self.variations = [each.args[:2] for each in test.decorator_list if last_name(each) == "parametrize"]

    @property
    def can_run(self):
        """Any other parameter is a fixture."""
        return set(self.parameters) == {name for names, _ in self.variations for name in names_in(names)}

    def definition(self, number):
        call = f"{self.test.name}({self.arguments})"
        body = [f"{self.family[0].name}().{call}" if self.family else call]
        if any(map(is_test_case, self.family)):
            body = [f"case = {self.family[0].name}()", "case.setUp()", f"case.{call}"]
        return [f"def case_{number}({self.arguments}):", *indented(body)]

    def calls(self, number):
        lines = [f"stand_in.attempt({number}, case_{number}, {self.arguments})"]
        for names, values in self.variations:
            targets, source = ", ".join(f"the_{name}" for name in names_in(names)), ast.unparse(values)
            if any(source in bound_by(statement) for each in self.family for statement in each.body):
                source = f"{self.family[0].name}.{source}"
            lines = [f"for {targets} in {source}:", *indented(lines)]
        return lines


def tests_in(module, trees):
    if not (module.startswith("test") or module.endswith("_test")):
        return []
    classes = {each.name: each for tree in (*trees.values(), trees[module]) for each in members(tree, ast.ClassDef)}
    found = [(function, []) for function in members(trees[module], ast.FunctionDef)]
    for owner in members(trees[module], ast.ClassDef):
        family = lineage(owner, classes)
        if owner.name.startswith("Test") or any(map(is_test_case, family)):
            methods = {method.name: method for each in reversed(family) for method in members(each, ast.FunctionDef)}
            found += [(methods[name], family) for name in sorted(methods)]
    return [Case(function, family) for function, family in found if function.name.startswith("test")]


def runner(cases):
    definitions = [line for number, case in cases.items() for line in case.definition(number)]
    calls = [line for number, case in cases.items() for line in case.calls(number)]
    return ["import stand_in", *definitions, "def run_tests():", *indented(calls)]


def without_parametrize(tree):
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        function.decorator_list = [each for each in function.decorator_list if last_name(each) != "parametrize"]
    return tree


def lineage(owner, classes):
    bases = [classes[name] for name in map(last_name, owner.bases) if name in classes and name != owner.name]
    return [owner, *(each for base in bases for each in lineage(base, classes))]


def is_test_case(owner):
    return "TestCase" in map(last_name, owner.bases)


def members(owner, kind):
    return [each for each in owner.body if isinstance(each, kind)]


def last_name(node):
    return ast.unparse(node.func if isinstance(node, ast.Call) else node).rpartition(".")[2]


def names_in(node):
    """pytest takes `"a, b"` or `["a", "b"]`."""
    names = ast.literal_eval(node)
    return names.replace(",", " ").split() if isinstance(names, str) else names


def indented(lines):
    return [f"    {line}" for line in lines]
