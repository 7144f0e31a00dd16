"""Which columns of an embedding come from which network."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self


class Segment(NamedTuple):
    """`width` consecutive columns of an embedding that come from the source called `name`."""

    name: str
    width: int


@dataclass(frozen=True)
class EmbeddingLayout:
    """The segments of an embedding. The torch embedder, the NumPy head and the ONNX graph all follow it.

    Attributes:
        segments: The segments in column order.
        text_aligned: The columns that lie in the teacher's joint image-text space, where the negative labels apply,
            or None if there are none.
    """

    segments: tuple[Segment, ...]
    text_aligned: slice | None

    @classmethod
    def from_segments(cls, widths: Mapping[str, int], text_segment: str | None) -> Self:
        """Lay out the named `widths` in their order, except that `text_segment` is last.

        head.npz stores no offset for the text-aligned segment, so its position is part of the file format.
        """
        names = sorted(widths, key=lambda name: name == text_segment)
        width = sum(widths.values())
        text_aligned = None if text_segment is None else slice(width - widths[text_segment], width)
        return cls(tuple(Segment(name, widths[name]) for name in names), text_aligned)

    @classmethod
    def from_widths(cls, width: int, text_width: int) -> Self:
        """Recover the layout of a stored head from its embedding `width` and its negative labels' `text_width`."""
        return cls.from_segments({"features": width - text_width, "text": text_width}, "text")

    @property
    def width(self) -> int:
        """The total number of columns."""
        return sum(segment.width for segment in self.segments)

    def get_slice(self, name: str) -> slice:
        """Return the columns of the segment called `name`."""
        index = [segment.name for segment in self.segments].index(name)
        start = sum(segment.width for segment in self.segments[:index])
        return slice(start, start + self.segments[index].width)
