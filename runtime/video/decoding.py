"""Decodes the frames of one file or connection, and skips damaged ones."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import av
from av.container import InputContainer

from kenlet.core.errors import UnreadableImage
from kenlet.core.progress import logger
from kenlet.runtime.video.addresses import is_url
from kenlet.runtime.video.containers import VideoSource, convert_ffmpeg_error, get_video_stream, open_video
from kenlet.runtime.video.conversion import FrameConverter
from kenlet.runtime.video.truncation import TruncationDetector

_MAX_BUFFERED_FRAMES = 32  # in a decoder: 16 in its threads and 16 in its reordering buffer


class Frame(NamedTuple):
    """A decoded `image`, its `number`, its `time` in seconds, and the `converter` of its stream."""

    number: int
    time: float | None
    image: av.VideoFrame
    converter: FrameConverter


def decode_frames(
    source: VideoSource, container: InputContainer, live: bool, first_number: int = 0, frame_threading: bool = True
) -> Iterator[Frame]:
    """Yield the frames of `container`, then close it.

    Args:
        source: The source that `container` was opened from.
        container: The result of `open_video`.
        live: Whether `source` is a live stream.
        first_number: The number of the first frame. Damaged frames are numbered too.
        frame_threading: Whether to decode several frames of a file concurrently, which costs a third more CPU time.
            A live stream never does, because it also adds latency.

    Raises:
        UnreadableImage: Reading fails, no frame is decodable, or the file is truncated.
    """
    with container:
        stream = get_video_stream(container)
        stream.codec_context.thread_type = "AUTO" if frame_threading and not live else "SLICE"
        # A pipe cannot be read twice.
        can_reopen = not live and (is_url(source.location) or Path(source.location).is_file())
        previous, next_number, damaged_count = None, first_number, 0
        reopen = partial(open_video, source) if can_reopen else None
        truncation_detector = None if live else TruncationDetector(container)
        for image in _decode_images(container, reopen, truncation_detector):
            if image is None:
                if not damaged_count:
                    logger.warning("%s: skipping a damaged frame near frame %d", source.name, next_number)
                damaged_count += 1
                continue
            # The decoder reports an error while it still buffers earlier frames, so timestamps locate the gap.
            skipped_count = _count_frames_between(previous, image, stream, damaged_count) if damaged_count else 0
            converter = previous.converter if previous else FrameConverter(stream, image)
            previous = Frame(next_number + skipped_count, image.time, image, converter)
            next_number, damaged_count = previous.number + 1, max(damaged_count - skipped_count, 0)
            yield previous
        if previous is None:
            raise UnreadableImage("cannot read the video: none of its frames can be decoded")
        if truncation_detector:
            truncation_detector.validate()


def _decode_images(
    container: InputContainer,
    reopen: Callable[[], InputContainer] | None = None,
    truncation_detector: TruncationDetector | None = None,
) -> Iterator[av.VideoFrame | None]:
    """Yield each image, or None for a damaged one. The decoder is flushed before a read error is raised."""
    stream, read_error = get_video_stream(container), None
    sent_pts: deque[int | None] = deque(maxlen=_MAX_BUFFERED_FRAMES)
    received_pts: deque[int | None] = deque(maxlen=2 * _MAX_BUFFERED_FRAMES)

    def decode_packet(packet: av.Packet) -> Iterator[av.VideoFrame | None]:
        try:
            for image in stream.codec_context.decode(packet):
                received_pts.append(image.pts)
                yield image
        except av.FFmpegError:
            yield None

    try:
        for packet in container.demux():
            if truncation_detector:
                truncation_detector.observe(packet)
            if packet.size and packet.stream_index == stream.index:  # an empty packet would flush the decoder
                sent_pts.append(packet.pts)
                yield from decode_packet(packet)
    except av.FFmpegError as error:
        read_error = error
    flush_packet = av.Packet()
    flush_packet.time_base = stream.time_base
    yield from decode_packet(flush_packet)
    last_pts = received_pts[-1] if received_pts else None
    dropped_pts = {
        pts for pts in sent_pts if pts is not None and pts not in received_pts and (last_pts is None or pts > last_pts)
    }
    if dropped_pts and reopen:
        yield from _decode_dropped_images(reopen, dropped_pts)
    if read_error:
        raise convert_ffmpeg_error(read_error) from None


def _decode_dropped_images(reopen: Callable[[], InputContainer], pts: set[int]) -> Iterator[av.VideoFrame | None]:
    """Decode the frames at `pts` without frame threading. With it, PyAV drops buffered frames on a late error."""
    with suppress(av.FFmpegError), reopen() as container:
        container.seek(min(pts), stream=get_video_stream(container))
        yield from (image for image in _decode_images(container) if image is None or image.pts in pts)


def _count_frames_between(previous: Frame | None, image: av.VideoFrame, stream: av.VideoStream, default: int) -> int:
    if previous is None or previous.time is None or image.time is None or not stream.average_rate:
        return default
    return max(round((image.time - previous.time) * float(stream.average_rate)) - 1, 0)
