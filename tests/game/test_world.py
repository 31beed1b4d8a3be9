import random

from game.controls import Controls
from game.fleet import KESTREL
from game.world import MOST_ENEMIES, World
from tests.harness.project import CHECKOUT, python


def play(world, seconds, **controls):
    return [hit for _ in range(seconds * 60) for hit in world.step(Controls(**controls))]


def test_nothing_attacks_or_fires_before_the_start():
    world = World()
    assert play(world, 10, firing=True) == world.enemies == world.lasers == []
    assert not world.playing


def test_an_idle_pilot_is_shot_down_and_can_start_again():
    random.seed(1)
    world = World()
    world.start()
    hits = [hit for hit in play(world, 90) if hit.ship is world.player]
    assert [hit.fatal for hit in hits] == [False] * (KESTREL.armour - 1) + [True]
    assert not world.playing
    assert world.score == 0, "enemies that shoot each other earn nothing"
    assert play(world, 1, firing=True) == world.lasers == []

    world.start()
    assert (world.playing, world.player.armour, world.enemies) == (True, KESTREL.armour, [])


def test_enemies_keep_coming_up_to_a_limit():
    random.seed(2)
    world = World()
    world.start()
    world.player.armour = 10**6
    counts = []
    for _ in range(9):
        play(world, 10)
        counts.append(len(world.enemies))
    assert counts[0] < counts[2] < max(counts) == MOST_ENEMIES
    world.enemies.clear()
    world.step(Controls())
    assert len(world.enemies) == 1


def test_the_rules_need_no_opengl():
    assert (
        python("-c", "import sys, game.world, game.tracking; print('moderngl' in sys.modules)", cwd=CHECKOUT).stdout
        == "False\n"
    )
