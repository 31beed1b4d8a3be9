import html
import json
import re
import sys

import pytest

from py13k_builder.assets.kind import Span
from py13k_builder.assets.shader.outline import glsl_spans
from py13k_builder.project.project import open_project
from py13k_builder.tools.report.findings import gather
from scripts.browser import browse
from tests.harness.meshes import model_of, obj_text
from tests.harness.models import ball
from tests.harness.project import Project, cli

NOISE = "qZ7x!kP0@vW3#mB9$tL5%hD1^rG8&nS4*yF6(cJ2)uE_aX+oM~"
HOSTILE = "</script><script>document.title='owned'</script><img src=x onerror=document.title='owned'><!--"
ODD_NAME = "a&amp;b 'x'" + "<i>" * (sys.platform != "win32")
MAIN = f'''
"""A docstring, which costs nothing."""
import pygame
from py13k import mesh, program, shader
import hud

SPEED = 3
UNREAD = 4
# {HOSTILE}


def never_called():
    return "{NOISE[::-1]}"


def dear():
    return (
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        "{NOISE}",
    )


class Ship:
    def __init__(self):
        self.position = self.afterburner = self.mentioned = SPEED

    def idle(self):
        return mesh("spare.obj")


ship = Ship()
assert ship
if __debug__:
    print("debugging")
paint = program("a.vert", "a.frag")
print(dear(), hud.line(), "mentioned", [ship][:0], ship.position, ship.afterburner, ship.mentioned, pygame.QUIT)
print(mesh("{ODD_NAME}.obj")[0].name, shader("b.frag"), "{HOSTILE}")
'''
FRAGMENT = """#version 330 core
#include "shared.glsl"
out vec4 pixel;
// A comment.
float idle(float value) { return value * 9.87654; }
void main() {
    float once = sin(1.234567 * gl_FragCoord.x + 7.654321) * 3.141592 - 2.718281;
    pixel = vec4(once, wobble(gl_FragCoord.y), wobble(gl_FragCoord.x), 1);
}
"""
FILES = {
    "main.py": MAIN,
    "hud.py": "def line():\n    return 'lives'\n",
    "a.vert": "#version 330 core\nvoid main() { gl_Position = vec4(0); }\n",
    "a.frag": FRAGMENT,
    "b.frag": FRAGMENT.replace("1.234567", "5.5").replace("// A comment.", "\n\n"),
    "shared.glsl": "float wobble(float value) {\n    return cos(value * 1.618033) / 0.577215;\n}\n",
    f"{ODD_NAME}.obj": obj_text(model_of(ball(3))),
    "spare.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    "pyproject.toml": "[tool.py13k]\ninclude = []\npacker = 'mix'\nasserts = false\n",
}


def number_of(text, file=MAIN):
    return next(at for at, line in enumerate(file.lstrip("\n").split("\n"), 1) if text in line)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("report") / "game")
    made.write(FILES)
    return made


