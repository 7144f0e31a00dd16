"""Prefetching: decoding runs on a background thread, concurrently with inference."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator


def prefetch_batches[T](
    items: Iterable[T], batch_size: int, drop_oldest: bool, stop_event: threading.Event
) -> Iterator[list[T]]:
    """Iterate over `items` on a background thread, and yield them in batches.

    Args:
        items: The iterable to read. If it raises, the error is raised here after all earlier items.
        batch_size: The number of items in each batch but the last.
        drop_oldest: When the buffer is full, whether the thread discards its oldest item or blocks.
        stop_event: Is set when this generator is closed, and stops the thread.
    """
    buffer: deque[T] = deque(maxlen=batch_size)
    condition = threading.Condition()
    is_finished = False
    producer_error: Exception | None = None

    def fill_buffer() -> None:
        nonlocal is_finished, producer_error
        try:
            for item in items:
                with condition:
                    condition.wait_for(lambda: drop_oldest or len(buffer) < batch_size or stop_event.is_set())
                    if stop_event.is_set():
                        return
                    buffer.append(item)
                    if len(buffer) == batch_size:
                        condition.notify()
        except Exception as error:
            producer_error = error
        with condition:
            is_finished = True
            condition.notify()

    threading.Thread(target=fill_buffer, daemon=True).start()
    try:
        while True:
            with condition:
                condition.wait_for(lambda: len(buffer) == batch_size or is_finished)
                batch = list(buffer)
                buffer.clear()
                condition.notify()
            if not batch:
                break
            yield batch
        if producer_error:
            raise producer_error
    finally:
        with condition:
            stop_event.set()
            condition.notify()
