"""A game's images shrink, and the game cannot tell."""

import io
import json
import marshal
import os
import signal
import sys
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image

from py13k_builder.assets.image.sight import Sight
from py13k_builder.assets.recoding import recodings
from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from tests.harness.images import any_png, sprite_sheet
from tests.harness.project import cli, py13k, python
from tests.harness.watcher import Watcher

SHEETS = {
    f"art/{seed}.png": sprite_sheet(seed, (64, 48), *kind)
    for seed, kind in enumerate([(6,), (3, "key"), (2, "key")] * 3)
}
LOOK = """
    import os, zlib, pygame
    for name in sorted(os.listdir("art")):
        image = pygame.image.load(f"art/{name}")
        palette = image.get_bitsize() == 8 and image.get_palette()
        print(name, image.get_bitsize(), image.get_colorkey(), palette, zlib.crc32(pygame.image.tobytes(image, "RGBA")))
"""
LOOP = """
    screen = pygame.display.set_mode((64, 48))
    while not pygame.event.get(pygame.QUIT):
        screen.blit(image, (0, 0))
        pygame.display.flip()
"""
COUNT = """
    import pygame
    image = pygame.image.load("a.png")
    colours = {tuple(image.get_at((x, y))) for x in range(64) for y in range(48)}
    print(sum(each[3] > 0 for each in colours), sum(each[3] == 0 for each in colours), tuple(image.get_at((60, 40))))
"""


def settings(*lines):
    return {"pyproject.toml": "\n".join(["[tool.py13k]", 'id = "art"', *lines])}


def hasty(game):
    """The build that `output` has made, or will."""
    with game.hurrying():
        return game.built()


def recoding(game):
    return pipeline.prepare(open_project(game.root), Options(fast=True)).recoding


def shaded(seed):
    """Many colours, which differ little."""
    rng = np.random.default_rng(seed)
    pixels = np.array(Image.open(io.BytesIO(sprite_sheet(seed))))
    pixels[..., :3] = pixels[..., :3] // 2 + rng.integers(3, size=(48, 64, 1), dtype=np.uint8) * 2
    pixels[..., 3] = np.where(pixels[..., 3], 255, 0)
    pixels[:9, :9, 3] = 0
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_many_images_go_through_the_codec_and_are_decoded_once(project, home):
    game = project(SHEETS | settings(), main=LOOK)
    printed = game.output()
    parts = {part["name"]: part for part in hasty(game)["parts"]}
    assert parts["art/0.png"]["kind"] == "data"
    assert 0 < sum(parts[name]["packed_bytes"] for name in SHEETS) < sum(map(len, SHEETS.values())) / 2
    assert parts["image decoder"]["kind"] == "startup"

    # What the cache holds is what the next start gets, unless it is damaged.
    cache, first = home / ".py13k/art/decoded", home / ".py13k/art/files/art/0.png"
    ((digest, files),) = marshal.loads(zlib.decompress(cache.read_bytes())).items()
    cache.write_bytes(zlib.compress(marshal.dumps({digest: files | {"art/0.png": files["art/3.png"]}})))
    assert python(game.zip).stdout != printed
    cache.write_bytes(cache.read_bytes()[:-9])
    assert python(game.zip).stdout == printed
    assert first.read_bytes() == files["art/0.png"]

    # The pixels are the same, so only the names tell the new version from the old.
    (game.root / "art/8.png").rename(game.root / "art/9.png")
    assert game.output() == printed.replace("8.png", "9.png")


@pytest.mark.parametrize(
    "other", [b"\0" + bytes(range(256)) * 40, np.random.default_rng(1).bytes(300) + b"\0"], ids=["lzma", "deflate"]
)
def test_other_files_share_the_entry_with_the_codec(project, other):
    game = project(
        SHEETS | {"z.bin": other} | settings("cache = false"),
        main=LOOK + "    print(zlib.crc32(open('z.bin', 'rb').read()))",
    )
    assert game.output().endswith(f"{zlib.crc32(other)}\n")
    assert "image decoder" in str(hasty(game))
    assert zipfile.ZipFile(game.zip).namelist() == ["__main__.py", "d"]


def test_verify_does_not_take_the_decoded_images_for_a_save(project):
    game = project(SHEETS | settings(), main=LOOK + LOOP)
    with game.hurrying():
        assert "image decoder" in game.build().output
        assert cli("verify", game.root, "--frames", 3).exit_code == 0


def test_a_short_allowance_leaves_plain_files(project):
    game = project(SHEETS | settings("startup = 0.05"), main=LOOK)
    built = hasty(game)
    assert built["startup_seconds"] <= 0.05
    assert "image decoder" not in [part["name"] for part in built["parts"]]
    assert game.output()


