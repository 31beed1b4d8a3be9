import os

import pytest

from py13k_builder.project import cache
from py13k_builder.project.cache import Cache


def entries(root):
    return sorted(path for path in Cache(root).folder.iterdir() if path.name != ".gitignore")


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
