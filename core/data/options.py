"""The options of the data set reader."""

from dataclasses import dataclass

from kenlet.core.options import option

BOX_ORIENTATIONS = ("upright", "stored")
NA_LABEL_MEANINGS = ("class", "missing")

_GROUP = "Reading labels"


@dataclass(frozen=True, kw_only=True)
class LabelOptions:
    """How labels are read. The options class of every command that takes labels inherits these fields."""

    innermost: bool = option(False, "Take the innermost directories as the classes, at any depth.")
    label_format: str | None = option(
        None, "The data set's format, such as directories, table, coco, yolo or voc. Default: detected.", _GROUP
    )
    label_column: str | None = option(None, "The column or attribute that holds the classes.", _GROUP)
    box_orientation: str | None = option(
        None, "upright or stored: whether boxes were drawn after or before the EXIF rotation.", _GROUP
    )
    na_label: str | None = option(None, "class or missing: what a label cell such as NA or NaN means.", _GROUP)


DEFAULT_LABEL_OPTIONS = LabelOptions()
