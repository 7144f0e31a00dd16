"""Thread pools with bounded memory, and safety across `fork`."""

import ctypes
import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakSet

CGROUP_DIRECTORY = Path("/sys/fs/cgroup")  # inside a container, the container's own group

_thread_owners: WeakSet[Any] = WeakSet()


def get_cpu_count() -> int:
    """Return the number of cores that this process may use, by its affinity mask and its container's CPU quota."""
    core_count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(core_count, _read_cpu_quota(CGROUP_DIRECTORY) or core_count)


@cache
def _read_cpu_quota(cgroup_directory: Path) -> int | None:
    """Return the quota of cgroup version 2 or 1 in cores, rounded up, or None if there is none."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError):
            quota, period = " ".join((cgroup_directory / name).read_text() for name in names).split()
            return math.ceil(int(quota) / int(period)) if quota.isdecimal() else None  # "max" or -1 is unlimited
    return None


def retain_after_fork[T](owner: T) -> T:
    """Prevent forked children from deallocating `owner`, an object that owns native threads, and return it.

    A child process inherits no threads, so the destructor would block forever while it joins them.
    """
    _thread_owners.add(owner)
    return owner


def _leak_thread_owners() -> None:
    for owner in _thread_owners:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(owner))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leak_thread_owners)


def map_in_threads[T, R](function: Callable[[T], R], items: Iterable[T], max_pending: int = 64) -> Iterator[R]:
    """Yield `function(item)` for each of `items` in order, computed on one thread per core.

    At most `max_pending` results are computed ahead of the consumer. Decoders and engines release the GIL.
    """
    pool = ThreadPoolExecutor(get_cpu_count())
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) >= max_pending:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
