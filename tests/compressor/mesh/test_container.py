import hashlib
import zlib

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from py13k_compressor.mesh import decode
from py13k_compressor.mesh.encode import check, header_of, listed
from py13k_compressor.mesh.file import container
from py13k_compressor.mesh.file.container import pack_file
from py13k_compressor.mesh.file.wavefront import wavefront
from py13k_compressor.mesh.quantise.polygons import MOST_CORNERS
from py13k_compressor.mesh.quantise.shape import shape_of
from py13k_compressor.mesh.read.errors import MOST_TRIANGLES
from py13k_compressor.problems import InputError
from tests.harness.meshes import model_of, models, unpack_file
from tests.harness.models import cube, read_files
from tests.harness.project import CASES

CUBE = pack_file({"cube": shape_of(model_of(cube()), 8)}).data
NAMES = st.text(st.characters(exclude_categories=["Cc"], exclude_characters="\\/:"), min_size=1, max_size=9)


def signed(data):
    return data + zlib.crc32(data).to_bytes(4)


@settings(max_examples=15)
@given(st.dictionaries(NAMES, models(), min_size=1, max_size=2), st.integers(8, 16))
def test_a_file_gives_back_what_a_game_would_get(models, bits):
    shapes = {name: shape_of(model, bits) for name, model in models.items()}
    packed = pack_file(shapes)
    unpacked = unpack_file(packed.data, "a")
    assert list(unpacked) == list(shapes)
    check([*shapes.values()], [*unpacked.values()])
    assert 9 <= len(packed.data) - sum(packed.sizes.values()) <= 14


@settings(max_examples=15)
@given(models())
def test_an_unpacked_model_reads_back_as_it_was_decoded(model):
    parts = listed([shape_of(model, 12)]).decode()[0]
    again, warnings = read_files(wavefront("my ship", parts))
    assert warnings == ()
    assert again.part_names == tuple(name for name, triangles, _ in parts if len(triangles))
    assert np.allclose(again.triangles, np.concatenate([triangles for _, triangles, _ in parts]), rtol=1e-13, atol=0)
    assert (again.colours / 255 == np.concatenate([colours for _, _, colours in parts])).all()


@pytest.mark.parametrize(
    ("version", "names", "digest"),
    [
        (1, ["kestrel", "stinger", "crowd", "row"], "87e4516c14db1d59"),
        (2, ["pebble", "cube", "pair"], "45d3a9aa5c933c9e"),
    ],
)
def test_a_stored_file_still_opens(version, names, digest):
    """Together they use every switch. If this fails, the decoder has changed, and that format needs its old one."""
    models = unpack_file((CASES / "mesh" / f"format{version}.p13m").read_bytes(), "a")
    text = repr([(name, a.tolist(), b.tolist()) for parts in models.values() for name, a, b in parts])
    assert list(models) == names
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_every_cut_and_every_changed_bit_is_noticed():
    cuts = [CUBE[:length] for length in range(len(CUBE))] + [CUBE + b"\n"]
    flips = [CUBE[:at] + bytes([CUBE[at] ^ 1 << bit]) + CUBE[at + 1 :] for at in range(len(CUBE)) for bit in range(8)]
    for damaged in cuts + flips:
        with pytest.raises(
            InputError, match=r"^a\.p13m: .*(is empty|not a file of packed models|damaged or cut short)"
        ):
            unpack_file(damaged, "a.p13m")


def test_a_newer_format_asks_for_a_newer_py13k():
    with pytest.raises(InputError, match="is format 4, and this py13k reads formats 1 to 3\nUpgrade"):
        unpack_file(signed(CUBE[:4] + b"\4" + CUBE[5:-4]), "a")


@settings(max_examples=200)
@given(st.integers(5, len(CUBE) - 5), st.binary(min_size=1, max_size=30))
@example(5, b"\\v\0\0\1\0\0\0\0")  # a model of no parts
def test_nonsense_with_a_right_checksum_gives_models_or_an_error(at, nonsense):
    try:
        models = unpack_file(signed(CUBE[:at] + nonsense), "a")
    except InputError as error:
        assert "cannot be decoded" in str(error)
    else:
        assert all(wavefront(name, parts) for name, parts in models.items())


def test_nonsense_within_a_smooth_model_is_an_error():
    data, random = (CASES / "mesh" / "format2.p13m").read_bytes(), np.random.default_rng(0)
    for at in range(40, 100, 6):
        with pytest.raises(InputError, match="cannot be decoded"):
            unpack_file(signed(data[:at] + random.bytes(40)), "a")


@pytest.mark.parametrize("name", ["../ship", "C:ship", "a\\b"])
def test_a_name_that_leads_out_of_the_folder_is_refused(name):
    with pytest.raises(InputError, match="damaged"):
        unpack_file(pack_file({name: shape_of(model_of(cube()), 8)}).data, "a")


STAY = ((0, 1, 0), (1, 1, 0), (2, 1, 0)), 1, [0]


@pytest.mark.parametrize(
    "forge",
    [
        lambda header: (*header, *[STAY] * 9),
        lambda header: (header[0], 9e307, *header[2:]),
        lambda header: (["\ud800"], *header[1:]),
    ],
    ids=["copies", "step", "name"],
)
def test_a_header_that_no_model_has_is_refused(monkeypatch, forge):
    monkeypatch.setattr(container, "header_of", lambda *arguments: forge(header_of(*arguments)))
    with pytest.raises(InputError, match="cannot be decoded"):
        unpack_file(pack_file({"a": shape_of(model_of(cube()), 8)}).data, "a")


@pytest.mark.parametrize(("limit", "needed"), [("MOST_TRIANGLES", 12), ("MOST_CORNERS", 4)])
def test_decoding_stops_at_the_most_that_packing_writes(monkeypatch, limit, needed):
    assert (decode.MOST_TRIANGLES, decode.MOST_CORNERS) == (MOST_TRIANGLES, MOST_CORNERS)
    monkeypatch.setattr(decode, limit, needed)
    assert unpack_file(CUBE, "a")
    monkeypatch.setattr(decode, limit, needed - 1)
    with pytest.raises(InputError, match="cannot be decoded"):
        unpack_file(CUBE, "a")
