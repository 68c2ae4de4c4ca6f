"""The store of results: never wrong, and never larger than its limit."""

import os
import time

import pytest

from toyc.system import identity
from toyc.system.errors import BuildError
from toyc.system.store import Store, open_store


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr("toyc.system.store.is_edited_since_loading", lambda: False)
    return Store(tmp_path / "builds", limit=1 << 20)


def keep(store, key, *parts):
    store.put(key, parts)
    store.flush()


def test_parts_come_back_as_they_were(store):
    keep(store, "key", b"one\n", b"", b"\n3 ")
    assert store.get("key") == [b"one\n", b"", b"\n3 "]
    assert store.get("other") is None


@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b"", lambda b: b[:-1] + b"?"])
def test_a_damaged_entry_is_missing(damage, store, tmp_path):
    keep(store, "key", b"content")
    path = tmp_path / "builds/key"
    path.write_bytes(damage(path.read_bytes()))
    assert store.get("key") is None


def test_so_is_one_under_anothers_name(store, tmp_path):
    keep(store, "key", b"content")
    (tmp_path / "builds/key").rename(tmp_path / "builds/other")
    assert store.get("other") is None


def test_it_trims_what_was_used_longest_ago(store, tmp_path):
    keep(store, "notes.txt", b"Not named by `key`, so not the store's own.")
    os.utime(tmp_path / "builds/notes.txt", (0, 0))
    keep(store, store.key("favourite"), bytes(30_000))
    for number in range(100):
        keep(store, store.key(number), bytes(30_000))
        os.utime(tmp_path / "builds" / store.key(number), (number, number))
        assert store.get(store.key("favourite"))
        assert sum(path.stat().st_size for path in (tmp_path / "builds").iterdir()) <= 1 << 20
    assert store.get(store.key(99)) and store.get("notes.txt")
    assert not store.get(store.key(0))


def test_a_folder_that_cannot_be_written_is_no_error(store, tmp_path):
    (tmp_path / "builds").touch()
    keep(store, "key", b"content")
    assert store.get("key") is None


def test_a_process_that_loaded_toyc_before_an_edit_keeps_out(cache, monkeypatch):
    monkeypatch.setattr(identity, "LOADED_AT", time.time_ns())
    assert open_store()
    monkeypatch.setattr(identity, "LOADED_AT", 0)
    assert open_store() is None


def test_a_wrong_limit_is_an_error(monkeypatch):
    monkeypatch.setenv("TOYC_CACHE_MIB", "1G")
    with pytest.raises(BuildError, match="not a whole number of MiB"):
        open_store()


def test_a_tool_is_known_by_its_content_whatever_its_time_says(cache, tmp_path, monkeypatch):
    monkeypatch.setattr(identity, "_SETTLED_NANOSECONDS", 0)
    digests = []
    for content in (b"one", b"two", b"one"):
        time.sleep(0.02)  # A tick of the file system's clock.
        (tool := tmp_path / "tool").write_bytes(content)
        os.utime(tool, (0, 0))
        digests.append(identity.tool_digest(tool))
    assert digests[0] == digests[2] != digests[1]
