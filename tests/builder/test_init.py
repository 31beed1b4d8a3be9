import shutil
import subprocess
import sys

import pytest

from tests.harness.project import CHECKOUT, Project, cli, python


def test_a_new_project_is_named_after_its_folder_and_builds_the_same_game(tmp_path, aether_zip):
    game = Project(tmp_path / "mon jeu été")
    assert cli("init", game.root, "--template", "aether").exit_code == 0
    assert game.built()["artifact"] == str(game.root / "dist" / "mon jeu été.zip")
    assert game.zip.read_bytes() == aether_zip.read_bytes()


def test_nothing_is_written_if_a_file_is_in_the_way(project):
    game = project({"shaders/glow.frag": "mine"})
    result = cli("init", game.root)
    assert (result.exit_code, "glow.frag: this file exists" in result.stderr) == (2, True)
    assert [path.read_text() for path in game.root.rglob("*") if path.is_file()] == ["mine"]
    assert cli("init", game.root / "shaders" / "glow.frag").exit_code == 2


def test_an_unknown_template_lists_the_known_ones(tmp_path):
    result = cli("init", tmp_path, "--template", "pong")
    assert (result.exit_code, "aether" in result.stderr) == (2, True)


def pip(*words):
    result = python("-m", "pip", *words, "--quiet")
    assert result.returncode == 0, result.stderr


def test_the_wheel_carries_the_template(tmp_path, aether_zip):
    pip("wheel", CHECKOUT, "--no-deps", "--no-build-isolation", "--no-index", "--wheel-dir", tmp_path)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    installed = sorted(path.name for path in (tmp_path / "site").iterdir() if not path.name.endswith("-info"))
    assert installed == ["builder", "compressor", "py13k", "py13k_templates"]
    for command in ["init", "../x", "--template", "aether"], ["build", "../x"]:
        assert python("-m", "builder", *command, cwd=tmp_path / "site").returncode == 0
    assert (tmp_path / "x" / "dist" / "x.zip").read_bytes() == aether_zip.read_bytes()


@pytest.mark.soak
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_in_a_fresh_environment(tmp_path, source):
    if source == "wheel":
        pip("wheel", CHECKOUT, "--no-deps", "--wheel-dir", tmp_path)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python("-m", "venv", tmp_path / "env", check=True)
    requirement = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    subprocess.run([scripts / "pip", "install", "--quiet", requirement], check=True)
    for command in ["init", "x", "--template", "aether"], ["build", "x"]:
        subprocess.run([scripts / "py13k", *command], cwd=tmp_path, check=True)
    assert cli("check", tmp_path / "x" / "dist" / "x.zip").exit_code == 0
