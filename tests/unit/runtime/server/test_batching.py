import asyncio

from kenlet.runtime.backends.engine import BATCH_SIZE
from kenlet.runtime.server.batching import Batcher


def test_pending_requests_run_as_one_batch():
    batch_sizes = []

    def process_batch(requests):
        batch_sizes.append(len(requests))
        return [ValueError("invalid request") if request == [7] else request for request in requests]

    async def submit_requests():
        batcher = Batcher(process_batch, worker_count=1)
        single_result = await batcher.submit([99])
        return single_result, await asyncio.gather(
            *(batcher.submit([number]) for number in range(40)), return_exceptions=True
        )

    single_result, results = asyncio.run(submit_requests())
    assert (
        single_result == [99]
        and batch_sizes == [1, BATCH_SIZE, BATCH_SIZE, 8]
        and isinstance(results.pop(7), ValueError)
    )
    assert results == [[number] for number in range(40) if number != 7]
