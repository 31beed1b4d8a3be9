"""Libraries from PyPI pass their own tests once library and tests are hoisted into one module and renamed."""

import ast
import zipfile

import pytest

from py13k_builder.bundle import pipeline
from py13k_builder.project.project import open_project
from py13k_builder.project.tuning_file import Tuning
from py13k_compressor.pack import deflate
from py13k_compressor.python.program import written_name
from tests.harness.project import python
from tests.harness.suites import Suite

pytestmark = pytest.mark.soak

# Each with the tests that run, those left out, and whether its methods can be renamed.
SUITES = {
    Suite("bracex==2.5.post1", "bracex", without="test_main"): (41, 9, True),
    Suite("cachetools==6.1.0", "src/cachetools", without="test_threading"): (160, 53, False),
    Suite("diff-match-patch==20241021", "diff_match_patch", "diff_match_patch/tests", "__init__"): (28, 0, True),
    Suite("hpack==4.0.0", "src/hpack", "test", "test_encode_decode test_hpack_integration"): (65, 18, True),
    Suite("hyperframe==6.1.0", "src/hyperframe", without="test_external_collection"): (104, 4, True),
    Suite("idna==3.10", "idna", without="test_idna_uts46"): (29, 2, False),
    Suite("pathfinding==1.0.11", "pathfinding", "test", "test_csv_pandas test_performance"): (12, 9, True),
    Suite("priority==2.0.0", "src/priority", "test"): (12, 11, True),
    Suite("uritemplate==4.1.1", "uritemplate"): (42, 0, False),
}


def names_given(*trees):
    """The names of methods, and those of other functions and of variables, where a shorter name would do."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    methods = {each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body}
    functions = {node for node in nodes if isinstance(node, ast.FunctionDef)}
    variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    kinds = {each.name for each in functions & methods}, variables | {each.name for each in functions - methods}
    return [{name for name in map(written_name, names) if len(name) > 2 and name[:2] != "__"} for names in kinds]


def outcomes(run, names):
    assert (run.returncode, run.stderr) == (0, "")
    return [(names.get(int(number), "untrue"), outcome) for number, outcome in map(str.split, run.stdout.splitlines())]


@pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.name)
def test_a_library_passes_its_own_tests(suite, tmp_path, monkeypatch):
    root, archive = tmp_path / "project", tmp_path / "packed.zip"
    run_count, left_out_count, renames_methods = SUITES[suite]
    names, left_out = suite.write(root)
    assert (len(names), left_out) == (run_count, left_out_count)

    expected = outcomes(python("-B", "main.py", cwd=root), names)
    assert {name for name, _ in expected} == {"untrue", *names.values()}
    assert [name for name, outcome in expected if outcome != "pass"] == ["untrue"]

    monkeypatch.setattr(deflate, "MOST_ROUNDS", 1)
    prepared = pipeline.prepare(open_project(root, packer="deflate"))
    built = pipeline.finish(prepared, Tuning())
    archive.write_bytes(built.archive)
    assert outcomes(python(archive, cwd=tmp_path), names) == expected

    assert not prepared.bailouts
    assert not prepared.program.unhoisted, "\n".join(map(str, built.printed.notes))
    program = prepared.program
    library = [each for each in program.tree.body if program.origin(each).file.startswith(f"{suite.name}/")]
    with zipfile.ZipFile(archive) as packed:
        final = names_given(ast.parse(packed.read("__main__.py")))
    methods, others = (len(old - new) / len(old) for old, new in zip(names_given(*library), final, strict=True))
    assert others > 0.5
    assert methods > 0.25 or not renames_methods
