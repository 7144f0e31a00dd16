"""Builds and edits ONNX graphs."""
