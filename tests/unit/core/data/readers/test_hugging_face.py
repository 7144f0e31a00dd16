"""Hugging Face data sets: image directories with metadata, and Parquet shards."""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from helpers.images import encode_image
from helpers.labels import (
    FRAMES,
    assert_reads_rectangles,
    create_frame,
    list_all_entries,
    list_labels,
    write_frames,
    write_text,
)
from kenlet.core.data.datasets import read_labeled_samples, read_unlabeled_samples
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing

CLASS_LABEL = {"names": ["grün", "red"], "_type": "ClassLabel"}


def write_shard(path, indices, create_fields, features):
    rows = [
        {"image": {"bytes": encode_image(create_frame(index), "PNG"), "path": None}} | create_fields(index)
        for index in indices
    ]
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    path.parent.mkdir(exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows).replace_schema_metadata(metadata), path)


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize("is_per_split", [True, False])
def test_metadata_gives_labels_and_directories_give_splits(tmp_path, suffix, is_per_split):
    lines = {}
    for index, _, name in FRAMES:
        directory = write_frames(tmp_path / "data" / ("train" if index < 3 else "test"), [index])
        file_name = f"{index}.png" if is_per_split else f"data/{directory.name}/{index}.png"
        line = f"{file_name},{name}" if suffix == "csv" else json.dumps({"file_name": file_name, "label": name})
        lines.setdefault(directory if is_per_split else tmp_path, ["file_name,label" * (suffix == "csv")]).append(line)
    for directory, file_lines in lines.items():
        write_text(directory / f"metadata.{suffix}", "\n".join(file_lines))
    assert list_labels(tmp_path) == [(str(index), name, "train" if index < 3 else "test") for index, _, name in FRAMES]


def test_metadata_objects_give_boxes(tmp_path):
    records = [
        {"file_name": f"{index}.png", "objects": {"bbox": [[120, 20, 60, 40]], "categories": [name]}}
        for index, _, name in FRAMES
    ]
    write_text(write_frames(tmp_path / "train") / "metadata.jsonl", "\n".join(map(json.dumps, records)))
    assert_reads_rectangles(tmp_path)


def test_shards_give_class_names_and_splits_and_an_unlabeled_test_split_is_not_used(tmp_path):
    for name, indices in {"train-00000-of-00002": [0], "train-00001-of-00002": [1], "validation-00000": [2, 3]}.items():
        write_shard(
            tmp_path / f"data/{name}.parquet", indices, lambda index: {"labels": index % 2}, {"labels": CLASS_LABEL}
        )
    write_shard(tmp_path / "data/test-00000.parquet", [4], lambda _: {"labels": -1}, {"labels": CLASS_LABEL})
    entries = sorted(list_all_entries(tmp_path), key=lambda entry: entry.split)
    assert [(entry.class_name, entry.split) for entry in entries] == [
        *[("grün", "train"), ("red", "train"), (None, "unlabeled"), ("grün", "validation"), ("red", "validation")]
    ]
    assert entries[-1].path.read_bytes() == encode_image(create_frame(3), "PNG")
    samples = read_labeled_samples(tmp_path, ["red", "grün"], Preprocessing(8), splits=["test", "validation"])
    assert [sample.label for sample in samples] == [1, 0]
    assert len(read_unlabeled_samples(tmp_path, Preprocessing(8))) == 5


@pytest.mark.parametrize("is_list_of_objects", [True, False])
def test_shard_objects_give_boxes(tmp_path, is_list_of_objects):
    def create_fields(index):
        fields = {"bbox": [120.0, 20.0, 60.0, 40.0], "category": index % 2}
        return {"objects": [fields] if is_list_of_objects else {key: [value] for key, value in fields.items()}}

    objects = [{"category": CLASS_LABEL}] if is_list_of_objects else {"category": {"feature": CLASS_LABEL}}
    write_shard(tmp_path / "train.parquet", range(4), create_fields, {"objects": objects})
    assert_reads_rectangles(tmp_path)


def test_a_git_lfs_pointer_and_a_missing_extra_are_named(tmp_path, monkeypatch):
    write_text(tmp_path / "train.parquet", "version 1\noid sha256:0\n")
    with pytest.raises(KenletError, match="not a Parquet file"):
        list_all_entries(tmp_path)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(KenletError, match="'parquet' extra"):
        list_all_entries(tmp_path)
