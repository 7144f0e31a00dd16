"""Migration of format 1 graphs, whose embedding tensor has no fixed name."""

import onnx

from kenlet.runtime.backends.engine import EMBEDDING_NAME


def name_embedding(model: onnx.ModelProto) -> None:
    """Rename the embedding tensor of `model` to EMBEDDING_NAME, unless a tensor already has that name.

    Format 1 nodes are named after torch modules, and the embedding is the first backbone output that the head consumes.
    """
    if any(EMBEDDING_NAME in node.output for node in model.graph.node):
        return
    head_inputs = (name for node in model.graph.node if node.name.startswith("/head/") for name in node.input)
    old_name = next(name for name in head_inputs if name.startswith("/backbone/"))
    for node in model.graph.node:
        for names in (node.input, node.output):
            names[:] = [EMBEDDING_NAME if name == old_name else name for name in names]
