import os
from types import SimpleNamespace

from rich.console import Console

from py13k_builder.cli.fit_summary import sacrifices_tables
from py13k_builder.tools.fit.search import Sacrifice
from tests.harness.project import cli


def test_a_model_with_many_settings_keeps_its_name_whole_in_a_narrow_terminal():
    cells = dict.fromkeys(("Bits", "Triangles", "Largest error", "Texture", "Colours", "Clips"), "1,896")
    before, after = SimpleNamespace(cells=lambda: cells), SimpleNamespace(cells=lambda: dict.fromkeys(cells, "1,000"))
    outcome = SimpleNamespace(sacrifices=[Sacrifice("assets/[b]hero.glb", "model", before, after)])
    with (console := Console(width=80)).capture() as capture:
        console.print(*sacrifices_tables(outcome))
    assert "assets/[b]hero.glb" in capture.get()


def test_a_numerical_command_keeps_to_one_thread(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    cli("sound", "--help")
    assert os.environ["OPENBLAS_NUM_THREADS"] == "1"
