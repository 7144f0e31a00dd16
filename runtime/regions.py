"""The regions of an image that are classified separately."""

from collections.abc import Mapping, Sequence

from kenlet.core.errors import UsageError
from kenlet.core.images import Box, BoxLike, parse_region, validate_box

Crop = BoxLike | Mapping[str, BoxLike] | None  # one box, or several by name
Regions = dict[str | None, Box | None]  # a single unnamed region has the key None; a box of None is the whole image


def parse_crops(arguments: Sequence[str]) -> Crop:
    """Parse `arguments` of the form "[NAME=]L,T,R,B". Among several, an unnamed crop is named by its text.

    Raises:
        UsageError: An argument is not a valid box, or two have the same name.
    """
    regions = list(map(parse_region, arguments))
    if len(regions) == 1 and regions[0][0] is None:
        return regions[0][1]
    boxes_by_name = {name or argument: box for (name, box), argument in zip(regions, arguments, strict=True)}
    if len(boxes_by_name) < len(regions):
        raise UsageError("two crops have the same name: make each name unique, as in --crop left=0,0,0.5,1")
    return boxes_by_name or None


def resolve_regions(crop: Crop, stored_crop: Box | None) -> Regions:
    """Return the validated boxes of `crop` by name, or the model's `stored_crop` if `crop` is None.

    Raises:
        UsageError: `crop` is an empty mapping, or has an invalid box.
    """
    if not isinstance(crop, Mapping):
        return {None: stored_crop if crop is None else validate_box(crop)}
    if not crop:
        raise UsageError("crop is an empty mapping: pass at least one region, or None")
    return {name: validate_box(box) for name, box in crop.items()}
