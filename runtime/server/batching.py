"""Dynamic batching: concurrent requests run as one batch, and a single request is never delayed."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor

from kenlet.runtime.backends.engine import BATCH_SIZE


class Batcher[T: Sized, R]:
    """Groups pending requests into batches for a thread pool. Call it only from the event loop's thread.

    Args:
        process_batch: Maps a list of requests to a result or an exception for each. It runs on a worker thread.
        worker_count: The number of threads. One thread per request would cost more than a small network's inference.
    """

    def __init__(self, process_batch: Callable[[list[T]], Sequence[R | Exception]], worker_count: int) -> None:
        self._process_batch, self._worker_count = process_batch, worker_count
        self._executor = ThreadPoolExecutor(worker_count)
        self._pending: deque[tuple[T, asyncio.Future[R]]] = deque()
        self._tasks: set[asyncio.Task] = set()

    async def submit(self, request: T) -> R:
        """Return the result of `request`, whose length is its image count, or raise its exception."""
        self._pending.append((request, future := asyncio.get_running_loop().create_future()))
        if len(self._tasks) < self._worker_count:
            self._tasks.add(asyncio.create_task(self._drain_queue()))
        return await future

    async def _drain_queue(self) -> None:
        loop = asyncio.get_running_loop()
        while self._pending:
            requests, futures = zip(*self._pop_batch(), strict=True)
            try:
                results = await loop.run_in_executor(self._executor, self._process_batch, list(requests))
            except Exception as error:
                results = [error] * len(requests)
            for future, result in zip(futures, results, strict=True):
                if not future.cancelled():
                    future.set_exception(result) if isinstance(result, Exception) else future.set_result(result)
        self._tasks.discard(asyncio.current_task())

    def _pop_batch(self) -> list[tuple[T, asyncio.Future[R]]]:
        capacity = min(BATCH_SIZE, -(-len(self._pending) // self._worker_count))  # spreads decoding over the workers
        batch: list[tuple[T, asyncio.Future[R]]] = []
        while self._pending:
            capacity -= len(self._pending[0][0])
            if batch and capacity < 0:
                break
            batch.append(self._pending.popleft())
        return batch
