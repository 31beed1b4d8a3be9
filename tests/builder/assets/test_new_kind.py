"""A new kind of asset is one folder, and one line in the registry."""

import json
import os
import shutil
import signal
import sys

import pytest

from tests.harness.project import CHECKOUT, py13k, python
from tests.harness.watcher import Watcher

MOTTO = """
from py13k_builder.assets.kind import AssetKind, Loaded, Packed
from py13k_builder.scan.slots import AssetCall


class Mottoes(AssetKind[str]):
    name, heading, language = "motto", "Mottoes", "text"
    calls = (AssetCall("motto", "motto", ("family.motto",)),)

    def load(self, request, files, config, fit=None):
        return Loaded(" ".join(request.read(files).decode().upper().split()))

    def pack(self, assets, sources, project, options):
        return Packed(sources, {slot: assets[slot.request.file] for slot in self.slots(sources)})


KIND = Mottoes()
"""


@pytest.fixture
def game(project, tmp_path, monkeypatch):
    builder = shutil.copytree(CHECKOUT / "builder/py13k_builder", tmp_path / "site/py13k_builder")
    (builder / "assets/motto").mkdir()
    (builder / "assets/motto/__init__.py").write_text(MOTTO)
    registry = builder / "assets/registry.py"
    registry.write_text(registry.read_text().replace('    "files",\n', '    "motto",\n    "files",\n'))
    monkeypatch.setenv("PYTHONPATH", str(builder.parent))
    main = "from py13k import motto\nprint(motto('ours.motto'), flush=True)"
    return project({"ours.motto": "ever   onward"}, main=main)


def test_build_packs_it_and_charges_it(game):
    built = json.loads(py13k("build", game.root, "--json").stdout)
    (part,) = [part for part in built["parts"] if part["kind"] == "motto"]
    assert (part["name"], part["source_bytes"], part["packed_bytes"] > 5) == ("ours.motto", 13, True)
    assert python(game.zip).stdout == python("main.py", cwd=game.root).stdout == "EVER ONWARD\n"


def test_the_report_shows_it(game, tmp_path):
    assert py13k("report", game.root, "-o", tmp_path / "page.html").returncode == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("</i>Mottoes", 'data-file="ours.motto"', "ever   onward", ".motto {"))


@pytest.mark.skipif(sys.platform != "linux", reason="process groups")
def test_watch_follows_it(game):
    watcher = Watcher(game)
    try:
        watcher.says("EVER ONWARD")
        watcher.save({"ours.motto": "never back"})
        watcher.says("ours.motto changed.*NEVER BACK")
    finally:
        os.killpg(watcher.process.pid, signal.SIGKILL)
        watcher.process.wait()
