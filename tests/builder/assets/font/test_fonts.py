"""A font keeps the characters that the game could show, and draws them as it did."""

import io
import json

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.sfnt import WOFFFlavorData
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

from py13k_builder.assets.font.check import opened, smallest_font
from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from py13k_compressor.font import hinter
from py13k_compressor.font.subset import characters_in
from tests.harness.project import CHECKOUT, cli, py13k, python
from tests.harness.sounds import midi, notes

ASCII = set(map(chr, range(32, 127)))
RARE = "éÉñÑжЖ€日"
LIGATURE = "\ufb01"


def drawn_font():
    """It has no hints, and its letters' heights differ a little, so FreeType's hinting depends on which are there."""
    names = {ord(each): f"u{ord(each):04x}" for each in sorted(ASCII.union(RARE, LIGATURE))}
    glyphs = {}
    for code, name in [(0, ".notdef"), *names.items()]:
        pen, top = TTGlyphPen(None), (500 if chr(code).islower() else 700) + code * 7 % 31
        for left, bottom, right, upper in (60, 0, 140 + code % 23, top), (200, top - 90, 300 + code % 190, top):
            pen.moveTo((left, bottom))
            for point in (left, upper), (right, upper), (right, bottom):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (560, 60)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Gallows", "styleName": "Regular", "designer": "a secret hand"})
    builder.setupOS2()
    builder.setupPost()
    builder.addOpenTypeFeatures(
        "feature kern { pos u0041 u0056 -200; } kern; feature liga { sub u0041 u0041 by ufb01; } liga;"
    )
    builder.save(file := io.BytesIO())
    return file.getvalue()


FONT = drawn_font()
START = """
import pygame, hashlib
pygame.init()
font = pygame.font.Font("f.ttf", 13)
def show(text):
    print(hashlib.md5(pygame.image.tobytes(font.render(text, True, "white"), "RGBA")).digest())
"""


def shipped(game):
    return pipeline.prepare(open_project(game.root), Options(fast=True)).recoding.files["f.ttf"]


def test_a_subset_draws_as_the_whole_font_did(project):
    game = project({"f.ttf": FONT}, main=START + "for score in -7, 1.5e20: show(f'AVAA é {score}'.upper())")
    assert game.output("--fast")
    assert set("AVÉ0123456789-+.E") <= characters_in(shipped(game)) and not set("Wwñ€{") & characters_in(shipped(game))
    assert "secret".encode("utf-16-be") not in shipped(game)


def with_notice(licence):
    font = TTFont(io.BytesIO(FONT))
    for platform in (3, 1, 0x409), (1, 0, 0):
        font["name"].setName("© Gallows Type", 0, *platform)
        font["name"].setName(licence, 13, *platform)
    font.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("licence", "settings", "stays"),
    [("SIL Open Font License", "", True), ("CC0 1.0", "", False), ("MIT", "fonts.'*'.notice = false", False)],
)
def test_a_subset_keeps_the_notice_that_its_licence_wants(project, licence, settings, stays):
    files = {"f.ttf": with_notice(licence), "pyproject.toml": f"[tool.py13k]\nid = 'a'\n{settings}"}
    font = TTFont(io.BytesIO(shipped(project(files, main=START + "show('A')"))))
    texts = [str(each) for each in font["name"].names] if "name" in font else []
    assert sorted(texts) == ([licence, "© Gallows Type"] if stays else [])


@pytest.mark.parametrize("is_also_named", [False, True])
def test_a_woff_keeps_a_licence_that_only_its_metadata_has(is_also_named):
    font = TTFont(io.BytesIO(with_notice("MIT") if is_also_named else FONT))
    font.flavor, font.flavorData = "woff", WOFFFlavorData()
    font.flavorData.metaData = b'<metadata version="1.0"><license><text>MIT</text></license></metadata>'
    font.save(file := io.BytesIO())
    woff = file.getvalue()
    assert (smallest_font(woff, "A", keeps_names=False) != woff) == is_also_named
    assert smallest_font(woff, "A", keeps_names=False, keeps_notice=False) != woff


@pytest.mark.parametrize("name", ["game.ini", "data/settings.json", "player_name.txt"])
def test_a_file_for_players_to_edit_could_come_to_hold_any_character(project, name):
    game = project({"f.ttf": FONT, name: "1"}, main=START + f"show(open({name!r}).read())")
    assert characters_in(shipped(game)) == characters_in(FONT)


def test_a_subset_that_would_draw_differently_is_not_used(monkeypatch):
    assert len(characters_in(smallest_font(FONT, "AVw", keeps_names=False))) < 60
    monkeypatch.setattr(hinter, "LATIN", "")
    assert characters_in(smallest_font(FONT, "AVw", keeps_names=False)) == characters_in(FONT)


