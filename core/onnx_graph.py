"""Loading and pruning of self-contained ONNX graphs."""

from collections.abc import Sequence
from pathlib import Path

import onnx
from onnx.external_data_helper import uses_external_data

from kenlet.core.errors import KenletError, NoEmbeddingError


def read_graph(path: Path, outputs: Sequence[str] | None = None) -> onnx.ModelProto:
    """Load an ONNX file without reading any file that it references.

    Args:
        path: The ONNX file.
        outputs: Names of float tensors that replace the graph's outputs. Nodes that they do not need are removed.

    Raises:
        KenletError: The file has external data, subgraphs or functions.
        NoEmbeddingError: No node produces `outputs`.
    """
    model = onnx.load(path, load_external_data=False)
    attributes = [attribute for node in model.graph.node for attribute in node.attribute]
    tensors = [*model.graph.initializer, *(attribute.t for attribute in attributes)]
    has_subgraphs = any(attribute.HasField("g") for attribute in attributes)
    if model.functions or has_subgraphs or any(map(uses_external_data, tensors)):
        raise KenletError(
            f"{path} has external data, subgraphs or functions, which may name other files: export the model again"
        )
    if outputs and list(outputs) != [output.name for output in model.graph.output]:
        if not (nodes := list_upstream_nodes(model, outputs)):
            raise NoEmbeddingError
        replace_nodes(model, nodes)
        del model.graph.output[:]
        for name in outputs:
            model.graph.output.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
    return model


def list_upstream_nodes(model: onnx.ModelProto, tensor_names: Sequence[str]) -> list[onnx.NodeProto]:
    """Return the nodes of `model` that `tensor_names` depend on, in topological order."""
    required_names, nodes = set(tensor_names), []
    for node in reversed(model.graph.node):
        if required_names.intersection(node.output):
            required_names.update(filter(None, node.input))
            nodes.append(node)
    return nodes[::-1]


def replace_nodes(model: onnx.ModelProto, nodes: list[onnx.NodeProto]) -> None:
    """Set the nodes of `model` to `nodes`, and remove the initializers that none of them consumes."""
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    input_names = {name for node in nodes for name in node.input}
    for index in reversed(range(len(model.graph.initializer))):
        if model.graph.initializer[index].name not in input_names:
            del model.graph.initializer[index]
