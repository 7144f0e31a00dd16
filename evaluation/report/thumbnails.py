"""The images of a report's cards, as data URLs."""

from collections.abc import Sequence

from msgspec.structs import replace
from PIL import Image

from kenlet.core.images import Box, Preprocessing, read_pixels
from kenlet.core.model_directory.manifest import PATCH_DISTANCE
from kenlet.evaluation.report.results import Decision
from kenlet.runtime import Classifier, Heatmap
from kenlet.runtime.data_url import encode_data_url
from kenlet.runtime.heatmaps.masking import MASK_COUNT
from kenlet.runtime.heatmaps.overlay import draw_heatmaps

_THUMBNAIL_SIZE = 160
_HEATMAP_MULTIPLY_ADDS = 100e9  # the budget for the heatmaps of one model: a few seconds on two cores
_MIN_HEATMAP_COUNT = 4


def encode_thumbnail(path: str, box: Box | None, preprocessing: Preprocessing) -> str:
    """Return the sample at `path` and `box`, cropped as the model's input is by `preprocessing`."""
    return encode_data_url(_read_thumbnail(path, box, preprocessing))


def encode_overlays(classifier: Classifier, decisions: Sequence[Decision]) -> list[str]:
    """Return the thumbnails of the first `decisions` with the heatmaps of `classifier`, within the budget."""
    manifest, overlays = classifier.manifest, []
    multiply_adds = manifest.multiply_adds * (1 if manifest.score == PATCH_DISTANCE else MASK_COUNT)
    for decision in decisions[: max(_MIN_HEATMAP_COUNT, int(_HEATMAP_MULTIPLY_ADDS / multiply_adds))]:
        preprocessing = replace(manifest.preprocessing, crop=decision.box or manifest.preprocessing.crop)
        # The report's prediction may be out of fold, and then differ from the classifier's.
        evidence = classifier.compute_evidence(
            read_pixels(decision.path, preprocessing), decision.label or decision.closest
        )
        thumbnail = _read_thumbnail(decision.path, decision.box, preprocessing)
        heatmap = Heatmap.from_evidence(evidence, (0, 0, *thumbnail.size), thumbnail.size)
        overlays.append(encode_data_url(draw_heatmaps(thumbnail, [heatmap])))
    return overlays


def _read_thumbnail(path: str, box: Box | None, preprocessing: Preprocessing) -> Image.Image:
    thumbnail_preprocessing = replace(preprocessing, size=_THUMBNAIL_SIZE, crop=box or preprocessing.crop)
    return Image.fromarray(read_pixels(path, thumbnail_preprocessing))
