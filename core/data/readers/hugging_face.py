"""Hugging Face image data sets: Parquet shards with embedded images, and an image directory's metadata.jsonl."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from kenlet.core.data.archives import extract_once
from kenlet.core.data.entries import Entry, Listing, select_image_entries, to_declared_size
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers.context import ReadContext
from kenlet.core.data.readers.parsing import find_label_key, report_location
from kenlet.core.data.samples import compute_file_sha256
from kenlet.core.data.text_files import read_text
from kenlet.core.errors import KenletError, require_extra
from kenlet.core.images import Box

Record = Mapping[str, Any]
Label = tuple[str, Box | None]

_BATCH_ROWS = 64


def matches_file(path: Path) -> bool:
    """Return whether `path` is a Parquet file or is named metadata.jsonl."""
    return path.suffix.lower() == ".parquet" or path.name == "metadata.jsonl"


def read_files(paths: Sequence[Path], context: ReadContext) -> Listing:
    """Read the metadata files and the shards `paths` of the data set `context`."""
    shards = [path for path in paths if path.suffix.lower() == ".parquet" and path.stem != "metadata"]
    listing = context.read_files([path for path in paths if path not in shards], _parse_metadata)
    for path in shards:
        split = (context.infer_file_split(path) if context.is_directory else None) or "train"
        entries = _read_shard(path, context.options)
        is_unlabeled = split != "train" and all(entry.is_unlabeled for entry in entries)  # a competition's test split
        listing.entries += [entry._replace(split="unlabeled" if is_unlabeled else split) for entry in entries]
    return listing


def _parse_metadata(path: Path, context: ReadContext) -> Listing:
    features: Record = {}
    if path.suffix.lower() == ".parquet":
        parquet_file, features = _open_parquet(path)
        records = list(_iterate_records(path, parquet_file, parquet_file.schema_arrow.names))
    else:
        records = read_text(path).replace("\r", "\n").split("\n")  # `splitlines` also splits inside JSON strings
    images = []
    for number, record in enumerate(filter(lambda record: str(record).strip(), records), 1):
        with report_location(path, f"record {number}"):
            fields = json.loads(record) if isinstance(record, str) else record
            images.append(_parse_record(Path(fields["file_name"]), fields, features, context.options))
    return Listing(select_image_entries(images))


def _read_shard(path: Path, options: LabelOptions) -> list[Entry]:
    parquet_file, features = _open_parquet(path)
    schema = parquet_file.schema_arrow
    image_columns = [field.name for field in schema if str(field.type).startswith("struct<bytes:")]
    if not image_columns:
        raise KenletError(f"{path} has no column of embedded images, only {', '.join(schema.names)}: give another file")
    image_column = "image" if "image" in image_columns else image_columns[0]

    def write_images(directory: Path) -> None:
        for index, record in enumerate(_iterate_records(path, parquet_file, [image_column])):
            (directory / f"{index}.jpg").write_bytes((record[image_column] or {}).get("bytes") or b"")

    metadata = parquet_file.metadata
    byte_count = sum(metadata.row_group(index).total_byte_size for index in range(metadata.num_row_groups))
    directory = extract_once(path, compute_file_sha256(path), byte_count, write_images)  # decoded by content, not name
    images = []
    columns = [name for name in schema.names if name not in image_columns]
    for index, record in enumerate(_iterate_records(path, parquet_file, columns)):
        with report_location(path, f"row {index + 1}"):
            images.append(_parse_record(directory / f"{index}.jpg", record, features, options))
    return select_image_entries(images)


def _open_parquet(path: Path) -> tuple[Any, Record]:
    """Return the open file and its feature descriptions, which hold the class names."""
    require_extra("parquet")
    import pyarrow.parquet

    try:
        parquet_file = pyarrow.parquet.ParquetFile(path)
        description = json.loads((parquet_file.schema_arrow.metadata or {}).get(b"huggingface", "{}"))
    except (OSError, ValueError) as error:
        raise KenletError(f"{path} is not a Parquet file ({error}): download it again, with Git LFS") from error
    return parquet_file, description.get("info", {}).get("features", {})


def _iterate_records(path: Path, parquet_file: Any, columns: list[str]) -> Iterator[Any]:
    try:
        for batch in parquet_file.iter_batches(_BATCH_ROWS, columns=columns):
            yield from batch.to_pylist()
    except (OSError, ValueError) as error:
        raise KenletError(f"{path} is damaged ({error}): download it again") from error


def _parse_record(image: Path, record: Record, features: Record, options: LabelOptions) -> tuple[Entry, list[Label]]:
    size = to_declared_size(record.get("width"), record.get("height"))
    entry = Entry(image, declared_size=size)
    if (objects := record.get("objects")) is None or (options.label_column and find_label_key(record, options)):
        if (key := find_label_key(record, options)) is None:
            return entry, []
        values = record[key] if isinstance(record[key], list) else [record[key]]
        return entry, [(name, None) for value in values if (name := _get_name(value, features.get(key)))]
    if isinstance(objects, dict):  # one list per field
        objects = [dict(zip(objects, values, strict=True)) for values in zip(*objects.values(), strict=True)]
    labels: list[Label] = []
    for fields in objects:
        if (key := find_label_key(fields, options)) is None:
            raise ValueError(f"no field of its objects ({', '.join(fields)}) is a label: choose with --label-column")
        left, top, width, height = map(float, fields["bbox"])
        if name := _get_name(fields[key], _unwrap_lists(features.get("objects")).get(key)):
            labels.append((name, (left, top, left + width, top + height)))
    return entry, labels


def _get_name(value: object, feature: Any) -> str | None:
    """Return the class name of `value`. A ClassLabel feature stores an index, and -1 for no label."""
    names = _unwrap_lists(feature).get("names")
    if names and isinstance(value, int):
        return names[value] if value >= 0 else None
    return None if value is None else str(value).strip() or None


def _unwrap_lists(feature: Any) -> Record:
    """Return the element type of a Sequence or List `feature`."""
    while isinstance(feature, list) or (feature and "feature" in feature):
        feature = feature[0] if isinstance(feature, list) else feature["feature"]
    return feature or {}
