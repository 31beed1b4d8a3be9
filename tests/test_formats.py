"""Files as the first release wrote them. These texts never change."""

import json
import shutil

from tests.harness.project import CASES, TRIANGLE, cli, python

SETTINGS_1 = """
[tool.py13k]
format = 1
name = "comet"
entry = "start:main"
budget = "2k"
output = "out/game.zip"
include = ["*.txt"]
exclude = ["notes.txt"]
keep = ["high_score"]
safe = true
packer = "deflate"
startup = 1.5
explain_missing = true

[tool.py13k.models]
"*.obj" = { bits = 6, triangles = 50, error = 0.01, min_bits = 5, min_triangles = 1, max_error = 0.05 }
"""
BASELINE_1 = """{"format": 1, "bytes": 120, "budget": 13312, "fits": true, "artifact": "/game/dist/game.zip",
"packer": "deflate", "startup_seconds": 0.0, "parts": [
{"name": "main.py", "kind": "python", "source_bytes": 9, "packed_bytes": 10},
{"name": "zip headers", "kind": "zip", "source_bytes": 0, "packed_bytes": 110}]}"""


def test_settings_of_format_1_mean_what_they_did(project):
    start = "from py13k import mesh\nhigh_score = 0\ndef main():\n    print(mesh('a.obj'), open('level.txt').read())"
    game = project({"pyproject.toml": SETTINGS_1, "a.obj": TRIANGLE, "level.txt": "a", "notes.txt": "b"}, start=start)
    built = game.built()
    assert (built["budget"], built["packer"], built["artifact"]) == (
        2048,
        "deflate",
        str(game.root / "out" / "game.zip"),
    )
    assert [part["name"] for part in built["parts"] if part["kind"] == "data"] == ["level.txt"]
    assert all(word in game.code() for word in ("high_score", "comet", "pip install"))


def test_a_baseline_of_format_1_measures_growth(project, tmp_path):
    size = (game := project(main="print(1)")).built("--fast")["bytes"]
    (tmp_path / "size.json").write_text(BASELINE_1)
    result = cli("check", game.zip, "--baseline", tmp_path / "size.json", "--json")
    assert json.loads(result.stdout)["growth"] == size - 120


def test_a_project_of_the_first_release_plays_with_all_that_it_stored(gl, tmp_path):
    """Its starter, with one more model. That release's own commands wrote the fit, tuning, baseline and packed file."""
    root = shutil.copytree(CASES / "released", tmp_path / "comet")
    stored = {path: path.read_bytes() for path in root.glob("*.*")}
    built = cli("build", root)
    assert (built.exit_code, built.stderr) == (0, "")
    assert "the same 3 frames" in cli("verify", root, "--frames", 3).output

    (root / "count.py").write_text("from py13k import mesh\nprint(len(mesh('models/ball.obj')[0].triangles))")
    assert python("count.py", cwd=root).stdout == "86\n"  # of 108, as the fit has it
    checked = json.loads(cli("check", root / "dist/comet.zip", "--baseline", root / "size.json", "--json").stdout)
    assert checked["baseline"] == json.loads(stored[root / "size.json"])["bytes"]
    assert cli("mesh", "unpack", root / "models.p13m", "-o", tmp_path).exit_code == 0
    assert [(tmp_path / f"{name}.obj").read_text().count("\nf ") for name in ("ball", "shapes")] == [108, 17]
    assert all(path.read_bytes() == content for path, content in stored.items())
