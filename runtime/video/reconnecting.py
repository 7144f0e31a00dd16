"""Reconnects to a live source that disconnects or stalls, with exponential backoff."""

import threading
import time
from collections.abc import Callable, Iterator

from av.container import InputContainer

from kenlet.core.errors import UnreadableImage
from kenlet.core.progress import logger
from kenlet.runtime.video.containers import VideoSource, open_video
from kenlet.runtime.video.decoding import Frame, decode_frames

INITIAL_RETRY_SECONDS = 0.5
MAX_RETRY_SECONDS = 30.0


def decode_live_frames(
    source: VideoSource,
    container: InputContainer | None,
    stop_event: threading.Event,
    on_disconnect: Callable[[str], None] | None = None,
) -> Iterator[Frame]:
    """Yield frames, numbered consecutively across connections.

    Times come from the local clock, because a camera's timestamps restart with each connection and MJPEG has none.

    Args:
        source: The camera device or URL.
        container: The first connection to `source`, or None to open one.
        stop_event: Ends the retries when it is set.
        on_disconnect: Receives the cause of each failure. With it, a failed first connection is retried too.

    Raises:
        UnreadableImage: There is no `on_disconnect`, and the first connection fails before its first frame.
    """
    retry_seconds, is_reconnecting = INITIAL_RETRY_SECONDS, False
    start_time, frame_count = time.perf_counter(), 0
    while True:
        cause = "the stream ended"
        try:
            for frame in decode_frames(source, container or open_video(source), live=True, first_number=frame_count):
                if is_reconnecting:
                    logger.warning("%s: reconnected", source.name)
                is_reconnecting, frame_count, retry_seconds = False, frame.number + 1, INITIAL_RETRY_SECONDS
                yield frame._replace(time=time.perf_counter() - start_time)
        except UnreadableImage as error:
            if not (frame_count or on_disconnect):
                raise
            cause = str(error)
        container, is_reconnecting = None, True
        if stop_event.is_set():
            return
        if on_disconnect:
            on_disconnect(cause)
        logger.warning("%s: %s; reconnecting in %g s", source.name, cause, retry_seconds)
        if stop_event.wait(retry_seconds):
            return
        retry_seconds = min(2 * retry_seconds, MAX_RETRY_SECONDS)
