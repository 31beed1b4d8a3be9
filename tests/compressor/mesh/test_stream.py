import ast
from collections import Counter
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from py13k_compressor.mesh import feature_selection, smoothness
from py13k_compressor.mesh.encode import check, encode, listed
from py13k_compressor.mesh.feature_selection import CODE_BYTES, cheapest, copy_variants, needs
from py13k_compressor.mesh.features import NONE, SOURCE, Features
from py13k_compressor.mesh.orbits import Orbits
from py13k_compressor.mesh.quantise.shape import shape_of
from py13k_compressor.mesh.smoothness import is_smooth
from py13k_compressor.mesh.traversal import Traversal
from py13k_compressor.pack import mix
from py13k_compressor.pack.mix_model import DEFAULT_MODEL
from py13k_compressor.problems import InputError
from py13k_compressor.python.shrink import shrink_module
from py13k_compressor.python.specialise import specialise
from tests.harness.meshes import lump, mirrored, model_of, models, pebble, prism
from tests.harness.models import cube, sheet

LUMPS = [lump(np.random.default_rng(seed), 4) + np.array([3, 0, 0]) for seed in range(6)]
PRISM = prism(np.random.default_rng(3), 13)


def features_for(*models, **options):
    stream = cheapest([shape_of(model, 8) for model in models], **options)
    return {name for name, is_on in asdict(stream.features).items() if is_on}


@settings(max_examples=40)
@given(
    st.lists(models(), min_size=1, max_size=2), st.integers(4, 16), st.builds(Features), st.integers(0, 2), st.data()
)
def test_every_choice_of_features_gives_the_same_arrays(models, bits, everything, variant, data):
    try:
        variants = [*copy_variants([shape_of(model, bits) for model in models])]
    except InputError:
        assume(False)
    scripts = [
        Traversal(shape, is_smooth=data.draw(st.booleans())).script() for shape in variants[variant % len(variants)]
    ]
    spare = data.draw(st.sets(st.sampled_from(sorted(asdict(everything)))))
    stream = encode(scripts, replace(needs(scripts), **dict.fromkeys(spare, True)))
    check(variants[0], stream.decode())


def test_a_wrong_colour_or_corner_fails_the_check():
    shape = shape_of(model_of(cube()), 8)
    for field in 1, 2:
        models = listed([shape]).decode()
        models[0][0][field][0] += 0.01
        with pytest.raises(RuntimeError):
            check([shape], models)


@pytest.mark.parametrize("learns", [True, False])
@pytest.mark.parametrize(
    "model",
    [
        model_of(sheet(7), colours=np.random.default_rng(0).integers(0, 256, (98, 3))),
        model_of(*sheet(12)[:, None]),
        model_of(
            np.array(
                [
                    [(0, 0, 1), (np.cos(a), np.sin(a), 0), (np.cos(a + 0.1), np.sin(a + 0.1), 0)]
                    for a in np.arange(60) / 10
                ]
            )
        ),
    ],
    ids=["many colours", "many parts", "many neighbours"],
)
def test_more_than_the_decoder_remembers(model, learns):
    shape = shape_of(model, 8)
    scripts = [Traversal(shape).script()]
    assert needs(scripts).is_crowded
    check([shape], encode(scripts, replace(needs(scripts), learns=learns)).decode())


def test_a_smooth_model_may_have_any_number_of_faces_at_a_corner():
    rim = np.random.default_rng(0).normal(size=(151, 3))
    shape = shape_of(model_of(np.stack([rim[1:] * 0, rim[:-1], rim[1:]], 1)), 16)
    scripts = [Traversal(shape, is_smooth=True).script()]
    check([shape], encode(scripts, needs(scripts)).decode())


@pytest.mark.parametrize("bits", [4, 8])
def test_a_smooth_model_is_told_from_a_regular_one_and_packs_smaller(bits):
    shape = shape_of(model_of(pebble(np.random.default_rng(0), 4)), bits)
    assert is_smooth(shape)
    assert not is_smooth(shape_of(model_of(PRISM), 8))
    plain, smooth = (encode([Traversal(shape, is_smooth=each).script()], Features()) for each in (False, True))
    assert len(smooth.data) < len(plain.data) * 0.85


