import shutil
from datetime import UTC, datetime, timedelta
from importlib.metadata import version

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from helpers.released import RELEASED
from kenlet.core.data.samples import UNKNOWN, Sample
from kenlet.core.model_directory import append_history, read_manifest, write_manifest
from kenlet.core.model_directory.history import summarize_samples
from kenlet.core.model_directory.manifest import FORMAT_VERSION
from kenlet.evaluation.held_out import evaluate_held_out

SAMPLES = [Sample(f"/private/{index}.jpg", str(index), label) for index, label in enumerate([0, 0, 0, 1, UNKNOWN])]


@pytest.mark.parametrize(("name", "format_version"), [("onnx", 1), ("format2/onnx", 2)])
def test_derived_model_records_its_parent_in_the_current_format(name, format_version, tmp_path):
    directory = shutil.copytree(RELEASED / name, tmp_path / "model")
    parent = read_manifest(directory)
    write_manifest(directory, append_history(parent, "calibrate", SAMPLES))
    child = read_manifest(directory)
    (entry,) = child.history
    assert (parent.format_version, child.format_version) == (format_version, FORMAT_VERSION)
    assert entry.parent_id == parent.model_id != child.model_id
    assert entry.kenlet_version == version("kenlet") and datetime.now(UTC) - entry.created < timedelta(minutes=1)
    assert (entry.data.class_counts, entry.data.unknown_count) == ({parent.classes[0]: 3, parent.classes[1]: 1}, 1)
    assert "private" not in (directory / "manifest.json").read_text("utf-8")


@given(st.permutations(SAMPLES + SAMPLES[:2]))
def test_data_summary_depends_on_content_and_labels_only(samples):
    expected = summarize_samples("ab", SAMPLES)
    assert summarize_samples("ab", [replace(sample, path="moved.jpg") for sample in samples]) == expected
    assert summarize_samples("ba", samples).sha256 != expected.sha256
    assert summarize_samples("ab", samples, [Sample("new.jpg", "new")]).sha256 != expected.sha256


def test_removed_class_is_removed_from_earlier_entries():
    manifest = replace(read_manifest(RELEASED / "onnx"), classes=["kept", "removed"])
    metrics = evaluate_held_out(manifest.classes, SAMPLES, np.array([0, 0, 1, 1, 0]), "held-out images")
    assert (metrics.sample_count, metrics.accuracy, metrics.balanced_accuracy) == (4, 0.75, pytest.approx(5 / 6))
    manifest = append_history(manifest, "export", SAMPLES, metrics=metrics)
    first, _ = append_history(replace(manifest, classes=["kept"]), "teach").history
    assert (first.data.class_counts, first.metrics.class_recalls) == ({"kept": 3}, {"kept": pytest.approx(2 / 3)})
