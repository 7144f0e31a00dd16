"""The writer modules of the export targets. A row of `kenlet.core.targets.TARGETS` names each one.

A writer module defines:

- `write_model(model, directory)`: convert the ONNX graph `model`, and write the row's `files` in `directory`.
- `write_metadata(directory, info)`: store `info.to_graph_metadata()` in those files, replacing earlier values.
- `rewrite_threshold(directory, value)`: set the constant named "threshold" in those files.
- `rewrite_decision(directory, decision)`, optional: compute `label` by the ONNX graph `decision`, for `--recall`.
- `rewrite_head(source_directory, head, threshold, directory)`, optional: `teach` rejects targets without it.
- `translate_graph(model)`, if the row has an `export_extra`: raise KenletError if `model` cannot be converted.

If no existing backend runs the files, the same module can define the `BaseEngine` subclass that the row names.
"""
