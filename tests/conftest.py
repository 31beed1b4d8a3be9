import gc
import inspect
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from py13k_builder.project import stages
from py13k_builder.project.identity import CI_VARIABLES
from py13k_compressor.pack import deflate, extractor
from tests.harness.interpreter import lean_python
from tests.harness.preload import ForkServers
from tests.harness.project import CHECKOUT, Project, cli, shrink_once

os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", NO_COLOR="1")
if sys.platform == "linux":
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
# Forward-compatible OpenGL 3.3 core, without the extension that relaxes its rules for framebuffers.
os.environ.update(MESA_GL_VERSION_OVERRIDE="3.3FC", MESA_EXTENSION_OVERRIDE="-GL_ARB_ES2_compatibility")
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # or SDL would show a plain window through OpenGL 1
# The tests fill the cores already, and idle threads spin.
os.environ.update(OPENBLAS_NUM_THREADS="1", LP_NUM_THREADS="0")

IS_CI = bool(os.environ.get("CI"))

# A shell's background jobs ignore Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that neither process ends alone."""
    items.sort(key=lambda item: item.path.parent != CHECKOUT / "tests")
    gc.freeze()  # or every full search for garbage would go through all that has been imported and collected


@pytest.fixture(scope="session", autouse=True)
def shared_builds(tmp_path_factory):
    """Many tests build the same code, so they share one cache of stages, and each process one of extractors."""
    folder = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(stages.PLACE_VARIABLE, str(folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder))
        patch.setattr(deflate, "zopfli_stream", lru_cache(512)(deflate.zopfli_stream))
        patch.setattr(extractor, "shrink_module", shrink_once)
        yield


@pytest.fixture(autouse=True)
def own_cache_if_patching(request, monkeypatch):
    """What a patched stage gives must not reach other tests."""
    if "monkeypatch" in inspect.signature(request.function).parameters:
        monkeypatch.delenv(stages.PLACE_VARIABLE)


@pytest.fixture(scope="session", autouse=True)
def quick_processes(tmp_path_factory):
    """Each test has a home of its own, but there is no need for each to compile the same shaders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MESA_SHADER_CACHE_DIR", str(tmp_path_factory.getbasetemp().parent / "mesa"))
        if sys.platform != "win32":
            patch.setattr(sys, "executable", lean_python(tmp_path_factory.mktemp("python")))
        yield


@pytest.fixture(scope="session")
def fork_servers():
    with closing(ForkServers(subprocess._fork_exec)) as servers:
        yield servers


@pytest.fixture(autouse=True)
def preloaded(request, monkeypatch):
    if sys.platform == "linux" and not any(map(request.node.get_closest_marker, ("soak", "fresh_processes"))):
        monkeypatch.setattr(subprocess, "_fork_exec", request.getfixturevalue("fork_servers").fork_exec)


def unavailable(reason):
    """A developer may lack a package, but CI must run everything."""
    (pytest.fail if IS_CI else pytest.skip)(f"{reason}; `make system-packages` says what to install")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where packed games put their files, in place of the real one."""
    # pytest numbers a folder by listing those beside it, which takes long among thousands.
    (homes := tmp_path_factory.getbasetemp() / "homes").mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=homes))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder))
    for name in CI_VARIABLES:  # or a project with no id could not be built
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def project(tmp_path):
    """`project(main="...", hud="...", files={"a/b.obj": "..."})` writes a project, and gives it."""

    def make(files=None, **modules):
        made = Project(tmp_path / "project")
        made.write({f"{name}.py": text for name, text in modules.items()} | (files or {}))
        return made

    return make


@pytest.fixture
def aether(tmp_path):
    """A copy of Aether to change."""
    assert cli("init", tmp_path / "aether", "--template", "aether").exit_code == 0
    return Project(tmp_path / "aether")


@pytest.fixture(scope="session")
def aether_build(tmp_path_factory):
    """Aether, built afresh from the checkout."""
    result = cli("build", CHECKOUT, "--json", "-o", tmp_path_factory.mktemp("dist") / "aether.zip")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(scope="session")
def aether_zip(aether_build):
    return Path(aether_build["artifact"])


@pytest.fixture(scope="session")
def gl():
    import pygame

    from py13k.window import open_window

    try:
        return open_window("tests", (640, 360))
    except pygame.error as error:
        return unavailable(f"no OpenGL 3.3 ({error})")


@pytest.fixture(autouse=True)
def no_gl_error(request):
    context = request.getfixturevalue("gl") if "gl" in request.fixturenames else None
    yield
    assert not context or context.error == "GL_NO_ERROR"


@pytest.fixture
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return found or unavailable("no Chromium")


@pytest.fixture
def x11(gl):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        unavailable("no Xvfb or xdotool")
