"""Translation of ONNX graphs to the LiteRT flatbuffer format."""
