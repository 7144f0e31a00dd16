"""The model directory: the files that every command reads or writes. docs/model-folder.md specifies them."""

from kenlet.core.model_directory.description import ModelDescription, describe_model
from kenlet.core.model_directory.files import (
    ENGINE_FILE,
    FINGERPRINTS_FILE,
    HEAD_FILE,
    MANIFEST_FILE,
    OPTIMISM_FILE,
    REFERENCE_OUTPUTS_FILE,
    REPORT_FILE,
    SPLIT_FILE,
    TAUGHT_EXAMPLES_FILE,
    WEIGHTS_FILE,
    StoredSplit,
    measure_model_megabytes,
    read_manifest,
    read_out_of_fold_probabilities,
    read_split,
    verify_file,
    write_manifest,
    write_out_of_fold_probabilities,
)
from kenlet.core.model_directory.history import append_history, create_history_entry
from kenlet.core.model_directory.versions import rollback_model, stage_model_directory

__all__ = [
    "ENGINE_FILE",
    "FINGERPRINTS_FILE",
    "HEAD_FILE",
    "MANIFEST_FILE",
    "OPTIMISM_FILE",
    "REFERENCE_OUTPUTS_FILE",
    "REPORT_FILE",
    "SPLIT_FILE",
    "TAUGHT_EXAMPLES_FILE",
    "WEIGHTS_FILE",
    "ModelDescription",
    "StoredSplit",
    "append_history",
    "create_history_entry",
    "describe_model",
    "measure_model_megabytes",
    "read_manifest",
    "read_out_of_fold_probabilities",
    "read_split",
    "rollback_model",
    "stage_model_directory",
    "verify_file",
    "write_manifest",
    "write_out_of_fold_probabilities",
]
