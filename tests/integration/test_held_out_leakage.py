"""No near duplicate of a held-out sample trains, whichever input it comes from."""

from pathlib import Path

import pytest
from PIL import Image

from helpers.shapes import write_classes
from helpers.training import QUICK_OPTIONS
from kenlet.core.data.directories import list_images
from kenlet.distill import adapt, pipeline, train
from kenlet.distill.adaptation import pipeline as adaptation_pipeline


def get_identities(samples):
    """A copy has its original's file stem and directory name."""
    return {(Path(sample.path).parent.name, Path(sample.path).stem) for sample in samples}


@pytest.fixture(scope="module")
def directories(tmp_path_factory):
    """Labelled images, and re-encoded, resized copies of them."""
    originals, copies = (
        write_classes(tmp_path_factory.mktemp("originals"), 20, seed=9),
        tmp_path_factory.mktemp("copies"),
    )
    for path in list_images(originals):
        (copies / path.parent.name).mkdir(exist_ok=True)
        Image.open(path).resize((120, 90)).save(copies / path.relative_to(originals), quality=85)
    return originals, copies


@pytest.fixture
def capture_splits(monkeypatch, tmp_path, teacher):
    """Return a function that runs a command up to its training, and returns the splits."""

    def interrupt_training(splits, *_):
        raise KeyboardInterrupt(splits)

    def capture(command, data, **options):
        with pytest.raises(KeyboardInterrupt) as interruption:
            command(data, tmp_path / "model", teacher=teacher, **QUICK_OPTIONS, **options)
        return interruption.value.args[0]

    for module in (pipeline, adaptation_pipeline):
        monkeypatch.setattr(module, "run_pipeline", interrupt_training)
    return capture


@pytest.mark.parametrize(
    ("command", "option", "method"),
    [
        (train, "unlabeled", "kenlet"),
        (train, "unknown", "kenlet"),
        (adapt, "unlabeled", "kenlet"),
        (adapt, "unlabeled", "skd"),
    ],
)
def test_copies_of_held_out_samples_do_not_train(command, option, method, directories, capture_splits):
    originals, copies = directories
    splits = capture_splits(command, originals, method=method, **{option: copies})
    assert len(splits.held_out) >= 15 and not get_identities(splits.held_out) & get_identities(splits.all_training)
    assert sum(str(copies) in sample.path for sample in splits.all_training) >= 20  # the other copies still train
