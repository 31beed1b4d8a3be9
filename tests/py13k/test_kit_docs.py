"""docs/reference/kit.md, held against the code."""

import ast
import re
import sys

import numpy as np
import pytest
from PIL import Image

from py13k_builder.tools.verify.stage import ZipGame
from scripts.desktop import game_window
from tests.harness.project import CHECKOUT
from tests.harness.replay import save_frame

PAGE = (CHECKOUT / "docs" / "reference" / "kit.md").read_text(encoding="utf-8")
MODULES = sorted(path for path in (CHECKOUT / "py13k").glob("*.py") if not re.match("_[a-z]", path.name))


def signature(name, function):
    parameters = [each.arg for each in function.args.posonlyargs + function.args.args if each.arg != "self"]
    for at, default in enumerate(function.args.defaults, len(parameters) - len(function.args.defaults)):
        parameters[at] += f"={ast.unparse(default)}"
    if function.args.vararg:
        parameters.append(f"*{function.args.vararg.arg}")
    for each, default in zip(function.args.kwonlyargs, function.args.kw_defaults, strict=True):
        parameters.append(f"{each.arg}={ast.unparse(default)}")
    if function.args.kwarg:
        parameters.append(f"**{function.args.kwarg.arg}")
    return f"{name}({', '.join(parameters)})"


@pytest.mark.parametrize("module", MODULES, ids=lambda path: path.stem)
def test_every_function_and_method_is_there_with_its_parameters(module):
    signatures = []
    for owner in ast.walk(ast.parse(module.read_text(encoding="utf-8"))):
        for node in owner.body if isinstance(owner, ast.Module | ast.ClassDef) else []:
            if isinstance(node, ast.FunctionDef) and not re.match("_[a-z]", node.name):
                signatures.append(signature(owner.name if node.name == "__init__" else node.name, node))
    assert signatures
    assert [each for each in signatures if each not in PAGE] == []


def test_the_example_builds_and_draws_a_turning_pyramid(gl, project, tmp_path):
    game = project(dict(re.findall(r"^`([\w.]+)`:\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)))
    game.built("--fast")
    pictures = []
    for frame in 1, 30:
        save_frame(ZipGame("game.zip", game.zip.read_bytes()), frame, tmp_path / "frame.png")
        with Image.open(tmp_path / "frame.png") as picture:
            pictures.append(np.asarray(picture.convert("RGB")))
    assert all(0.03 < (picture[..., 0] > 60).mean() < 0.5 for picture in pictures)
    assert (pictures[0] != pictures[1]).any(2).mean() > 0.03


def test_a_lit_textured_model_turns_in_a_real_window_in_20_lines_and_5k(x11, project):
    """The replay harness has a clock of its own, which runs even where pygame's would not."""
    main = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    game = project({"macaw.glb": (CHECKOUT / "examples/starter/models/macaw.glb").read_bytes()}, main=main)
    game.built("--budget", "5k")
    assert main.count("\n") <= 20

    def has_turned(picture):
        """Its red, yellow and blue all show, the red is shaded, and it is no longer symmetric."""
        red, green, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
        feathers = [(red > green + 90) & (red > blue + 90), (green > blue + 90), (blue > red + 90)]
        is_drawn = min(each.sum() for each in feathers) > 300 and len(np.unique(red[feathers[0]])) > 10
        return is_drawn and (feathers[2] != feathers[2][:, ::-1]).sum() > feathers[2].sum()

    with game_window([sys.executable, str(game.zip)], game.root) as window:
        window.wait_for(has_turned, "the macaw to turn")