def test_a_close_call_is_built_both_ways(project):
    game = project(
        {name: SHEETS[name] for name in ("art/0.png", "art/1.png", "art/3.png", "art/4.png")} | settings(), main=LOOK
    )
    with game.hurrying():
        prepared = pipeline.prepare(open_project(game.root))
        sizes = [
            prepared.size_with(way, ()) for way in recodings(prepared.assets, prepared.plan.data, prepared.program)
        ]
        assert len(set(sizes)) == 2 and game.built()["bytes"] == min(sizes)


@pytest.mark.soak
def test_players_do_not_wait_for_what_is_a_trifle_beside_the_music(project):
    files = SHEETS | {"tune.ogg": np.random.default_rng(1).bytes(2**20)} | settings("budget = '2m'")
    game = project(files, main=LOOK + "    pygame.mixer.Sound('tune.ogg')")
    with game.hurrying():
        assert pipeline.prepare(open_project(game.root)).recoding.decoder is None
        assert pipeline.prepare(open_project(game.root).with_setting("startup", 3)).recoding.decoder


def test_noise_and_a_lone_sprite_do_without_the_codec(project):
    noise = np.random.default_rng(1).integers(256, size=(40, 40, 3), dtype=np.uint8)
    game = project({"art/1.png": SHEETS["art/0.png"], "art/2.bmp": b""} | settings(), main=LOOK)
    Image.fromarray(noise).save(game.root / "art/2.bmp")
    assert "decoder" not in str(hasty(game))
    assert game.output()


LOADS = "import pygame\npygame.display.set_mode((8, 8))\n"


@pytest.mark.parametrize(
    ("code", "sight"),
    [
        ("print(pygame.image.load('a.png').convert_alpha())", Sight.RGBA),
        (
            "def load(name):\n    image = pygame.image.load(name)\n    image = image.convert_alpha()\n"
            "    return image\nprint(load('a.png'))",
            Sight.RGBA,
        ),
        ("with open('a.png', 'rb') as file: print(pygame.image.load(file).convert_alpha())", Sight.RGBA),
        (
            "image = pygame.image.load('a.png')\n"
            "print(image.convert_alpha() if image.get_alpha() else image.convert())",
            Sight.CONVERTED,
        ),
        ("image = pygame.image.load('a.png')\nimage.convert_alpha()\nprint(image)", Sight.SURFACE),
        ("print(pygame.image.load('a.png').convert(8))", Sight.SURFACE),
        ("import io, pathlib\nprint(pygame.image.load(io.BytesIO(pathlib.Path('a.png').read_bytes())))", Sight.SURFACE),
        ("import filecmp\nprint(pygame.image.load('a.png'))", Sight.SURFACE),
        ("import pygame_menu\nprint(pygame.image.load('a.png').convert_alpha(), pygame_menu.Menu)", Sight.SURFACE),
        ("print(*map(pygame.image.load, ['a.png']))", Sight.SURFACE),
        ("import os\nprint(pygame.image.load('a.png'), os.path.exists('a.png'), open(input()).read())", Sight.SURFACE),
        ("import json\nprint(pygame.image.load('a.png'), json.load(open(input(), 'rb')))", Sight.SURFACE),
    ],
)
def test_what_is_done_with_a_surface_says_how_much_of_it_must_stay(project, code, sight):
    (batch,) = (
        b for b in recoding(project({"a.png": SHEETS["art/1.png"]}, main=LOADS + code)).assets if b.kind.name == "image"
    )
    assert batch.in_use["a.png"].sight is sight


@pytest.mark.parametrize(
    "code",
    [
        "import hashlib; print(hashlib.md5(open('a.png', 'rb').read()))",
        "import shutil; shutil.copy('a.png', 'b.png')",
        "import shutil; shutil.copytree('.', '../b')",
        "import shutil; shutil.make_archive('all', 'zip')",
        "import zipfile; zipfile.ZipFile('all.zip', 'w').write('a.png')",
        "import os; print(os.path.getsize('a.png'))",
        "import os; print([each.stat().st_size for each in os.scandir()])",
        "import pathlib; print(pathlib.Path('a.png').stat())",
        "import os; print([each.stat()[6] for each in os.scandir()])",
        "from pathlib import Path; print(*map(Path.read_bytes, Path().iterdir()))",
        "import fileinput; print(*fileinput.FileInput('a.png', mode='rb'))",
        "import PIL.Image; print(PIL.Image.open('a.png').info)",
        "import webbrowser; webbrowser.open('a.png')",
        "import filecmp; print(filecmp.cmp(input(), input()))",
        "print(open('a.png', encoding='latin-1').read())",
        "print(open(input(), errors='replace').read())",
        "print(open(input(), 'rb').read(4))",
        "file = open('a.png', 'rb'); print(pygame.image.load(file), file.tell())",
        "class Box:\n    def update(self, data): pygame.image.load(data)\nimport hashlib\n"
        "hashlib.md5().update(open('a.png', 'rb').read())\nBox().update('a.png')",
    ],
)
def test_a_file_whose_bytes_could_be_seen_stays_byte_for_byte(project, code):
    game = project({"a.png": SHEETS["art/0.png"]}, main=LOADS + "print(pygame.image.load('a.png'))\n" + code)
    assert recoding(game).files["a.png"] == SHEETS["art/0.png"]


