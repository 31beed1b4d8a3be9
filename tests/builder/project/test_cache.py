import os

import numpy as np
import pytest

from py13k_builder.assets.mesh import simplify_cache
from py13k_builder.assets.mesh.simplify_cache import CachedSimplifier
from py13k_builder.project import cache
from py13k_builder.project.cache import Cache
from py13k_compressor.mesh import simplify as simplifier
from tests.harness.meshes import lump, model_of

ROCK = model_of(lump(np.random.default_rng(1)))


@pytest.fixture
def calls(monkeypatch):
    """The results of real simplifying, in order."""
    results, real = [], simplifier.simplify
    monkeypatch.setattr(simplifier, "simplify", lambda *a, **k: results.append(real(*a, **k)) or results[-1])
    return results


def entries(root):
    return sorted(path for path in Cache(root).folder.iterdir() if path.name != ".gitignore")


def test_a_model_is_simplified_once_with_the_same_result(tmp_path, calls):
    first, second = (CachedSimplifier(tmp_path)(ROCK, triangles=30, error=None) for _ in range(2))
    assert calls == [first] == [second]


def test_anything_that_could_change_the_result_simplifies_again(tmp_path, calls, monkeypatch):
    simplify = CachedSimplifier(tmp_path)
    simplify(ROCK, triangles=40, error=None)
    simplify(ROCK, triangles=41, error=None)
    simplify(ROCK, triangles=40, error=0.5)
    simplify(model_of(ROCK.triangles * 2), triangles=40, error=None)
    simplify(model_of(ROCK.triangles, colours=ROCK.colours // 2), triangles=40, error=None)
    monkeypatch.setattr(simplify_cache, "toolchain", lambda: "another version")
    simplify(ROCK, triangles=40, error=None)
    assert len(calls) == 6


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data[:-1] + b"?", lambda data: b""])
def test_a_damaged_entry_is_not_believed(tmp_path, damage):
    Cache(tmp_path).put("key", b"content")
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert Cache(tmp_path).get("key") is None


def test_an_entry_answers_only_to_its_own_key(tmp_path):
    store = Cache(tmp_path)
    store.put("a", b"content")
    entries(tmp_path)[0].rename(store.folder / cache.digest("b"))
    assert store.get("b") is None


@pytest.mark.parametrize(("limit", "value"), [("MOST_ENTRIES", 2), ("MOST_BYTES", 150)])
def test_what_has_gone_unused_longest_makes_room(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    store = Cache(tmp_path)
    for age, key in enumerate("ab"):
        store.put(key, b"1")
        os.utime(store.folder / cache.digest(key), (age, age))
    store.get("a")
    store.put("c", b"1")
    assert [store.get(key) for key in "abc"] == [b"1", None, b"1"]
