"""The game that `init --template platformer` gives."""

import re
import sys
from importlib import import_module
from unittest.mock import patch

import pytest

from tests.harness.project import CHECKOUT, Project, cli
from tests.harness.replay import replay_text

PLATFORMER = CHECKOUT / "examples" / "platformer"
LEVEL = PLATFORMER / "assets" / "level.tmx"
# Its modules import each other by bare names, which other tests' games use too.
with patch.object(sys, "path", [str(PLATFORMER), *sys.path]):
    level, rules, best = map(import_module, ("level", "world", "best"))
del sys.modules["level"], sys.modules["world"], sys.modules["best"]

TILE = level.TILE
TILES = {"#": 1, "@": level.HERO, "o": level.COIN, "s": level.SLIME, "^": level.SPIKES}
TILES |= {"m": level.MUSHROOM, "i": level.LANTERN, "D": level.DOOR}


def world_of(*rows):
    cells = [(mark, x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "]
    return rules.World([level.Thing(TILES[mark], x * TILE, y * TILE) for mark, x, y in cells])


def play(world, steps, steer=0, jump=False):
    return [event for _ in range(steps) for event in world.step(steer, jump)]


def test_the_hero_gathers_speed_and_stops_at_a_wall_or_the_end_of_the_level():
    world = world_of("@    #", "######")
    play(world, 1, steer=1)
    first = world.hero.dx
    play(world, 20, steer=1)
    assert 0 < 3 * first < world.hero.dx <= rules.RUN_SPEED
    play(world, 60, steer=1)
    assert world.hero.x + rules.RIGHT == pytest.approx(5 * TILE, abs=1)
    play(world, 90, steer=-1)
    assert (world.hero.x, world.hero.y, world.hero.facing) == (pytest.approx(0, abs=1), 0, -1)


@pytest.mark.parametrize(("held", "tiles"), [(1, 1), (90, 3)])
def test_a_jump_is_higher_while_it_is_held_and_does_not_repeat(held, tiles):
    world, events, heights = world_of("@", "#"), [], []
    for step in range(90):
        events += world.step(0, step < held)
        heights.append(-world.hero.y)
    assert (events, max(heights) // TILE, heights[-1]) == ([rules.JUMPED], tiles, 0)


def test_a_ceiling_ends_a_jump():
    world = world_of("#", " ", "@", "#")
    play(world, 12, jump=True)
    assert (world.hero.y > TILE / 2, world.hero.dy > 0) == (True, True)


@pytest.mark.parametrize(("late", "events"), [(3, [rules.JUMPED]), (9, [])])
def test_a_jump_still_works_just_after_an_edge(late, events):
    world = world_of("@", "#", " ", " ", "#########")
    while not world.hero.y:
        world.step(1, False)
    play(world, late, steer=1)
    assert world.step(1, True) == events


@pytest.mark.parametrize(("wait", "events"), [(10, [rules.JUMPED]), (1, [])])
def test_a_jump_may_be_pressed_just_before_landing(wait, events):
    world = world_of("@", " ", " ", "#")
    play(world, wait)
    assert play(world, 20, jump=True) == events


@pytest.mark.parametrize(("mark", "event", "score"), [("o", rules.COLLECTED, 10), ("s", rules.STOMPED, 20)])
def test_coins_and_stomped_slimes_score_once(mark, event, score):
    world = world_of("@", " ", mark, "#")
    assert (play(world, 90), world.score) == ([event], score)


def test_a_mushroom_throws_the_hero_higher_than_a_jump():
    world = world_of("@", "m", "#")
    assert (play(world, 25), world.hero.y < -4 * TILE) == ([rules.BOUNCED], True)


@pytest.mark.parametrize("rows", [("@ i   s", "#######"), ("@ i  ^ ", "#######"), ("@ i    ", "####  #")])
def test_a_slime_spikes_or_the_water_send_the_hero_back_to_the_lantern(rows):
    world, events = world_of(*rows), []
    while not world.hurt_time and world.steps < 200:
        events += world.step(1, False)
    events += play(world, rules.HURT_TIME, steer=1)
    assert (events, world.hero.x, world.hero.y) == ([rules.LIT, rules.HURT], 2 * TILE, -rules.RETURN_HEIGHT)


def test_a_slime_that_waits_at_the_checkpoint_is_stomped():
    world = world_of("#@#", "###")
    world.things.append(level.Thing(level.SLIME, TILE, 0))
    assert play(world, 120) == [rules.HURT, rules.STOMPED]


def test_a_slime_turns_at_walls_and_edges():
    world, places = world_of("@# s  ", "##### "), []
    slime = next(thing for thing in world.things if thing.tile == level.SLIME)
    for _ in range(300):
        world.step(0, False)
        places.append(slime.x)
    assert (min(places), max(places)) == pytest.approx((2 * TILE, 4 * TILE), abs=1)


def test_the_map_reads_as_another_library_reads_it():
    pytmx = pytest.importorskip("pytmx")
    tiled = pytmx.TiledMap(str(LEVEL))
    expected = [(tiled.tiledgidmap[gid], x * TILE, y * TILE) for x, y, gid in tiled.layers[0].iter_data() if gid]
    assert [(thing.tile, thing.x, thing.y) for thing in level.read_level(LEVEL)] == expected


def test_layers_stack_and_of_the_flips_only_left_to_right_counts(tmp_path):
    flipped = ",".join(str(7 | 1 << bit) for bit in (31, 30, 29, 28))
    layers = "".join(f'<layer><data encoding="csv">\n{rows}\n</data></layer>' for rows in (flipped, "0,0,\n0,3"))
    (tmp_path / "a.tmx").write_text(f"<map>{layers}</map>")
    things = level.read_level(tmp_path / "a.tmx")
    assert [(thing.tile, thing.facing) for thing in things] == [(7, -1), (7, 1), (7, 1), (7, 1), (3, 1)]
    assert (things[-1].x, things[-1].y) == (TILE, TILE)


# Where the player goes next, as a column of the map: on foot, or by a full jump.
WALK, JUMP = False, True
ROUTE = [(8, JUMP), (14, JUMP), (17, JUMP), (20, JUMP), (22, JUMP), (28, JUMP), (33, JUMP), (34, WALK), (39, JUMP)]
ROUTE += [(41, WALK), (45, JUMP), (50, WALK), (55, JUMP), (59, JUMP), (54, JUMP), (52, WALK), (56, WALK), (60, JUMP)]
ROUTE += [(63, WALK), (68, JUMP), (71, WALK), (74, JUMP), (79, JUMP), (84, JUMP), (90, JUMP), (95, WALK)]


def follow(world, column, jump):
    """Yields the controls for each step, until the hero stands at the column or meets a mushroom."""
    hero = world.hero
    yield 0, False
    for step in range(300):
        gap = column * TILE - hero.x - hero.dx * 4
        if (
            world.is_won
            or rules.BOUNCED in world.events
            or (step and abs(gap) < 3 and world.coyote_time == rules.COYOTE_TIME)
        ):
            return
        yield (gap > 2) - (gap < -2), jump


def test_a_player_gets_home_unhurt_with_every_coin():
    world = rules.World(level.read_level(LEVEL))
    events = [event for move in ROUTE for controls in follow(world, *move) for event in world.step(*controls)]
    coins, stomps = events.count(rules.COLLECTED), events.count(rules.STOMPED)
    assert (events[-1], events.count(rules.WON), events.count(rules.HURT)) == (rules.WON, 1, 0)
    assert coins == sum(thing.tile == level.COIN for thing in level.read_level(LEVEL)) > 20
    assert world.score == coins * 10 + stomps * 20 + rules.PAR_SECONDS - world.seconds()


def test_only_a_better_score_is_saved(tmp_path):
    file = tmp_path / "best.txt"
    assert (best.keep_best(file, 0), file.exists()) == (0, False)
    assert [best.keep_best(file, score) for score in (120, 90, 300, 0)] == [120, 120, 300, 300]
    assert list(tmp_path.iterdir()) == [file]


def test_a_best_score_of_format_1_opens(tmp_path):
    (tmp_path / "best.txt").write_bytes(b"1 240")
    assert best.keep_best(tmp_path / "best.txt", 0) == 240


@pytest.mark.parametrize("content", [b"2 240", b"2 240 fox", b"", b"1", b"1 many", b"\xff\x81\0"])
def test_a_damaged_or_newer_file_is_reported_and_left_alone(content, tmp_path, capsys):
    (file := tmp_path / "best.txt").write_bytes(content)
    assert (best.keep_best(file, 500), file.read_bytes()) == (500, content)
    assert str(file) in capsys.readouterr().out


def test_a_write_that_fails_keeps_the_former_score(tmp_path):
    (file := tmp_path / "best.txt").write_text("1 240")
    (tmp_path / "best.new").mkdir()
    assert (best.keep_best(file, 500), best.keep_best(file, 0)) == (500, 240)


def test_the_template_builds_in_7k_without_your_score_and_the_zip_plays_as_the_source_does(tmp_path):
    game = Project(tmp_path / "fox")
    assert cli("init", game.root, "--template", "platformer").exit_code == 0
    game.write({"best.txt": "1 240"})
    report = game.built("--budget", "7k")
    data = {part["name"] for part in report["parts"] if part["name"].startswith(("assets/", "best.txt"))}
    assert data == {"assets/sprites.png", "assets/burrow.ttf", "assets/level.tmx"}
    assert report["requires"] == ["pygame"]
    sounds = {part["name"] for part in report["parts"] if part["kind"] == "sound"}
    assert sounds.isdisjoint(report["left_out"])
    assert len(sounds) == rules.WON + 2  # an effect for each event, and the tune

    # Enter, and then a run to the right.
    enter, right = '[[0, 0, ["down", 13, 40, 0, ""]]]', '[[0, 0, ["down", 1073741903, 79, 0, ""]]]'
    (tmp_path / "a.replay").write_text(replay_text("[[0, 100]]", enter, right, *["[[0, 100]]"] * 8))
    result = cli("verify", game.root, "--replay", tmp_path / "a.replay")
    assert result.exit_code == 0, result.output
    assert int(re.search(r"\((\d+) distinct\)", result.stdout)[1]) > 8