@pytest.fixture(scope="module")
def fields(game):
    result = cli("report", game.root, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def found(game):
    return gather(open_project(game.root))


def cost(fields, file, line):
    return sum(each["bytes"] for each in fields["lines"] if (each["file"], each["line"]) == (file, line))


def adds_up(fields):
    by_file = {part["name"]: part["packed_bytes"] for part in fields["parts"] if part["kind"] != "shader"}
    assert {name: sum(each["bytes"] for each in fields["lines"] if each["file"] == name) for name in by_file} == by_file
    return sum(each["bytes"] for each in fields["lines"]) == sum(p["packed_bytes"] for p in fields["parts"])


def test_lines_and_parts_add_up_to_the_zip_that_build_makes_and_no_zip_is_written(game, fields):
    assert not game.zip.exists() and fields["artifact"] == str(game.root / "dist" / "game-report.html")
    built = game.built()
    assert adds_up(fields) and (fields["bytes"], fields["parts"]) == (game.zip.stat().st_size, built["parts"])


@pytest.mark.parametrize("packer", ["deflate", "lzma"])
def test_they_add_up_with_data_files_and_unhoisted_modules(project, packer):
    main = "import hud\nprint(getattr(hud, input()), open('level.txt').read(), open('a.bin', 'rb').read())"
    files = {"level.txt": NOISE, "a.bin": bytes(range(256)), "pyproject.toml": f"[tool.py13k]\npacker = '{packer}'"}
    game = project(files, main=main, hud=f"# A comment.\nWORDS = '{NOISE[::-1]}'\n")
    fields = json.loads(cli("report", game.root, "--json").stdout)
    assert adds_up(fields) and fields["packer"] == packer
    assert cost(fields, "hud.py", 2) > 30 and cost(fields, "a.bin", 0) > 200 and not cost(fields, "hud.py", 1)


def test_a_line_costs_what_it_does_after_compression_even_inside_a_statement(fields):
    noise, repeats = (cost(fields, "main.py", number_of(text)) for text in (f'"{NOISE}"', "aaaaaaaa"))
    assert noise > 40 and repeats < noise / 3
    assert not any(cost(fields, "main.py", number_of(text)) for text in ("docstring", "# <", NOISE[::-1], "assert"))


@pytest.mark.parametrize(("file", "shift"), [("a.frag", 0), ("b.frag", 2)], ids=["program", "shader"])
def test_glsl_is_charged_to_the_line_that_was_written_also_when_it_moves(fields, file, shift):
    assert cost(fields, file, 7 + shift) > cost(fields, file, 8 + shift) > 0
    assert not cost(fields, file, 4) and not cost(fields, file, 5 + shift)
    assert cost(fields, "shared.glsl", 2) > 10


def test_a_saving_counts_a_function_s_own_table_and_not_what_other_code_repeats(project):
    main = f"""
        TABLE = ["{NOISE[::-1]}"]
        def first(word): return word + "{NOISE}"
        def lookup(key): return TABLE[key]
        print(first(input()), first(input()), lookup(int(input())), lookup(0), "{NOISE}")
    """
    report = gather(open_project(project({"pyproject.toml": FILES["pyproject.toml"]}, main=main).root))
    (listing,) = report.listings
    first, lookup = ((listing.cost_of(span), report.savings["main.py", span.first]) for span in listing.functions)
    assert first[1] < first[0] * 0.6 and lookup[1] > lookup[0] + 30


def test_functions_are_found_in_glsl_that_has_blocks_and_macros():
    text = "#define F(x) {\nlayout(std140) uniform A { float b; };\nfloat f(\nfloat a) {\nif (a > 0.) { }\n}\nvoid g();"
    assert list(glsl_spans(text)) == [Span("f", 3, 6)]


def test_it_says_what_was_removed_and_why(found):
    why = {(each.file, each.what): each.why for each in found.removed}
    unused = {what for (file, what), reason in why.items() if reason.startswith(("Nothing", "Only unused"))}
    assert unused == {"never_called()", "UNREAD", "Ship.idle()", "idle()", "The model"}
    assert "written where" in why["main.py", "SPEED"]
    assert why["main.py", "assert"] == why["main.py", "if __debug__"] == "`asserts` is off"


def test_it_says_which_names_stay_and_why(found):
    why = {each.what: each.why for each in found.kept}
    assert "library" in why[".position"] and "strings" in why[".mentioned"] and ".afterburner" not in why
    assert f"main.py:{number_of('print(dear()')}" in why["Ship"]


def test_one_line_that_keeps_every_name_is_named(project):
    game = project(main="class Ship:\n    armour = 1\nprint(vars(Ship())); Ship.armour")
    [kept] = [each for each in gather(open_project(game.root)).kept if each.what == ".armour"]
    assert (kept.line, kept.why) == (2, "At main.py:3, vars lists attributes by name")


def test_a_model_has_its_real_cost_and_fewer_bits_cost_less_and_move_it_more(found, fields):
    [model] = found.previews["mesh"]
    costs, errors = ([getattr(depth, name) for depth in model.depths] for name in ("bytes", "error"))
    assert [depth.bits for depth in model.depths] == [5, 6, 7, 8, 9, 10]
    assert costs[3] == cost(fields, model.file, 0) and costs[0] < costs[3] < costs[5]
    assert errors[0] > errors[3] > errors[5] and 0 < errors[3] < 1 / 255


def test_a_model_is_shown_as_fit_left_it(project):
    game = project({"ball.obj": obj_text(model_of(ball(2)))}, main="from py13k import mesh\nprint(mesh('ball.obj'))")
    [lowered] = game.built("--fit", "--budget", game.built()["bytes"] - 10)["given_up"]
    [model] = gather(open_project(game.root)).previews["mesh"]
    shipped = next(depth for depth in model.depths if depth.bits == model.bits)
    assert {"bits": shipped.bits, "triangles": shipped.triangles, "error": shipped.error} == lowered["after"]


def test_over_budget_it_still_reports(project):
    game = project(main="print(1)")
    result = cli("report", game.root, "--budget", "10")
    assert (result.exit_code, "over the budget of 10" in result.stdout) == (0, True)


def test_it_replaces_its_own_page_but_no_other_file(project):
    game = project({"index.html": "<html>mine"}, main="print(1)")
    for name in "index.html", "main.py", ".":
        assert cli("report", game.root, "-o", game.root / name).exit_code == 2
    assert (game.root / "index.html").read_text() == "<html>mine"
    assert [cli("report", game.root, "-o", game.root / "dist/r.html").exit_code for _ in range(2)] == [0, 0]


def test_a_page_in_the_project_is_never_bundled_with_its_data(project):
    game = project({"level.txt": "1"}, main="print(open(input()).read())")
    cli("report", game.root, "-o", game.root / "costs.html")
    assert [part["name"] for part in game.built()["parts"] if part["kind"] == "data"] == ["level.txt"]


def test_a_broken_project_leaves_the_last_page(project):
    game = project(main="print(1)")
    cli("report", game.root)
    before = (page := game.root / "dist" / "project-report.html").read_bytes()
    game.write({"main.py": "print("})
    assert (cli("report", game.root).exit_code, page.read_bytes()) == (3, before)


VISITOR = """<script>
const seen = {}, texts = selector => all(selector).map(each => each.textContent.trim());
const type = text => { search.value = text; search.dispatchEvent(new Event("input")); };
const painted = () => document.querySelector("canvas").toDataURL();
seen.title = document.title;
seen.strangers = all("img, i:not([class]), script").length;
seen.source = texts("[data-file='main.py'] code");
seen.heat = all("[data-file='main.py'] li").map(line => getComputedStyle(line).backgroundColor);
seen.models = texts("figcaption");
seen.dearest = texts("#functions td:nth-child(3)");
all("#functions th")[0].click();
seen.byName = texts("#functions td.name");
all("#functions th")[0].click();
seen.backwards = texts("#functions td.name");
type("LIVES");
seen.searched = [texts("#functions td.name"), texts("#lines tbody tr a")];
document.querySelector("#lines a").click();
seen.opened = [texts("#source section:not([hidden]) h2")[0], texts(".here code")];
type("");
const area = box => box.offsetWidth * box.offsetHeight / treemap.clientWidth / treemap.clientHeight;
seen.areas = Object.fromEntries(all(".box").map(box => [box.title.split("\\n")[0], area(box)]));
all(".box").find(box => box.title.startsWith("Python \\u203a main.py\\n")).click();
seen.crumbs = texts("#crumbs button");
all(".box").find(box => box.title.includes("dear\\n")).click();
seen.here = texts(".here code");
const before = painted(), pixels = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 480, 320).data;
seen.cover = pixels.filter((value, at) => at % 4 === 3 && value).length / 480 / 320;
document.querySelector("figure tbody tr").click();
seen.redrawn = painted() !== before;
document.querySelector("[aria-controls=removed]").click();
seen.panels = all(".panel:not([hidden])").map(each => each.id);
document.body.replaceChildren(element("pre", {id: "seen"}, JSON.stringify(seen)));
</script></body>"""


def test_the_page_in_a_browser(chromium, game, fields, tmp_path):
    text = (game.root / "dist" / "game-report.html").read_text(encoding="utf-8")
    assert not re.search(r"https?://", text)
    (tmp_path / "page.html").write_text(text.replace("</body>", VISITOR), encoding="utf-8")
    result = browse(tmp_path / "page.html", "--dump-dom", program=chromium)
    assert "CONSOLE" not in result.stderr
    seen = json.loads(html.unescape(re.search(r'<pre id="seen">(.*)</pre>', result.stdout)[1]))

    assert (seen["title"], seen["strangers"]) == (f"game: {fields['bytes']:,} bytes", 3)
    assert seen["source"] == [line.strip() for line in MAIN.strip().split("\n")]
    assert seen["models"] == [f"{ODD_NAME}.obj"]
    opacity = [float(re.findall(r"[\d.]+", colour)[3]) for colour in seen["heat"]]
    assert opacity[number_of(f'"{NOISE}"') - 1] > opacity[number_of("aaaaaaaa") - 1] > opacity[0] == 0

    dearest = [float(size) for size in seen["dearest"]]
    assert dearest == sorted(dearest, reverse=True) and len(dearest) > 5
    assert seen["byName"] == sorted(seen["byName"], key=str.lower) and seen["backwards"] == seen["byName"][::-1]
    assert seen["searched"] == [[], ["hud.py:2"]]
    assert seen["opened"][0].startswith("hud.py") and seen["opened"][1] == ["return 'lives'"]
    python = sum(part["packed_bytes"] for part in fields["parts"] if part["kind"] == "python")
    assert seen["areas"]["Python"] == pytest.approx(python / fields["bytes"], abs=0.01)
    assert (seen["crumbs"], seen["here"]) == (["Everything", "Python", "main.py"], ["def dear():"])
    assert 0.3 < seen["cover"] < 0.55 and seen["redrawn"] and seen["panels"] == ["removed"]
