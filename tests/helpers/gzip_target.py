"""A complete export target in one module, with its writer and its engine: a gzip-compressed ONNX file."""

import gzip

import onnx

from kenlet.export.graph.decision import set_threshold
from kenlet.runtime.backends.onnx_engine import OnnxEngine

MODEL_FILE = "model.onnx.gz"


def read_model(directory):
    return onnx.load_from_string(gzip.decompress((directory / MODEL_FILE).read_bytes()))


def write_model(model, directory):
    (directory / MODEL_FILE).write_bytes(gzip.compress(model.SerializeToString()))


def write_metadata(directory, info):
    model = read_model(directory)
    onnx.helper.set_model_props(model, info.to_graph_metadata())
    write_model(model, directory)


def rewrite_threshold(directory, value):
    model = read_model(directory)
    set_threshold(model, value)
    write_model(model, directory)


class GzipEngine(OnnxEngine):
    def __init__(self, path, *arguments):
        super().__init__(gzip.decompress(path.read_bytes()), *arguments)
