import signal
import sys

import pytest

from tests.harness.project import TRIANGLE, cli
from tests.harness.watcher import PATIENCE, Watcher

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")

# It tells its process, its frame's colours and `rules.WORD` in every frame, and ends or fails when a file says so.
LOOP = """
    clock = pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT) and not os.path.exists("../close"):
        if os.path.exists("../crash"):
            os.remove("../crash")
            raise RuntimeError("planted")
        colours = draw()
        pygame.display.flip()
        with open("../seen", "a") as file:
            print(os.getpid(), rules.WORD, *colours, file=file)
        clock.tick(30)
"""
PLAIN = """
    import os, pygame, rules
    from py13k import mesh
    pygame.display.set_mode((8, 8))
    def later():
        import ending
        return mesh("ship.obj")
    def draw():
        return [open("level.txt").read().strip(), len(mesh("ship.obj")[0].triangles)]
"""
DRAWING = """
    import os, numpy as np, pygame, rules
    from py13k import program, shader
    from py13k.particles import Particles
    from py13k.window import open_window

    context = open_window("test", (32, 8))
    shader("plain.glsl")
    nebula = context.texture((4, 4), 4)
    nebula.use(3)
    context.framebuffer(nebula).use()
    program("quad.vert", "nebula.frag").quad(level=0.4)
    context.screen.use()
    context.enable(context.BLEND)
    sky = program("quad.vert", "sky.frag")
    sky.set(nebula=3)
    sparks = Particles(program("spark.vert", "tint.frag"), 1)
    sparks.spawn((0, 0, 0), (0, 0, 0), (0.2, 0.2, 0.2), 0.8, 1)
    ships = program("ship.vert", "tint.frag")
    corners, tints = (context.buffer(np.array(each, "f4")) for each in ([-1, -1, 3, -1, -1, 3], [0.4, 0.4, 0.4]))
    array = ships.vertices(corners, "2f", "corner", instances=(tints, "3f/i", "colour"))
    context.buffer(np.array([0.2, 0, 0, 0], "f4")).bind_to_uniform_block(2)
    for each in sparks.program, ships:
        each.set(gains=[0.5, 0.5], unused=0.6)
        each.compiled["Shared"].binding = 2
        each.compiled["direct"] = 1.0
    def draw():
        for at, part in enumerate([sky.quad, sparks.draw, array.render]):
            context.viewport = at * 8, 0, 8, 8
            part()
        return [bytes(context.screen.read((at * 8 + 4, 4, 1, 1))).hex() for at in range(3)]
"""
HEAD = "#version 330 core\n"
COVER = "gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);"
TINT = """uniform float gains[2], unused, direct; uniform Shared { float glow; }; in vec3 tint; out vec4 pixel;
#include "lib/mix.glsl"
void main() { pixel = vec4(mixed(tint.r * (gains[0] + gains[1]) * direct, glow), 1); }"""
SHADERS = {
    "quad.vert": HEAD + f"void main() {{ {COVER} }}",
    "nebula.frag": HEAD + "uniform float level; out vec4 pixel; void main() { pixel = vec4(level, 0, 0, .5); }",
    "sky.frag": HEAD
    + "uniform sampler2D nebula; out vec4 pixel; void main() { pixel = vec4(texture(nebula, vec2(.5)).rgb, 1); }",
    "spark.vert": HEAD + f"in vec3 colour; in float opacity; out vec3 tint; void main() {{ tint = colour; {COVER} }}",
    "ship.vert": HEAD
    + "in vec2 corner; in vec3 colour; out vec3 tint; void main() { tint = colour; gl_Position = vec4(corner, 0, 1); }",
    "tint.frag": HEAD + TINT,
    "lib/mix.glsl": "vec3 mixed(float a, float b) {\nreturn vec3(a, b, 0);\n}",
    "plain.glsl": "// nothing",
}