def with_extras():
    """It has an icon in a private-use place, letters that Han is measured by, and a second form of 日."""
    font = TTFont(io.BytesIO(FONT))
    for table in font["cmap"].tables:
        table.cmap |= {0xE000: "u0051", ord("田"): "u0058", ord("他"): "u0059"}
    variants = CmapSubtable.newSubtable(14)
    variants.platformID, variants.platEncID, variants.language, variants.cmap = 0, 5, 0, {}
    variants.uvsDict = {0xFE00: [(ord("日"), "u0077")]}
    font["cmap"].tables.append(variants)
    font.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("text", ["HP \ue000", "日\ufe00", "1\u20082"], ids=["icon", "variant", "punctuation space"])
@pytest.mark.parametrize("is_whole", [False, True])
def test_icons_variants_and_rare_spaces_draw_as_they_did(text, is_whole):
    whole = with_extras()
    smaller = smallest_font(whole, None if is_whole else text, keeps_names=False)
    assert len(smaller) < len(whole) and (is_whole or "ж" not in characters_in(smaller))
    for size in 9, 14, 22:
        before, after = (opened(font, size).render(text, True, "white") for font in (whole, smaller))
        assert pygame.image.tobytes(before, "RGBA") == pygame.image.tobytes(after, "RGBA")


@pytest.mark.parametrize(
    "code",
    [
        "class Wizard:\n    def draw(self): show(f'{self.__class__.__name__}:')\nWizard().draw()",
        "best = None; show(f'W: {best}')",
        "def draw(best=None): show(f'W: {best}')\ndraw(); draw(1)",
        "class Box(pygame.Rect):\n    def draw(self): show(f'W: {self.x}')\nBox(1, 2, 3, 4).draw()",
        "v = -pygame.Vector2(1, 2); show(f'W: {v.x}')",
        "show(f'W: {dict().get(1)}')",
        "log = ['a']; say = log.append; say('W:'); show(log[1])",
        "import dataclasses\n@dataclasses.dataclass\nclass Game: log: list\n"
        "log = ['a']; Game(log).log.append('W:'); show(log[1])",
    ],
)
def test_a_part_that_cannot_be_followed_loses_no_character(project, code):
    assert {"W", ":"} <= characters_in(shipped(project({"f.ttf": FONT}, main=START + code)))


def test_a_subset_does_not_wake_kerning_that_the_font_overrides():
    font = TTFont(io.BytesIO(FONT))
    font["kern"], pairs = newTable("kern"), KernTable_format_0()
    font["kern"].version, font["kern"].kernTables = 0, [pairs]
    pairs.coverage, pairs.kernTable = 1, {("u0057", "u0078"): -300}
    font.save(file := io.BytesIO())
    subset = smallest_font(file.getvalue(), "Wx", keeps_names=False)
    assert len(characters_in(subset)) < 60
    assert opened(subset, 40).size("Wx") == opened(file.getvalue(), 40).size("Wx")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_a_file_in_another_encoding_could_hold_any_character(project, encoding):
    game = project({"f.ttf": FONT, "a.txt": "Жж".encode(encoding)}, main=START + "show(open('a.txt').read())")
    assert characters_in(shipped(game)) == characters_in(FONT)


@pytest.mark.parametrize(
    ("code", "files", "rare"),
    [
        (
            "import argparse, platform\nif argparse.ArgumentParser().parse_args().big: show(str(['100%complete']))",
            {},
            "",
        ),
        (
            "import pathlib; show(str([1]))\n"
            "art = {p.stem: pygame.image.load(p) for p in pathlib.Path(__file__).glob('*')}"
            "\npygame.Surface((1, 1)).blit(art['a'], (0, 0))",
            {},
            "",
        ),
        ("show(str([pygame.get_init()]))", {}, ""),
        ("show(' '.join(word.title() for word in ['été']))", {}, "éÉ"),
        ("import json; show(json.load(open('a.json'))[0])", {"a.json": '["\\u20ac"]'}, "€"),
        ("show(open('a.txt', encoding='utf-8').read())", {"a.txt": "日"}, "日"),
        (
            "import xml.etree.ElementTree as ET; show(ET.parse('a.xml').getroot().text)",
            {"a.xml": "<a>&#8364;</a>"},
            "€",
        ),
        ("import os; show(os.listdir('levels')[0]); open('levels/日')", {"levels/日": ""}, "日"),
        ("show(str([1]))\nfor event in pygame.event.get(): print(event.unicode == 'q')", {}, ""),
        ("import os; show(str([1])); pygame.image.load(os.path.join(os.path.dirname(__file__), 'a.png'))", {}, ""),
        ("show(str([1]))\ntry: pygame.mixer.init()\nexcept pygame.error as error: print('No sound:', error)", {}, ""),
    ],
)
def test_text_that_cannot_be_followed_is_ascii_and_what_the_game_holds(project, code, files, rare):
    assert characters_in(shipped(project({"f.ttf": FONT} | files, main=START + code))) == ASCII.union(rare, LIGATURE)


