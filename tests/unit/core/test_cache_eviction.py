import os

from kenlet.core.cache_eviction import evict_oldest_files


def test_only_the_most_recent_files_remain(tmp_path):
    for name, modification_time in {"a": 3, "b": 1, "c": 4, "d": 2}.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (modification_time, modification_time))
    evicted_paths = evict_oldest_files([*tmp_path.iterdir(), tmp_path / "deleted by another run"], max_count=2)
    assert [path.name for path in evicted_paths] == ["d", "b"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]
