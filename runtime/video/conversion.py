"""Converts decoded frames to RGB arrays, as a player displays them: with square pixels, upright and in sRGB.

FFmpeg crops and downscales each frame in YUV, which is cheaper than converting the whole frame. `read_pixels` then
resizes the result to the model's input, as it does for a JPEG that is decoded at a reduced size.
"""

from fractions import Fraction

import av
import av.filter
import numpy as np
from msgspec.structs import replace

from kenlet.core.errors import UnreadableImage
from kenlet.core.images import Box, Pixels, Preprocessing, read_pixels
from kenlet.core.images.boxes import to_pixel_box
from kenlet.runtime.video import hdr
from kenlet.runtime.video.geometry import DisplayGeometry

# The bilinear kernel widens with the scale factor, so it is antialiased. The other flags avoid chroma blur and bias.
_SCALE_OPTIONS = "flags=bilinear+full_chroma_int+accurate_rnd:threads=1"
_PLANAR_YUV_FORMATS = ("yuv420p", "yuv422p", "yuv444p", "yuvj420p", "yuvj422p", "yuvj444p")

_Filters = tuple[tuple[str, str], ...]  # the name and arguments of each FFmpeg filter


class FrameConverter:
    """Converts the frames of `stream`. The orientation is read from `first_frame`."""

    def __init__(self, stream: av.VideoStream, first_frame: av.VideoFrame) -> None:
        self._geometry = DisplayGeometry.from_stream(stream, first_frame)
        self._display_filters = _get_display_filters(self._geometry)
        self._sample_offsets: dict[object, list[np.ndarray]] = {}
        self._color_space = stream.codec_context.color_trc, stream.codec_context.color_primaries
        self._graphs: dict[object, av.filter.Graph] = {}

    def convert_regions(
        self, frame: av.VideoFrame, preprocessing: Preprocessing, boxes: list[Box | None]
    ) -> list[Pixels]:
        """Return each of the `boxes` of `frame`, resized by `preprocessing`. None selects the whole frame."""
        displayed, uncropped = self._apply_filters(frame, self._display_filters), replace(preprocessing, crop=None)
        return [read_pixels(self._crop_to_rgb(displayed, box, max(preprocessing.shape)), uncropped) for box in boxes]

    def convert_frame(self, frame: av.VideoFrame) -> Pixels:
        """Return the whole `frame` at full resolution."""
        displayed = self._apply_filters(frame, self._display_filters)
        return self._crop_to_rgb(displayed, None, max(displayed.width, displayed.height))

    def sample_regions(self, frame: av.VideoFrame, boxes: list[Box | None], size: int) -> list[np.ndarray]:
        """Return nearest-neighbor YUV samples, uint8 (3, `size`, `size`), of each of the `boxes` of `frame`.

        For 8-bit planar YUV it reads only the sampled bytes, so it is cheap enough to run on every frame.
        """
        if frame.format.name not in _PLANAR_YUV_FORMATS:
            frame = self._apply_filters(frame, (("scale", "flags=neighbor:threads=1"), ("format", "yuv420p")))
        planes = frame.planes
        layout = tuple((plane.width, plane.height, plane.line_size) for plane in planes)
        buffers = [np.frombuffer(plane, np.uint8) for plane in planes]
        samples = []
        for box in boxes:
            if (key := (layout, box, size)) not in self._sample_offsets:
                x, y = self._geometry.compute_sample_grid(frame.width, frame.height, box, size)
                self._sample_offsets[key] = [
                    (y * height).astype(int) * line_size + (x * width).astype(int)
                    for width, height, line_size in layout
                ]
            samples.append(np.stack(list(map(np.take, buffers, self._sample_offsets[key]))))
        return samples

    def _crop_to_rgb(self, frame: av.VideoFrame, box: Box | None, max_side: int) -> Pixels:
        left, top, right, bottom = to_pixel_box(box, frame.width, frame.height)
        width, height = right - left, bottom - top
        needs_conversion = hdr.needs_conversion(*self._color_space)
        filters = (
            ("crop", f"w={width}:h={height}:x={left}:y={top}:exact=1"),
            ("scale", f"w={min(width, max_side)}:h={min(height, max_side)}:{_SCALE_OPTIONS}"),
            ("format", "rgb48le" if needs_conversion else "gbrp"),  # planar RGB is twice as fast as packed
        )
        rgb: np.ndarray = np.asarray(self._apply_filters(frame, filters).to_ndarray())
        return hdr.to_srgb(rgb, *self._color_space) if needs_conversion else rgb

    def _apply_filters(self, frame: av.VideoFrame, filters: _Filters) -> av.VideoFrame:
        if not filters:
            return frame
        key = frame.width, frame.height, frame.format.name, filters  # the resolution may change within a stream
        try:
            if key not in self._graphs:
                self._graphs[key] = _build_filter_graph(frame, filters)
            self._graphs[key].vpush(frame)
            return self._graphs[key].vpull()
        except av.FFmpegError as error:
            raise UnreadableImage(f"cannot convert {frame.format.name} frames to RGB: {error.strerror}") from None


def _build_filter_graph(frame: av.VideoFrame, filters: _Filters) -> av.filter.Graph:
    graph = av.filter.Graph()
    source = graph.add_buffer(width=frame.width, height=frame.height, format=frame.format, time_base=Fraction(1))
    nodes = [graph.add(name, arguments or None) for name, arguments in filters]
    graph.link_nodes(source, *nodes, graph.add("buffersink")).configure()
    return graph


def _get_display_filters(geometry: DisplayGeometry) -> _Filters:
    x_scale, y_scale = geometry.x_scale, geometry.y_scale
    filters = {
        ("scale", f"w=round(iw*{x_scale}):h=round(ih*{y_scale}):{_SCALE_OPTIONS}"): x_scale != y_scale,
        ("transpose", "cclock_flip"): geometry.is_transposed,
        ("hflip", ""): geometry.is_x_flipped,
        ("vflip", ""): geometry.is_y_flipped,
    }
    return tuple(video_filter for video_filter, is_required in filters.items() if is_required)
