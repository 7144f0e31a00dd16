"""Code that several packages share: images, data sets, heads, the model directory, options and errors."""

import os

# These libraries send telemetry unless it is disabled before they load. Every other package imports this one first.
for _variable in ("ORT_DISABLE_TELEMETRY", "OPENVINO_TELEMETRY_OPTOUT", "NNCF_CI", "HF_HUB_DISABLE_TELEMETRY"):
    os.environ.setdefault(_variable, "1")
