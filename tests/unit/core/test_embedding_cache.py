"""The embedding cache: isolation of namespaces, privacy and the size limit."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kenlet.core import embedding_cache
from kenlet.core.embedding_cache import EmbeddingCache
from kenlet.core.errors import KenletError

VECTOR = np.arange(256, dtype=np.float32)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KENLET_CACHE", str(tmp_path))


def test_namespaces_do_not_share_vectors():
    EmbeddingCache("a").put([("key", VECTOR)])
    assert np.array_equal(EmbeddingCache("a").get(["key", "other"])["key"], VECTOR)
    assert EmbeddingCache("b").get(["key"]) == {}


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_database_is_private_and_contains_no_key():
    (cache := EmbeddingCache("secret namespace")).put([("/home/secret/image.jpg", VECTOR)])
    assert [stat.S_IMODE(path.stat().st_mode) for path in (cache.path, cache.path.parent)] == [0o600, 0o700]
    assert b"secret" not in cache.path.read_bytes()


def test_least_recently_used_vectors_are_evicted_across_namespaces(monkeypatch):
    monkeypatch.setattr(embedding_cache, "MAX_CACHE_BYTES", max_bytes := 400_000)
    (old_cache := EmbeddingCache("old")).put([("used", VECTOR), ("unused", VECTOR)])
    for batch in range(30):
        EmbeddingCache(f"model {batch}").put((str(index), VECTOR) for index in range(40))
        assert old_cache.get(["used"])
    assert not old_cache.get(["unused"]) and len(EmbeddingCache("model 29").get(list(map(str, range(40))))) == 40
    assert old_cache.path.stat().st_size < 1.25 * max_bytes


def test_concurrent_writers_lose_nothing():
    def write_and_read(key):
        EmbeddingCache("shared").put([(key, VECTOR)])
        return list(EmbeddingCache("shared").get([key]))

    keys = list(map(str, range(24)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write_and_read, keys)) == [[key] for key in keys]


def test_corrupt_database_is_reported():
    (cache := EmbeddingCache("a")).put([("key", VECTOR)])
    cache.path.write_bytes(b"not a database" * 100)
    with pytest.raises(KenletError, match="delete it"):
        cache.get(["key"])