@pytest.fixture
def watch(project):
    watchers = []

    def start(main=PLAIN, files=None, flags=()):
        usual = {"rules.py": "WORD = 'one'", "ending.py": "", "ship.obj": TRIANGLE, "level.txt": "cave"}
        watchers.append(Watcher(project(usual | (files or {}), main=main + LOOP), *flags))
        return watchers[-1]

    yield start
    for watcher in watchers:
        watcher.process.terminate()
        watcher.process.wait()


def test_shaders_swap_in_place_and_keep_what_the_game_gave_them(watch, gl):
    watcher = watch(DRAWING, SHADERS)
    first = watcher.shows("660000 333300 663300")
    watcher.says("Playing")

    watcher.save({"lib/mix.glsl": "vec3 mixed(float a, float b) {\nreturn vec3(b, a, unused);\n}"})
    assert watcher.shows("660000 333399 336699") == first
    watcher.save({"spark.vert": SHADERS["spark.vert"].replace("= colour", "= colour * 5. * opacity")})
    assert watcher.shows("660000 33cc99 336699") == first
    watcher.save({"nebula.frag": SHADERS["nebula.frag"].replace("level, 0, 0", "0, level, 0")})
    assert watcher.shows("006600 33cc99 336699") == first

    watcher.save({"lib/mix.glsl": "vec3 mixed(float a, float b) {\nreturn nonsense;\n}"})
    watcher.says(r"lib/mix.glsl:2: .*running game is kept")
    watcher.save({"lib/mix.glsl": '#include "new.glsl"'})
    watcher.says(r"cannot include new.glsl.*running game is kept")
    assert watcher.shows("006600 33cc99 336699") == first
    watcher.save({"lib/new.glsl": SHADERS["lib/mix.glsl"]})
    assert watcher.shows("006600 cc3300 663300") == first
    watcher.save({"nebula.frag": SHADERS["nebula.frag"].replace("float level", "vec3 level").replace(", 0, 0", "")})
    watcher.says(r"nebula.frag: the value that the game gives `level` does not fit")
    assert watcher.shows("006600 cc3300 663300") == first
    assert "restarting" not in watcher.log.read_text()

    watcher.save({"nebula.frag": SHADERS["nebula.frag"], "plain.glsl": "// read by shader(), and so only at the start"})
    watcher.says("restarting.*Playing")
    watcher.until(lambda: watcher.shows("660000 cc3300 663300") != first, "restarted")


@pytest.mark.parametrize(
    "change",
    [
        ("nebula.use(3)", "nebula.use(3); context.enable(context.BLEND)"),
        pytest.param(("context.screen.use()", "context.screen.use(); nebula.build_mipmaps()"), marks=pytest.mark.soak),
    ],
)
def test_what_cannot_be_rebaked_truly_is_restarted(watch, gl, change):
    watcher = watch(DRAWING.replace(*change), SHADERS)
    watcher.says("Playing")
    first = watcher.shows("0000 ")
    watcher.save({"nebula.frag": SHADERS["nebula.frag"].replace("level, 0, 0, .5", "0, level, 0, 1")})
    assert watcher.shows("006600") != first


def test_broken_edits_keep_the_running_game_until_the_next_good_save(watch):
    watcher = watch()
    first = watcher.shows("one cave")
    watcher.says("Playing")
    for file, broken, message, mended in [
        ("ending.py", "def (:", "ending.py:1: ", ""),
        ("pyproject.toml", "[tool.py13k]\nbudget = 'lots'", "pyproject.toml:2: ", ""),
        ("ship.obj", TRIANGLE + "f 1 2 9", "ship.obj:5: ", TRIANGLE),
    ]:
        watcher.save({file: broken})
        watcher.says(f"{message}.*running game is kept")
        assert watcher.shows("one cave") == first
        # Another fault comes before this one is mended, so that no good version ever gets to start.
        watcher.save({"rules.py": "WORD = 1 / 0", file: mended})
        watcher.says("ZeroDivisionError.*running game is kept")
    assert watcher.shows("one cave") == first
    watcher.save({"rules.py": "WORD = 'two'"})
    assert watcher.shows("two cave") != first