@pytest.mark.parametrize(
    "code",
    [
        "name = ''\nfor event in pygame.event.get(): name += event.unicode\nshow(name)",
        "for event in pygame.event.get(pygame.TEXTINPUT): show(event.text)",
        "for event in pygame.event.get(): show(str(event))",
        "keys = []\nsame = keys\nfor event in pygame.event.get(): same.append(event.unicode)\nshow(keys[0])",
        "class Box: pass\nbox = Box()\nbox.text = input()\nshow(box.text)",
        "print(input(), file=open('names.txt', 'a'))\nshow(open('names.txt').read())",
        "import os; open(f'saves/{input()}', 'w'); show(os.listdir('saves')[0])",
        "show(pygame.key.name(233))",
        "for code in range(300): show(chr(code))",
        "for code in range(300): show('%c' % code)",
        "import sys; show(sys.argv[1])",
        "import os; show(os.getlogin())",
        "import os; show(os.path.dirname(__file__))",
        "import os; font.render(os.getcwd(), True, 0)",
        "import socket; show(socket.gethostname())",
        "import locale, time; locale.setlocale(locale.LC_ALL, ''); show(time.strftime('%B'))",
        "import os; show(open(os.path.expanduser('~/name.txt')).read())",
        "import os; show(open('name.txt').read() if os.path.exists('name.txt') else 'you')",
        "show(b'\\xa4'.decode('cp437'))",
        "try: open('a')\nexcept OSError as error: show(str(error))",
        "draw = font.render\ndraw(input(), True, 0)",
        "print(font.size(input()))",
        "import pygame.freetype; pygame.freetype.Font('f.ttf', 9).render_to(None, (0, 0), input())",
    ],
)
def test_a_game_that_could_show_outside_text_keeps_every_glyph(project, code):
    assert characters_in(shipped(project({"f.ttf": FONT}, main=START + code))) == characters_in(FONT)


@pytest.mark.parametrize("content", [FONT[:900], b"", b"ttcf" + FONT[4:]], ids=["cut short", "empty", "a collection"])
def test_a_font_that_cannot_be_read_is_carried_as_it_is(project, content):
    assert shipped(project({"f.ttf": content}, main=START + "show('A')")) == content


def test_a_font_whose_bytes_are_read_stays_as_it_is(project):
    assert shipped(project({"f.ttf": FONT}, main=START + "show('A')\nprint(open('f.ttf', 'rb').read())")) == FONT


def test_a_setting_narrows_a_font_from_source_too(project):
    main = START + "import os\nshow(os.environ.get('NAME', 'AñV'))\nshow('W')"
    game = project({"f.ttf": FONT, "pyproject.toml": "[tool.py13k]\nid = 'a'"}, main=main)
    over = game.build("--budget", "1k").stderr
    assert "main.py:7: this may bring in text of any kind" in over and 'set `characters = " -~"` for f.ttf' in over

    game.write({"pyproject.toml": "[tool.py13k]\nid = 'a'\nfonts = { 'f.ttf' = { characters = 'A-V' } }"})
    assert "the game shows `Wñ`, which its `characters` leave out" in game.build("--fast").stderr
    assert python(game.zip).stdout == py13k("run", game.root).stdout != python("main.py", cwd=game.root).stdout


def test_the_report_draws_the_glyphs_that_ship(project, tmp_path):
    font = (CHECKOUT / "examples/platformer/assets/burrow.ttf").read_bytes()
    game = project({"f.ttf": font}, main=START + "show('WAX')")
    assert cli("report", game.root, "-o", tmp_path / "page.html").exit_code == 0
    page = (tmp_path / "page.html").read_text("utf-8")
    (shown,) = json.loads(page.partition('id="data">')[2].partition("</script>")[0])["font"]
    assert (shown["total"], shown["kept"] - shown["measured"]) == (95, len(set("WAX None")))
    assert shown["sheet"].startswith("data:image/png")


def test_a_songs_notes_add_no_glyphs(project):
    tune = midi(notes((0, 60, 0.25), (0.25, 62, 0.25), (60, 64, 0.25)))  # a long rest is a letter beyond ASCII
    main = START + "from py13k import song\nsong('a.mid').play()\nshow(open('a.txt').read())"
    game = project({"f.ttf": FONT, "a.mid": tune, "a.txt": "a"}, main=main)
    batches = pipeline.prepare(open_project(game.root), Options(fast=True)).recoding.assets
    (font,) = [batch.in_use["f.ttf"] for batch in batches if "f.ttf" in batch.in_use]
    assert max(font.shown) == "~"
