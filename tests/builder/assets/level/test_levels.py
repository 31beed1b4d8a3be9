"""Levels that only a parser reads are minified, and text of any length and script shares the code's packer."""

import base64
import json
import random
import struct
import zipfile
import zlib

import pytest

from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from tests.harness.images import sprite_sheet

LEVEL = json.dumps({"name": "Caf\xe9 one", "rows": [[1, 2.50], []]}, indent=2, ensure_ascii=False).encode()
MAP = b'<?xml version="1.0"?>\n<map>\n <layer>\n  <data>\n1,2\n</data>\n </layer>\n <!-- soon -->\n</map>\n'
CELLS = base64.b64encode(zlib.compress(struct.pack("<4I", 1, 0, 2**31 + 2, 3))).decode()
TILED = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
 <properties>
  <property name="story">One
 two</property>
 </properties>
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="ground" width="2" height="2">
  <data encoding="base64" compression="zlib">
   {CELLS}
  </data>
 </layer>
</map>
"""
TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="12" columns="4">
 <image source="tiles.png" width="64" height="48"/>
</tileset>
"""


def shipped(game):
    return pipeline.prepare(open_project(game.root), Options(fast=True)).recoding.files


@pytest.mark.parametrize(
    "code",
    [
        "with open('1.json', encoding='utf-8') as file: print(json.load(file))",
        "print(json.loads(pathlib.Path('1.json').read_bytes().decode()))",
        "def text(name):\n    with open(name) as file:\n        return file.read()\nprint(json.loads(text('1.json')))",
        "file = open('1.json')\nlevel = json.load(file)\nfile.close()\njson.dump(level, open('1.json', 'w'))",
    ],
)
def test_json_that_only_a_parser_reads_is_minified(project, code):
    game = project(
        {"1.json": LEVEL, "pyproject.toml": "[tool.py13k]\ninclude = ['1.json']"}, main="import json, pathlib\n" + code
    )
    assert shipped(game) == {"1.json": '{"name":"Caf\xe9 one","rows":[[1,2.5],[]]}'.encode()}


@pytest.mark.parametrize(
    "code",
    [
        "text = open('1.json').read()\nprint(json.loads(text), len(text))",
        "print(json.load(open('1.json')), open(input()).read())",
        "print([json.loads(line) for line in open('1.json')])",
        "print(json.loads(open('1.json').read().replace(': ', ':1')))",
        "print(json.load(open('1.json'), cls=json.JSONDecoder))",
        "texts = [open('1.json').read()]\nprint(json.loads(texts[0]), texts)",
        "class Level:\n    def __init__(self): self.text = open('1.json').read()\n"
        "print(json.loads(Level().text), vars(Level()))",
    ],
)
def test_json_whose_text_could_be_seen_stays_byte_for_byte(project, code):
    assert shipped(project({"1.json": LEVEL}, main="import json\n" + code))["1.json"] == LEVEL


@pytest.mark.parametrize(
    ("code", "size"),
    [
        ("print([each.tag for each in ET.parse('1.tmx').iter()])", 44),
        ("print([each.text for each in ET.parse('1.tmx').iter()])", 49),
        ("print(ET.tostring(ET.fromstring(open('1.tmx').read())))", 54),
        ("ET.parse('1.tmx').write(sys.stdout, 'unicode')", 54),
        ("print(minidom.parse('1.tmx').documentElement.childNodes.length)", len(MAP) - 1),
    ],
)
def test_xml_keeps_the_white_space_that_the_game_could_see(project, code, size):
    game = project({"1.tmx": MAP}, main="import sys, xml.etree.ElementTree as ET\nfrom xml.dom import minidom\n" + code)
    assert game.output("--fast")
    assert len(shipped(game)["1.tmx"]) == size


def test_a_map_that_pytmx_reads_shrinks_with_its_tileset_and_picture(project):
    files = {"maps/1.tmx": TILED, "maps/tiles.tsx": TILESET, "maps/tiles.png": sprite_sheet(1)}
    main = """
        import pygame, pytmx, zlib
        pygame.display.set_mode((8, 8))
        level = pytmx.load_pygame("maps/1.tmx")
        print(level.properties, [(x, y, zlib.crc32(tile.get_buffer().raw)) for x, y, tile in level.layers[0].tiles()])
    """
    game = project(files, main=main)
    assert game.output("--fast")
    assert game.built("--fast")["contents"] == {
        "maps/1.tmx": "level",
        "maps/tiles.tsx": "level",
        "maps/tiles.png": "image",
    }
    assert b'<data encoding="csv">1,0,2147483650,3</data>' in shipped(game)["maps/1.tmx"]


def prose(length, letters):
    rng = random.Random(1)
    words = ["".join(rng.choices(letters, k=rng.randint(2, 7))) for _ in range(300)]
    return " ".join(rng.choices(words, [1 / rank for rank in range(1, 301)], k=length))[:length]


READ = "import zlib\nprint(zlib.crc32(open('story.txt', 'rb').read()))"


@pytest.mark.parametrize(
    "content",
    [
        prose(900, "абвгдежзиклмн").encode(),
        '\ufeffcaf\xe9 \U0001f600 \\é\r\n"""\u2028'.encode(),
        (prose(500, "abcdefgh") + "caf\xe9\\\xe9").encode("cp1252"),
    ],
    ids=["Cyrillic", "a few", "a code page"],
)
@pytest.mark.parametrize("packer", ["deflate", "mix"])
def test_text_that_is_not_ascii_goes_in_with_the_code(project, content, packer):
    game = project({"story.txt": content}, main=READ)
    assert game.output("--packer", packer) == f"{zlib.crc32(content)}\n"
    assert zipfile.ZipFile(game.zip).namelist() == ["__main__.py"]


@pytest.mark.soak
def test_a_little_more_text_never_costs_much_more(project):
    sizes = []
    for length in 16_300, 16_500:
        sizes.append(project({"story.txt": prose(16_500, "abcdefghijklm")[:length]}, main=READ).built()["bytes"])
    assert 0 < sizes[1] - sizes[0] < 90