@on_linux
def test_saves_restart_a_crash_is_survived_and_closing_ends_it_all(watch):
    saves = "\n    open('best.txt').read(); open('best.txt', 'w').write('9')"
    saves += "\n    pygame.image.save(pygame.Surface((1, 1)), 'shot.png'); pygame.image.load('shot.png')\n"
    watcher = watch(
        PLAIN + saves, {"best.txt": "0", "pyproject.toml": "[tool.py13k]\nid = 'a'\nexclude = ['best.txt', 'shot.png']"}
    )
    watcher.shows("one cave")
    watcher.save({"notes.md": "to do", "unused.py": "pass"})  # well before the crash, which any module might mend
    size = watcher.says(r"Size: ([\d,]+) bytes")[1]
    assert not watcher.game.zip.parent.exists()
    assert int(size.replace(",", "")) == watcher.game.built()["bytes"]

    (watcher.folder / "crash").touch()
    watcher.says("RuntimeError: planted.*Waiting for a save")
    assert "restarting" not in watcher.log.read_text()
    watcher.save({"rules.py": "WORD = 'two'"})
    watcher.shows("two cave")
    watcher.save({"level.txt": "moon"})
    watcher.says("level.txt changed: restarting.*Playing")
    watcher.says(r"Size: ")  # by when the spare has had time to load the old model
    watcher.save({"ship.obj": TRIANGLE + "v 0 0 1\nf 1 2 4"})
    watcher.shows("two moon 2")
    for word in "six", "ten":  # of one size, and within a second
        watcher.save({"rules.py": f"WORD = '{word}'"})
    watcher.shows("ten moon")
    watcher.says("rules.py changed.*Playing")

    (watcher.folder / "close").touch()
    assert watcher.process.wait(PATIENCE) == 0
    watcher.until(lambda: not watcher.family(), "ended")


@on_linux
@pytest.mark.parametrize("name", ["SIGINT", pytest.param("SIGKILL", marks=pytest.mark.soak)])
def test_no_process_outlives_the_watcher(watch, name):
    ending = signal.Signals[name]
    own = {"compressor.py": "WORD = 'own'", "rules.py": "from compressor import WORD"}
    watcher = watch(files=own)
    watcher.shows("own cave")
    watcher.until(lambda: len(watcher.family()) > 2, "had a spare")
    watcher.process.send_signal(ending)
    assert watcher.process.wait(PATIENCE) == (130 if ending == signal.SIGINT else -ending)
    watcher.until(lambda: not watcher.family(), "ended")
    assert "Traceback" not in watcher.log.read_text()


@pytest.mark.soak
def test_a_game_that_is_broken_from_the_start_waits_for_the_missing_file(watch):
    watcher = watch(files={"rules.py": "from words import WORD"})
    watcher.says("`words`.*Waiting for a save")
    watcher.save({"words.py": "WORD = 'found'"})
    watcher.shows("found cave")


def test_watch_refuses_a_zip_and_a_recording(project):
    game = project(main="pass")
    game.built()
    assert cli("run", game.zip, "--watch").exit_code == 2
    assert cli("run", game.root, "--watch", "--record", game.root / "a.replay").exit_code == 2


@pytest.mark.soak
def test_an_entry_on_the_command_line_holds_for_each_restart_and_for_the_size(watch):
    watcher = watch("this is not the entry", {"play.py": PLAIN + LOOP}, ["--entry", "play.py"])
    watcher.shows("one cave")
    watcher.save({"rules.py": "WORD = 'two'"})
    watcher.shows("two cave")
    watcher.says(r"Size: [\d,]+ bytes")


def test_what_a_game_saves_as_it_closes_survives_a_restart(watch):
    main = """
    import atexit, os, pathlib, pygame, rules
    pygame.display.set_mode((8, 8))
    save = pathlib.Path.home() / "save"
    level = int(save.read_text()) if save.exists() else 0
    atexit.register(lambda: save.write_text(str(level + 1)))
    def draw():
        return [f"level-{level}"]
"""
    watcher = watch(main)
    watcher.shows("one level-0")
    watcher.says("Playing")
    watcher.save({"rules.py": "WORD = 'two'"})
    watcher.shows("two level-1")
