"""The labelling application: clusters unlabelled images, finds label issues, and serves a page to resolve both."""

from dataclasses import dataclass
from pathlib import Path

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.errors import UsageError, require_extra
from kenlet.core.images import Box
from kenlet.core.model_directory import read_manifest
from kenlet.core.options import use_signature_of
from kenlet.review.options import AnalysisJob, ReadOptions, ReviewJob, ReviewOptions

__all__ = ["ReadOptions", "ReviewOptions", "ReviewRow", "is_training_table", "review", "review_rows"]


@dataclass(frozen=True)
class ReviewRow:
    """The analysis of one image, or of one box in an image.

    Attributes:
        path: The image file.
        label: The given class name, or None.
        suggested: The most probable class name, or None for unknown.
        cluster: The cluster index, from 0 for the largest. None if `label` is one of the model's classes.
        box: The box, or None for the whole image.
        unknown: Whether the sample was given as one that the model must reject.
    """

    path: str
    label: str | None
    suggested: str | None
    cluster: int | None
    box: Box | None = None
    unknown: bool = False


@use_signature_of(AnalysisJob)
def review_rows(job: AnalysisJob) -> list[ReviewRow]:
    """Analyze images without starting a server or writing a label table.

    Args:
        model: A trained or exported model directory.
        data: A directory of images or of class directories, or a label file.
        **options: The fields of `ReadOptions`.

    Returns:
        One row per image or box: label issues first, then unlabelled samples, then the other labels.

    Raises:
        KenletError: `model` has no Gaussian head, or `data` contains no readable image.
    """
    require_extra("serve")
    from kenlet.review.analysis import analyze_entries
    from kenlet.review.loading import ReviewedModel, list_review_entries

    model = ReviewedModel.load(job.model)
    analysis = analyze_entries(model, list_review_entries(job, model.manifest.classes), job)
    cluster_indices = {index: cluster for cluster, members in enumerate(analysis.clusters) for index in members}

    def build_row(index: int) -> ReviewRow:
        entry, suggested = analysis.entries[index], analysis.suggestions[index].class_name
        cluster = cluster_indices.get(index)
        return ReviewRow(str(entry.path), entry.class_name, suggested, cluster, entry.box, entry.is_unknown)

    return list(map(build_row, analysis.review_order))


@use_signature_of(ReviewJob)
def review(job: ReviewJob) -> Path:
    """Serve the review page until the process is interrupted.

    Args:
        model: A trained or exported model directory.
        data: A directory of images or of class directories, or a label file.
        **options: The fields of `ReviewOptions`.

    Returns:
        The path of the label table, which is saved after every action.

    Raises:
        KenletError: `model` or `data` is unusable, the table is locked or unwritable, or the port is in use.
    """
    require_extra("serve")
    from kenlet.review.analysis import analyze_entries
    from kenlet.review.app import create_app
    from kenlet.review.label_table import get_default_table_path, open_label_table
    from kenlet.review.loading import ReviewedModel, list_review_entries
    from kenlet.runtime.server.web.listening import open_listener, serve_app

    model = ReviewedModel.load(job.model)
    entries = list_review_entries(job, model.manifest.classes)
    table_path = Path(job.out or get_default_table_path(Path(job.data)))
    if job.ignore_labels and table_path.exists() and table_path.samefile(job.data):
        raise UsageError(f"--ignore-labels would erase the labels in {job.data}: choose another --out")
    # The table and the port are acquired first, so a run that cannot have them embeds and writes nothing.
    with open_label_table(table_path) as table, open_listener(job) as listener:
        analysis = analyze_entries(model, entries, job)
        table.merge_entries(entries, job.ignore_labels)
        serve_app(create_app(analysis, table, job), listener, f"Saving to {table_path}. Stop with Ctrl+C. Review")
    return table_path


def is_training_table(table_path: Path, model_directory: Path) -> bool:
    """Return whether the table at `table_path` was given with labels for every class of the model in `model_directory`.

    Such a table is a corrected training set, for `train`. Any other adds to the model, through `teach`.
    """
    from kenlet.review.label_table import LabelTable

    class_keys = set(map(normalize_class_name, read_manifest(model_directory).classes))
    return class_keys <= LabelTable(table_path).given_class_keys