def test_a_large_model_is_judged_by_patches_from_all_over_it(monkeypatch):
    monkeypatch.setattr(smoothness, "PATCH_FACES", 10)
    shape = shape_of(model_of(*(LUMPS[0] + (9 * at, 0, 0) for at in range(4))), 10)
    assert Counter(style.part for style, _ in smoothness.sample(shape).faces) == dict.fromkeys(range(4), 10)


def test_each_of_many_faces_on_one_edge_is_found_without_a_search_of_all():
    class Counted(set):
        searches = 0

        def __contains__(self, face):
            self.searches += 1
            return super().__contains__(face)

    shape = shape_of(
        model_of(np.tile(sheet(1), (400, 1, 1)), colours=np.indices((40, 10, 2)).reshape(3, -1).T * (1, 1, 0)), 8
    )
    orbits = Orbits(shape.faces, ())
    orbits.left = Counted(orbits.left)
    style, ring = shape.faces[-1]
    while face := orbits.across(ring[0], ring[1], style):
        orbits.left.remove(face)
    assert not orbits.left
    assert orbits.left.searches < 400 * 40


def test_a_model_costs_less_after_one_like_it():
    script = Traversal(shape_of(model_of(PRISM), 8)).script()
    first, second = encode([script, script], Features()).shares
    assert second < first * 0.7


def test_a_feature_ships_only_where_it_pays():
    one, pair = LUMPS[0], np.concatenate([LUMPS[0], mirrored(LUMPS[0])])
    assert features_for(model_of(cube())) == set()
    assert features_for(model_of(one)) == {"traverses"}
    assert features_for(model_of(pair)) == {"traverses", "has_copies"}
    assert features_for(model_of(one, one + np.array([0, 5, 0]))) == {
        "traverses",
        "has_copies",
        "has_motions",
        "has_parts",
    }
    assert features_for(*map(model_of, LUMPS[:4])) == {"traverses", "learns"}
    assert features_for(*map(model_of, LUMPS), *(model_of(each**3) for each in LUMPS)) == {
        "traverses",
        "learns",
        "is_thorough",
    }
    assert features_for(*map(model_of, LUMPS[:4]), fast=True) == {"traverses"}


@pytest.mark.soak
def test_the_smooth_coder_ships_only_for_many_smooth_faces():
    pebbles = [model_of(pebble(np.random.default_rng(seed), 10)) for seed in range(8)]
    assert "has_smooth" not in features_for(*pebbles[:2])
    assert features_for(*pebbles, model_of(cube())) >= {"traverses", "learns", "has_smooth"}


def test_a_small_symmetry_is_not_worth_its_code():
    flap = LUMPS[1][:12] + np.array([0, 2, 0])
    model = model_of(np.concatenate([LUMPS[0], flap, mirrored(flap)]))
    assert shape_of(model, 8).copies
    assert features_for(model) == {"traverses"}


def packed_size(features, **values):
    """Of the decoder that would ship, after a piece of ordinary code to warm the packer up."""
    runtime = SOURCE.with_name("runtime.py").read_text().replace("from py13k_compressor.mesh.decode import", "#")
    tree = specialise(ast.parse(SOURCE.read_text() + runtime + "\nprint(mesh)"), features.switches() | values)
    text = ast.unparse(tree).replace("if TYPE_CHECKING", "if False")
    warm_up = shrink_module(ast.parse(SOURCE.with_name("mirror.py").read_text() + "\nprint(find_mirrors)"))
    return len(mix.encode(warm_up + b"\n" + shrink_module(ast.parse(text)), DEFAULT_MODEL).digits)


@pytest.mark.soak
def test_the_estimates_of_code_are_near_what_it_costs():
    features, before, measured = NONE, packed_size(NONE), {}
    for name in CODE_BYTES:
        features = replace(features, **{name: True})
        measured[name], before = (after := packed_size(features)) - before, after
    assert measured == pytest.approx(CODE_BYTES, rel=0.2, abs=12)


@pytest.mark.parametrize("learns", [True, False])
def test_the_estimate_of_data_is_near_what_it_costs(learns):
    scripts = [Traversal(shape_of(model_of(piece), 8)).script() for piece in (LUMPS[0], PRISM, cube(3))]
    stream = encode(scripts, replace(needs(scripts), learns=learns))
    measured = packed_size(stream.features, HEADERS=stream.headers, DATA=stream.data) - packed_size(stream.features)
    assert feature_selection.data_cost(stream) == pytest.approx(measured, rel=0.12)
