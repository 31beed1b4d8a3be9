"""Every pearl that a player can see has a way in."""

from unittest.mock import patch

import numpy as np
import pytest

from examples.reef.game.dive import LONGEST_STEP, Dive
from examples.reef.game.seabed import HEIGHT, RING, STRIDES, Seabed, grid
from scripts.reef_pilot import UNREACHED, Chart, steer

NEAR_A_SEALED_CAVE = np.array([730.0, 30, 833])


def is_charted(seabed, pearl):
    return Chart(seabed, pearl).steps[:, HEIGHT - 2].min() < UNREACHED


@pytest.mark.parametrize(("shaft", "is_open"), [(-0.5, True), (-0.02, False), (0.5, False)])
def test_a_way_out_must_be_roomy_all_along(dive, shaft, is_open):
    seabed, points = dive.seabed, grid(-20, 20)
    x, y, z = np.moveaxis(points, 3, 0)
    rock = np.where((y > 20) | ((y > 3) & (y < 9) & (abs(x) < 12) & (abs(z) < 3)), -0.5, 0.5)
    rock[(x == 10) & (z == 0) & (y > 3)] = -0.5
    rock[(x == 10) & (z == 0) & (y == 15)] = shaft
    seabed.ring[points @ STRIDES & RING - 1] = rock
    assert seabed.has_way_out(np.array([-10, 4.7, 0])) == is_open


def test_a_sealed_cave_gets_no_pearl_and_most_others_do():
    real, beds = Seabed.has_way_out, []
    with patch.object(Seabed, "has_way_out", lambda seabed, bed: beds.append(bed) or real(seabed, bed)):
        seabed = Seabed(NEAR_A_SEALED_CAVE)
    empty = [bed for bed in beds if not any(bed is pearl for pearl in seabed.pearls.values())]
    assert len(empty) < len(beds) / 4
    assert any(not is_charted(seabed, bed) for bed in empty)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(8))
def test_a_diver_with_a_players_controls_swims_from_the_open_sea_to_every_pearl(seed):
    dive = Dive(seed)
    seabed, diver, missed = dive.seabed, dive.diver, []
    pearls = dict(seabed.pearls)
    for tile, pearl in pearls.items():
        chart = Chart(seabed, pearl)
        top = chart.steps[:, HEIGHT - 5]
        x, z = np.unravel_index(top.argmin(), top.shape)
        diver.place, dive.air = chart.corner + np.array([x, HEIGHT - 5.0, z]), 1
        for _ in range(round(40 / LONGEST_STEP)):
            diver.advance(LONGEST_STEP, seabed, *steer(dive, chart.way_from(diver.place)))
            dive.gather(0, diver.place)
            if tile not in seabed.pearls:
                break
        else:
            missed.append(tile)
    print(f"{len(pearls)} pearls")
    assert pearls and not missed
