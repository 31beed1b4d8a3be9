import errno
import json
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import Distribution
from pathlib import Path
from unittest.mock import ANY

import pytest
import yaml

from py13k_builder.tools.init import new_files, workflow
from py13k_builder.tools.init.templates import templates
from tests.harness.project import CHECKOUT, Project, cli, python


def test_a_new_project_is_named_after_its_folder_and_builds_the_same_game(tmp_path, aether_zip):
    game = Project(tmp_path / "mon jeu été")
    assert cli("init", game.root, "--template", "aether").exit_code == 0
    assert game.built()["artifact"] == str(game.root / "dist" / "mon jeu été.zip")
    assert game.zip.read_bytes() == aether_zip.read_bytes()
    assert (game.root / workflow.WORKFLOW_FILE).is_file()


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def without_ids(folder):
    return {name: data and re.sub(rb"(?m)^id = .*", b"", data) for name, data in contents(folder).items()}


def test_the_default_is_the_starter_under_the_folders_name(tmp_path):
    assert cli("init", tmp_path / "Zoë's game").exit_code == 0
    made, starter = contents(tmp_path / "Zoë's game"), contents(CHECKOUT / "examples" / "starter")
    settings = [tomllib.loads(each.pop("pyproject.toml").decode())["tool"]["py13k"] for each in (made, starter)]
    assert settings[0] == settings[1] | {"name": "Zoë's game", "id": ANY}
    assert made.pop(workflow.WORKFLOW_FILE)
    sources = {name: data for name, data in starter.items() if data and not re.search(r"^dist/|(^|/)(\.|__)", name)}
    assert {name: data for name, data in made.items() if data} == sources


def test_nothing_is_written_if_a_file_is_in_the_way(project):
    game = project({"shaders/sky.frag": "mine"})
    result = cli("init", game.root)
    assert (result.exit_code, "sky.frag: this file exists" in result.stderr) == (2, True)
    assert [path.read_text() for path in game.root.rglob("*") if path.is_file()] == ["mine"]
    assert cli("init", game.root / "shaders" / "sky.frag").exit_code == 2


def test_a_file_that_appears_after_the_look_is_kept_and_the_rest_taken_back(tmp_path, monkeypatch):
    make_folders = new_files.make_folders

    def interfere(path, undo):
        make_folders(path, undo)
        if path.name == "workflows":
            (path / "size.yml").write_text("theirs")
            (tmp_path / "main.py").write_text("edited")

    monkeypatch.setattr(new_files, "make_folders", interfere)
    result = cli("init", tmp_path)
    assert (result.exit_code, "size.yml: this file exists" in result.stderr) == (2, True)
    folders = {".github": False, ".github/workflows": False}
    assert contents(tmp_path) == folders | {workflow.WORKFLOW_FILE: b"theirs", "main.py": b"edited"}


@pytest.mark.parametrize(("failure", "code"), [(OSError(errno.EIO, "Input/output error"), 3), (KeyboardInterrupt, 130)])
def test_a_failure_part_way_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failure, code):
    (tmp_path / "shaders").mkdir()
    (tmp_path / "notes.txt").write_text("mine")
    before, real_open = contents(tmp_path), Path.open

    def failing_open(path, mode="r", *more, **options):
        if mode == "xb" and path.name == "size.yml":
            raise failure
        return real_open(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", failing_open)
    for folder in tmp_path, tmp_path / "new" / "game":
        assert (cli("init", folder).exit_code, contents(tmp_path)) == (code, before)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs setrlimit")
def test_a_half_written_file_is_taken_back(tmp_path):
    code = (
        "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (999, 999)); from py13k_builder.cli.main import main; main()"
    )
    result = python("-B", "-c", code, "init", tmp_path / "game")
    assert (result.returncode, "cannot write there" in result.stderr, contents(tmp_path)) == (3, True, {})


def test_of_two_at_once_one_wins_whole(tmp_path):
    command = [sys.executable, "-P", "-m", "py13k_builder", "init", tmp_path / "a" / "game", "--template"]
    racers = {name: subprocess.Popen([*command, name]) for name in ("starter", "aether")}
    codes = {racer.wait(): name for name, racer in racers.items()}
    assert sorted(codes) == [0, 2]
    cli("init", tmp_path / "b" / "game", "--template", codes[0])
    assert without_ids(tmp_path / "a") == without_ids(tmp_path / "b")


COMMIT = "1" * 40
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT}}


