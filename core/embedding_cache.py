"""A private, size-bounded cache of embeddings. SQLite makes each write atomic and lets several runs share it."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

import numpy as np
from filelock import FileLock

from kenlet.core.errors import KenletError
from kenlet.core.storage import get_cache_directory

MAX_CACHE_BYTES = 2 * 10**9
_EVICTION_ROW_COUNT = 64  # rows deleted between two measurements of the size
_LOCK_COUNT = 64
_BUSY_TIMEOUT_SECONDS = 120
_SCHEMA = """
CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, last_used REAL, vector BLOB);
CREATE INDEX IF NOT EXISTS vectors_by_last_use ON vectors (last_used);
"""
_USED_BYTES_QUERY = """
SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


class EmbeddingCache:
    """The float32 vectors of one `namespace`, which must identify everything besides the key that affects them.

    All namespaces share one database that only the user can read. Keys are stored as digests, so it contains no
    path or class name. Beyond `MAX_CACHE_BYTES`, the least recently used vectors are evicted.
    """

    def __init__(self, namespace: str) -> None:
        self._namespace = namespace
        self.path = get_cache_directory() / "embeddings" / "vectors.sqlite"

    def lock_keys(self, keys: Sequence[str]) -> FileLock:
        """Return a lock that runs which need the same `keys` share, so that only the first computes them."""
        self._create_private_file()
        return FileLock(self.path.with_name(f"{self._hash_key(''.join(keys))[0] % _LOCK_COUNT}.lock"))

    def get(self, keys: Sequence[str]) -> dict[str, np.ndarray]:
        """Return the cached vectors among `keys`, and mark them as used."""
        digests, now = {key: self._hash_key(key) for key in keys}, time.time()
        with self._open_transaction() as database:
            vectors = {
                key: np.frombuffer(vector, np.float32)
                for key, digest in digests.items()
                for (vector,) in database.execute("SELECT vector FROM vectors WHERE key = ?", (digest,)).fetchall()
            }
            updates = ((now, digests[key]) for key in vectors)
            database.executemany("UPDATE vectors SET last_used = ? WHERE key = ?", updates)
        return vectors

    def put(self, vectors: Iterable[tuple[str, np.ndarray]]) -> None:
        """Store `vectors`, as pairs of key and vector. A key that is already cached keeps its vector."""
        now = time.time()
        rows = [(self._hash_key(key), now, vector.astype(np.float32).tobytes()) for key, vector in vectors]
        with self._open_transaction() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            while database.execute(_USED_BYTES_QUERY).fetchone()[0] > MAX_CACHE_BYTES:
                database.execute(
                    "DELETE FROM vectors WHERE rowid IN (SELECT rowid FROM vectors ORDER BY last_used LIMIT ?)",
                    (_EVICTION_ROW_COUNT,),
                )

    def _hash_key(self, key: str) -> bytes:
        return hashlib.sha256(ascii((self._namespace, key)).encode()).digest()

    def _create_private_file(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any descriptor of a file releases the process's SQLite locks on it, so an existing one is not opened.
        if not self.path.exists():
            self.path.touch(mode=0o600)

    @contextmanager
    def _open_transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._create_private_file()
            with closing(sqlite3.connect(self.path, timeout=_BUSY_TIMEOUT_SECONDS)) as database, database:
                database.executescript(_SCHEMA)
                yield database
        except (sqlite3.DatabaseError, OSError) as error:
            raise KenletError(f"cannot use the cache {self.path} ({error}): free some space, or delete it") from error
