"""The metadata of a .tflite file: Kenlet's JSON entries, and TFLite Model Metadata for MediaPipe and Android Studio.

LiteRT's Python package has no classes for metadata_schema.fbs, so its tables are written by field index.
"""

import io
import zipfile
from collections.abc import Mapping

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from kenlet.core.model_directory.manifest import ModelInfo
from kenlet.export.targets.litert.builder import serialize_model
from kenlet.runtime.backends.engine import INPUT_NAME, OUTPUT_NAMES

_LABELS_FILE = "labels.txt"
_MIN_PARSER_VERSION = "1.0.0"
# Enumeration values of metadata_schema.fbs.
_TENSOR_AXIS_LABELS = 2
_IMAGE_PROPERTIES = 2
_RGB = 1

# A table maps field indices to values. An int is stored as one byte.
type _Table = Mapping[int, int | str | _Table | list[_Table]]


def replace_metadata(content: bytes, info: ModelInfo) -> bytes:
    """Return the .tflite file `content` with metadata that describes `info`, in place of any that it had."""
    model = schema.ModelT.InitFromPackedBuf(content)
    entries = {name: text.encode() for name, text in info.to_graph_metadata().items()}
    entries["TFLITE_METADATA"] = _build_model_metadata()
    first_index = len(model.buffers) - len(model.metadata or ())  # the metadata's buffers are the last ones
    model.buffers[first_index:] = [schema.BufferT(np.frombuffer(value, np.uint8)) for value in entries.values()]
    model.metadata = [schema.MetadataT(name, index) for index, name in enumerate(entries, first_index)]
    file = io.BytesIO(serialize_model(model))
    with zipfile.ZipFile(file, "a") as archive:  # associated files are an uncompressed archive after the flatbuffer
        labels = "".join(" ".join(name.splitlines()) + "\n" for name in info.classes)
        archive.writestr(zipfile.ZipInfo(_LABELS_FILE), labels)  # a ZipInfo has a fixed date
    return file.getvalue()


def _build_model_metadata() -> bytes:
    """Describe an RGB image input, and name the outputs, of which the first has one element per label."""
    image_content: _Table = {0: _IMAGE_PROPERTIES, 1: {0: _RGB}}  # Content: union type, ImageProperties.color_space
    labels_file: _Table = {0: _LABELS_FILE, 2: _TENSOR_AXIS_LABELS}  # AssociatedFile: name, type
    # TensorMetadata: 0 name, 3 content, 6 associated_files
    inputs: list[_Table] = [{0: INPUT_NAME, 3: image_content}]
    outputs: list[_Table] = [{0: OUTPUT_NAMES[0], 6: [labels_file]}, *({0: name} for name in OUTPUT_NAMES[1:])]
    subgraph: _Table = {2: inputs, 3: outputs}  # SubGraphMetadata: input_tensor_metadata, output_tensor_metadata
    metadata: _Table = {0: "Kenlet", 3: [subgraph], 7: _MIN_PARSER_VERSION}  # name, subgraph_metadata, parser version
    builder = flatbuffers.Builder()
    builder.Finish(_write_table(builder, metadata), file_identifier=b"M001")
    return bytes(builder.Output())


def _write_table(builder: flatbuffers.Builder, table: _Table) -> int:
    """Write `table` after the objects that it references, and return its offset."""
    offsets = {}
    for index, value in table.items():
        if isinstance(value, str):
            offsets[index] = builder.CreateString(value)
        elif isinstance(value, Mapping):
            offsets[index] = _write_table(builder, value)
        elif isinstance(value, list):
            elements = [_write_table(builder, element) for element in value]
            builder.StartVector(4, len(elements), 4)
            for offset in reversed(elements):
                builder.PrependUOffsetTRelative(offset)
            offsets[index] = builder.EndVector()
    builder.StartObject(max(table) + 1)
    for index, value in table.items():
        if index in offsets:
            builder.PrependUOffsetTRelativeSlot(index, offsets[index], 0)
        else:
            builder.PrependUint8Slot(index, value, 0)
    return builder.EndObject()