@pytest.mark.parametrize(
    ("record", "is_named"),
    [
        ({"url": "https://github.com/some_one/py13k.git", **GIT}, True),
        ({"url": "https://me:secret@github.com/some_one/py13k.git", **GIT}, False),
        ({"url": "https://github.com/some_one/py13k.git?token=secret", **GIT}, False),
        ({"url": "https://github.com/some_one/py13k.git", "subdirectory": "tools", **GIT}, False),
        ({"url": "https://github.com/some_one/py13k.whl", "archive_info": {}}, False),
        ({"url": "ssh://git@github.com/some_one/py13k.git", **GIT}, False),
        ({"url": "https://git.office.example/some_one/py13k.git", **GIT}, False),
        ({"url": "file:///home/me/py13k", **GIT}, False),
        ([], False),
    ],
)
def test_the_workflow_names_only_a_public_source(tmp_path, monkeypatch, record, is_named):
    (tmp_path / "direct_url.json").write_text(json.dumps(record))
    monkeypatch.setattr(workflow, "distribution", lambda name: Distribution.at(tmp_path))
    said, text = cli("init", tmp_path / "x").stdout, (tmp_path / "x" / workflow.WORKFLOW_FILE).read_text()
    assert list(yaml.safe_load(text)["env"].values()) == ([record["url"], COMMIT] if is_named else ["", ""])
    assert ("FILL IN" in text, "FILL IN" in said) == (not is_named, not is_named)


def test_an_unknown_template_lists_the_known_ones(tmp_path):
    result = cli("init", tmp_path, "--template", "pong")
    assert (result.exit_code, "aether" in result.stderr) == (2, True)


def pip(*words):
    result = python("-m", "pip", *words, "--quiet")
    assert result.returncode == 0, result.stderr


def test_the_wheel_carries_the_templates(tmp_path):
    pip("wheel", CHECKOUT, "--no-deps", "--no-build-isolation", "--no-index", "--wheel-dir", tmp_path)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    installed = sorted(path.name for path in (tmp_path / "site").iterdir() if not path.name.endswith("-info"))
    assert installed == ["py13k", "py13k_builder", "py13k_compressor", "py13k_templates"]
    for command in ["init", "../x"], ["build", "../x"]:
        assert python("-m", "py13k_builder", *command, cwd=tmp_path / "site").returncode == 0
    game = Project(tmp_path / "x")
    by_the_wheel = game.zip.read_bytes()
    assert Path(game.built()["artifact"]).read_bytes() == by_the_wheel
    for name in templates():
        assert (
            python("-m", "py13k_builder", "init", f"../a/{name}", "--template", name, cwd=tmp_path / "site").returncode
            == 0
        )
        cli("init", tmp_path / "b" / name, "--template", name)
    assert without_ids(tmp_path / "a") == without_ids(tmp_path / "b")


@pytest.mark.soak
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_in_a_fresh_environment_every_template_builds_within_its_budget_and_runs(gl, tmp_path, source):
    if source == "wheel":
        pip("wheel", CHECKOUT, "--no-deps", "--wheel-dir", tmp_path)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python("-m", "venv", tmp_path / "env", check=True)
    requirement = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    subprocess.run([scripts / "pip", "install", "--quiet", requirement], check=True)
    for name in templates():
        for command in ["init", name, "--template", name], ["build", name], ["verify", name, "--frames", "30"]:
            result = subprocess.run([scripts / "py13k", *command], cwd=tmp_path, capture_output=True, text=True)
            assert result.returncode == 0, result.stdout + result.stderr
        assert "the same 30 frames" in result.stdout
