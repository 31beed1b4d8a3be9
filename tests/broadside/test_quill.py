import ast

import numpy as np
import pygame

from examples.broadside.game.logbook import CAPTAINS
from examples.broadside.game.view.quill import STROKES, Quill, letter
from tests.harness.project import CHECKOUT

GAME = CHECKOUT / "examples" / "broadside" / "game"


def test_there_is_a_letter_for_all_that_the_game_writes():
    written = set("0123456789")
    for name in "view/hud", "view/chart", "session", "world", "landmarks", "voyage":
        tree = ast.parse((GAME / f"{name}.py").read_text(encoding="utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                written |= set() if node.value.startswith("shaders/") else set(node.value)
    written |= set("".join(CAPTAINS))
    assert written - {" "} == set(STROKES)


def test_each_letter_has_a_shape_of_its_own_and_is_whole():
    shapes = [pygame.surfarray.array_alpha(letter(character, "white")) for character in STROKES]
    assert len({shape.tobytes() for shape in shapes}) == len(STROKES)
    assert all(shape.max() > 250 and not shape[[0, -1]].any() and not shape[:, [0, -1]].any() for shape in shapes)


def test_a_line_loses_no_ink_at_its_end():
    for character in STROKES:
        line = pygame.Surface(Quill().size(character + " "), pygame.SRCALPHA)
        line.blit(Quill().render(character, True, "white"), (0, 0))
        inks = [pygame.surfarray.array_alpha(each).sum(dtype=np.int64) for each in (line, letter(character, "white"))]
        assert inks[0] == inks[1], character