def test_the_build_names_the_line_that_holds_images_back(project):
    game = project(SHEETS | settings(), main=LOOK + "    print(open(input(), 'rb').read())")
    assert "main.py:6: this could read the bytes of nearly any file\nSo 9 images ship" in game.build("--fast").stderr


def test_a_setting_loses_the_same_from_source_as_in_the_zip(project):
    rule = '"*.png" = { colours = 3, clear_hidden = true, regions = [[0, 0, 48, 48]] }'
    game = project({"a.png": shaded(2)} | settings("[tool.py13k.images]", rule), main=COUNT)
    whole = python("main.py", cwd=game.root).stdout
    assert game.packed().stdout == py13k("run", game.root).stdout == "3 1 (0, 0, 0, 0)\n" != whole
    assert (game.root / "a.png").read_bytes() == shaded(2)


@pytest.mark.skipif(sys.platform != "linux", reason="process groups")
def test_watch_follows_an_image_and_shows_what_it_loses(project):
    main = COUNT + "    print(end='', flush=True)" + LOOP
    watcher = Watcher(project({"a.png": shaded(2)} | settings("images = { 'a.png' = { colours = 3 } }"), main=main))
    try:
        watcher.says(r"\n3 \d+ \(")
        watcher.save({"a.png": sprite_sheet(1, colour_type=2)})
        watcher.says(r"a.png changed.*\n3 0 \(")
    finally:
        os.killpg(watcher.process.pid, signal.SIGKILL)
        watcher.process.wait()


def test_fit_merges_colours_and_verify_agrees(project):
    game = project({"a.png": shaded(2)} | settings(), main=COUNT + LOOP)
    budget = game.built()["bytes"] - 1000
    over = game.build("--budget", budget)
    assert "colours = " in over.stderr and "clear_hidden" in over.stderr and "exclude" not in over.stderr

    (given_up,) = game.built("--fit", "--budget", budget)["given_up"]
    assert given_up["after"]["colours"] < given_up["before"]["colours"] and given_up["after"]["error"] < 0.03
    assert json.loads((game.root / "py13k-fit.json").read_text())["format"] == 2
    assert game.built()["bytes"] <= budget
    assert cli("verify", game.root, "--frames", 3).exit_code == 0

    game.write({"a.png": shaded(3)})
    assert "the choice for a.png is passed over, because the image or its settings" in game.build("--fast").stderr


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('"a.png" = { colors = 4 }', "Did you mean `colours`?"),
        ('"a.png" = { colours = 1 }', "`colours` must be a whole number from 2 to 256"),
        ('"a.png" = { regions = [0, 0, 8, 8] }', "`regions` must be a list of rectangles"),
        ('"b.png" = { colours = 4 }', "pyproject.toml:4: the game loads no image `b.png`"),
    ],
)
def test_a_wrong_setting_is_explained(project, rule, message):
    game = project({"a.png": SHEETS["art/0.png"]} | settings("[tool.py13k.images]", rule), main=COUNT)
    assert message in game.build("--fast").stderr


def test_the_report_has_each_image_and_its_heat_map(project, tmp_path):
    name = "art/<b>&.png"
    game = project({name: any_png(np.random.default_rng(1), 6, 8, size=(32, 16))} | settings(), main=LOOK)
    assert cli("report", game.root, "-o", tmp_path / "page.html").exit_code == 0
    page = (tmp_path / "page.html").read_text("utf-8")
    (image,) = json.loads(page.partition('id="data">')[2].partition("</script>")[0])["image"]
    assert (image["file"], image["width"], image["form"]) == (name, 32, "WebP")
    assert image["heat"].startswith("data:image/png") and image["heat"] != image["picture"]
    assert name not in page


def test_a_setting_never_leaves_an_animation_with_one_frame(project):
    first, second = (Image.new("P", (8, 8), colour) for colour in ("red", "blue"))
    first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=[second])
    files = {"a.gif": gif.getvalue(), "pyproject.toml": "[tool.py13k.images]\n'*' = { colours = 4 }"}
    game = project(files, main="print(len(open('a.gif', 'rb').read()))")
    assert "would leave only its first frame" in game.build("--fast").stderr
    assert game.output("--fast") == f"{len(gif.getvalue())}\n"


@pytest.mark.parametrize(("look", "is_recoded"), [("vars(save)", True), ("vars()", False)])
def test_looking_into_an_object_does_not_make_a_save_a_reader_of_images(project, look, is_recoded):
    main = f"import pygame\nfrom py13k.save import Save\nsave = Save('best')\nsave.store({look}), save.load()\n"
    game = project({"a.png": sprite_sheet(1)} | settings(), main=main + "pygame.image.load('a.png')")
    assert ("nearly any file" not in game.build("--fast").stderr) == is_recoded
