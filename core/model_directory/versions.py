"""Creating and replacing a model directory, and restoring the version that was replaced."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kenlet.core.data.directories import SYSTEM_FILES, StrPath
from kenlet.core.errors import KenletError
from kenlet.core.model_directory.files import MANIFEST_FILE, WEIGHTS_FILE, list_model_files, read_manifest
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.storage import get_previous_directory, recover_directory, restore_previous_directory, stage_directory
from kenlet.core.text import format_truncated_list


@contextmanager
def stage_model_directory(out: StrPath, overwrite: bool, *, with_weights: bool = True) -> Iterator[Path]:
    """Yield an empty directory that becomes `out` when the block succeeds. A replaced model is kept for a rollback.

    Args:
        out: The path of the model directory.
        overwrite: Allow replacing an existing model.
        with_weights: Whether the block will write torch weights. A trained model is only replaced by one with weights,
            and False reports that error before the block runs.

    Raises:
        KenletError: `out` must not or cannot be replaced.
    """

    def validate() -> None:
        _validate_destination(Path(out), overwrite, with_weights)

    with stage_directory(Path(out), validate, keep_previous=True) as staging:
        yield staging
        with_weights = (staging / WEIGHTS_FILE).exists()  # for the validation after the block


def rollback_model(model_directory: StrPath) -> Manifest:
    """Exchange `model_directory` with the version that it replaced. A second call undoes the first.

    Returns:
        The manifest of the restored version.

    Raises:
        KenletError: There is no intact previous version, or another run is writing the directory.
    """
    path = Path(model_directory)
    previous = get_previous_directory(path)
    recover_directory(path)
    if not path.is_dir():
        raise KenletError(f"{path} is not a model directory: pass the --out of the command to undo")
    if not (previous / MANIFEST_FILE).is_file():
        raise KenletError(f"{path} has no previous version: one is kept when --overwrite replaces a model")
    manifest = read_manifest(previous)
    _validate_no_unlisted_files(path, "move them elsewhere")
    restore_previous_directory(path)
    return manifest


def _validate_destination(out: Path, overwrite: bool, with_weights: bool) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise KenletError(f"{out} exists and is not a directory: choose another --out")
    if not (names := _list_entries(out)):
        return
    _validate_no_unlisted_files(out, "choose another --out")
    if WEIGHTS_FILE in names and not with_weights:
        raise KenletError(f"{out} holds a trained model, whose weights would be lost: choose another --out")
    if not overwrite:
        raise KenletError(f"{out} already holds a model: choose another --out, or pass --overwrite")


def _validate_no_unlisted_files(directory: Path, remedy: str) -> None:
    """The user's own files must not move into the previous version, which a later update deletes."""
    if unlisted_names := sorted(_list_entries(directory) - list_model_files(directory)):
        examples = format_truncated_list(unlisted_names)
        raise KenletError(f"{directory} holds files that Kenlet did not write ({examples}): {remedy}")


def _list_entries(directory: Path) -> set[str]:
    return {entry.name for entry in directory.iterdir() if entry.name.lower() not in SYSTEM_FILES}
