"""Detects a truncated video file, by comparing its packets with the duration that its header declares."""

import av
from av.container import InputContainer

from kenlet.core.errors import UnreadableImage
from kenlet.runtime.video.containers import get_video_stream

# Headers and timestamps disagree by the duration of the last frame, the reordering delay and audio padding.
_TOLERANCE_FRAMES = 3
_MIN_TOLERANCE_SECONDS = 0.25
_AVI_UNKNOWN_FRAME_COUNT = 2**30  # the placeholder in a file that was written to a pipe


class TruncationDetector:
    """Pass it every packet of `container`, then call `validate`."""

    def __init__(self, container: InputContainer) -> None:
        self._container, self._stream = container, get_video_stream(container)
        self._frame_count = 0
        self._video_end_time = self._end_time = self._start_time = (container.start_time or 0) / av.time_base

    def observe(self, packet: av.Packet) -> None:
        """Record `packet`, of any stream: the audio of a complete file may outlast its video."""
        timestamp = packet.dts if packet.pts is None else packet.pts
        if timestamp is None or not packet.time_base:
            return
        end_time = (timestamp + (packet.duration or 0)) * float(packet.time_base)
        self._end_time = max(self._end_time, end_time)
        if packet.stream_index == self._stream.index:
            self._frame_count += 1
            self._video_end_time = max(self._video_end_time, end_time)

    def validate(self) -> None:
        """Raise `UnreadableImage` if the packets end before the declared end. Not every format declares one."""
        tolerance = _MIN_TOLERANCE_SECONDS
        if self._stream.frames:
            end_time, declared_end_times = self._video_end_time, self._get_stream_end_times()
        else:
            end_time, declared_end_times = self._end_time, self._get_container_end_times()
            frame_interval = (self._video_end_time - self._start_time) / max(self._frame_count, 1)
            tolerance = max(_TOLERANCE_FRAMES * frame_interval, tolerance)
        if any(abs(declared - end_time) <= tolerance for declared in declared_end_times):
            return
        if later_times := [declared for declared in declared_end_times if declared > end_time]:
            raise UnreadableImage(
                f"the video is truncated: it ends at {end_time:.1f} s, but its header declares {min(later_times):.1f} s"
            )

    def _get_stream_end_times(self) -> list[float]:
        """For a header with a frame count, as in MP4 and AVI. An edit list can lengthen a complete stream."""
        stream, duration = self._stream, self._stream.duration
        if self._frame_count >= stream.frames or not (duration and stream.time_base):
            return []
        if self._container.format.name == "avi":
            # FFmpeg scales the duration by the fraction of the file that exists. The time base is one frame.
            if not duration < stream.frames < _AVI_UNKNOWN_FRAME_COUNT:
                return []
            duration = stream.frames
        return [((stream.start_time or 0) + duration) * float(stream.time_base)]

    def _get_container_end_times(self) -> list[float]:
        """For a header with only a total duration, which writers measure from either zero or the first timestamp."""
        is_estimated = self._stream.duration is not None  # FFmpeg sets it when it estimates from the bit rate
        if self._container.format.name not in ("matroska,webm", "flv") or is_estimated or not self._container.duration:
            return []
        duration = self._container.duration / av.time_base
        return [duration, self._start_time + duration]
