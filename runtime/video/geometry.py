"""The mapping from a video's stored frames to the frames that a player displays."""

from typing import NamedTuple

import av
import numpy as np

from kenlet.core.errors import UnreadableImage
from kenlet.core.images import Box
from kenlet.core.images.boxes import to_pixel_box

_MAX_SAMPLE_ASPECT_RATIO = 4  # bounds the memory of an enlarged frame; standard formats stay below 3


class DisplayGeometry(NamedTuple):
    """The transforms that display a stored frame, in order: scaling to square pixels, transposition and flips."""

    x_scale: float
    y_scale: float
    is_transposed: bool
    is_x_flipped: bool
    is_y_flipped: bool

    @classmethod
    def from_stream(cls, stream: av.VideoStream, frame: av.VideoFrame) -> "DisplayGeometry":
        """Read the pixel aspect ratio of `stream`, and the display matrix of its first `frame`.

        Like a browser, it corrects the aspect ratio by enlarging one dimension and keeping the other.

        Raises:
            UnreadableImage: The aspect ratio is implausible.
        """
        ratio = float(stream.sample_aspect_ratio or 1)
        if not 1 / _MAX_SAMPLE_ASPECT_RATIO <= ratio <= _MAX_SAMPLE_ASPECT_RATIO:
            raise UnreadableImage(
                f"the video's pixel aspect ratio is {ratio:g}:1; the limit is {_MAX_SAMPLE_ASPECT_RATIO}:1 either way"
            )
        a, b, c, d = 1, 0, 0, 1  # the display matrix maps (x, y) to (ax + cy, bx + dy)
        if (matrix := frame.side_data.get("DISPLAYMATRIX")) is not None:
            a, b, _, c, d, *_ = np.frombuffer(bytes(matrix), np.int32).tolist()
        is_transposed = abs(b) > abs(a)
        x_sign, y_sign = (c, b) if is_transposed else (a, d)
        return cls(max(ratio, 1), max(1 / ratio, 1), is_transposed, x_sign < 0, y_sign < 0)

    def compute_sample_grid(self, width: int, height: int, box: Box | None, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Locate a regular grid over a displayed region in the stored frame.

        Args:
            width: The stored frame's width.
            height: The stored frame's height.
            box: The region, in the displayed frame. None selects the whole frame.
            size: The number of grid points per side.

        Returns:
            The x and y coordinates as fractions of the stored frame. They broadcast to (`size`, `size`).
        """
        width, height = round(width * self.x_scale), round(height * self.y_scale)
        width, height = (height, width) if self.is_transposed else (width, height)
        left, top, right, bottom = to_pixel_box(box, width, height)
        centers = (np.arange(size) + 0.5) / size
        x, y = (left + centers[None] * (right - left)) / width, (top + centers[:, None] * (bottom - top)) / height
        x, y = 1 - x if self.is_x_flipped else x, 1 - y if self.is_y_flipped else y
        return (y, x) if self.is_transposed else (x, y)
