"""A heatmap, and its position in the image."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kenlet.core.images.boxes import PixelBox


@dataclass(frozen=True, eq=False)
class Heatmap:
    """The evidence for one prediction. Coordinates are pixels of the upright image, after its EXIF orientation.

    Attributes:
        values: A float32 grid, rows x columns, from 0 to 1. Its cells divide `box` evenly.
        peak: The (x, y) of the center of the cell with the most evidence.
        box: The (left, top, right, bottom) of the region that the model received.
        image_size: The (width, height) of the whole image.
    """

    values: np.ndarray
    peak: tuple[int, int]
    box: PixelBox
    image_size: tuple[int, int]

    @classmethod
    def from_evidence(cls, evidence: np.ndarray, box: PixelBox, image_size: tuple[int, int]) -> Self:
        """Clip the grid `evidence`, whose maximum is at most 1, at 0, and place it on `box` in `image_size`."""
        (row_count, column_count), (left, top, right, bottom) = evidence.shape, box
        row, column = divmod(int(evidence.argmax()), column_count)
        x, y = left + (column + 0.5) / column_count * (right - left), top + (row + 0.5) / row_count * (bottom - top)
        return cls(evidence.clip(0).astype(np.float32), (int(x), int(y)), box, image_size)

    def crop_to_box(self) -> "Heatmap":
        """Return this heatmap in the coordinates of an image that is only `box`."""
        (left, top, right, bottom), (x, y) = self.box, self.peak
        size = right - left, bottom - top
        return Heatmap(self.values, (x - left, y - top), (0, 0, *size), size)
