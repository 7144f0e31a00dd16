"""Chooses the input size and the tiles of a one-class model from the size of its frames."""

import math
from typing import NamedTuple

from kenlet.core.errors import UsageError
from kenlet.core.progress import logger
from kenlet.distill.config.recipe import ResolutionConfig


class PatchGrid(NamedTuple):
    """The (height, width) of the input in pixels, and the number of tiles along each of those axes."""

    input_shape: tuple[int, int]
    tile_counts: tuple[int, int]


def resolve_patch_grid(
    frame_shape: tuple[int, int], stride: int, is_tiled: bool, long_side: int | None, config: ResolutionConfig
) -> PatchGrid:
    """Scale a frame, keeping its aspect ratio up to a rounding of each tile to whole patches.

    Args:
        frame_shape: The (height, width) of the median frame.
        stride: The backbone's largest stride in pixels.
        is_tiled: Whether the backbone has global attention, whose cost is linear in the area only if it is tiled.
        long_side: The value of `--size`, which replaces the limits of `config` on the scale.
        config: Those limits.

    Raises:
        UsageError: `long_side` gives an input of more than `config.max_pixels`.
    """
    frame_pixels = math.prod(frame_shape)
    max_scale = math.sqrt(config.max_pixels / frame_pixels)
    if long_side and (scale := long_side / max(frame_shape)) > max_scale:
        raise UsageError(
            f"--size {long_side} gives an input of more than {config.max_pixels:,} pixels: "
            f"use at most {math.floor(max_scale * max(frame_shape))}, or inspect a part of the frame with --crop"
        )
    if not long_side:
        scale = min(max(math.sqrt(config.pixels / frame_pixels), config.min_scale), config.max_scale, max_scale)
        if scale < config.min_scale:
            logger.warning(
                "The frames are reduced %.1f times, so defects under about %d pixels may be missed. "
                "To find those, train one model for each part of the frame with --crop.",
                *(1 / scale, round(config.min_defect_pixels / scale)),
            )
    sides, tile_counts = [scale * side for side in frame_shape], [1, 1]
    while is_tiled and math.prod(sides) / math.prod(tile_counts) > config.max_tile_pixels:
        tile_counts[sides[0] / tile_counts[0] < sides[1] / tile_counts[1]] += 1  # divide the longer side of a tile
    height, width = (
        count * stride * max(2, round(side / count / stride)) for side, count in zip(sides, tile_counts, strict=True)
    )
    return PatchGrid((height, width), (tile_counts[0], tile_counts[1]))
