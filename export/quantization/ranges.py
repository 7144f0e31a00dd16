"""Per-channel activation statistics, measured on calibration images."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import onnx
from numpy.lib.stride_tricks import sliding_window_view

from kenlet.core.errors import require_extra
from kenlet.core.images import Pixels
from kenlet.export.graph.editing import copy_model

_MAX_WINDOWS_PER_SIDE = 28  # of a feature map; more would cost time and hardly change a covariance


class ActivationRange(NamedTuple):
    """The statistics of one tensor. Each array has one element per channel."""

    minimums: np.ndarray
    maximums: np.ndarray
    means: np.ndarray
    variances: np.ndarray
    position_count: int  # pixels or tokens per image
    covariance: np.ndarray | None = None  # between the elements of a (channels, height, width) window, if requested

    @property
    def minimum(self) -> float:
        """The lower end of the tensor's quantization range, which always includes 0."""
        return min(0.0, float(self.minimums.min()))

    @property
    def maximum(self) -> float:
        """The upper end of the tensor's quantization range."""
        return max(1e-6, float(self.maximums.max()))

    @property
    def step(self) -> float:
        """The scale of asymmetric 8-bit quantization over the range."""
        return (self.maximum - self.minimum) / 255

    @property
    def noise_variance(self) -> float:
        """The variance of the rounding error, step^2 / 12 (Bennett, "Spectra of quantized signals", 1948)."""
        return self.step**2 / 12

    def compute_noise_fraction(self, noise_variance: np.ndarray | float) -> float:
        """Return the mean over non-constant channels of `noise_variance` / (`noise_variance` + variance)."""
        fractions = (noise_variance / (noise_variance + self.variances + 1e-30))[self.variances > 0]
        return float(fractions.mean()) if len(fractions) else 0.0

    def divide_channels(self, scales: np.ndarray) -> "ActivationRange":
        """Return the statistics of the tensor after its channels are divided by `scales`."""
        minimums, maximums, means = self.minimums / scales, self.maximums / scales, self.means / scales
        if (covariance := self.covariance) is not None:
            window_scales = scales.repeat(len(covariance) // len(scales))
            covariance = covariance / np.outer(window_scales, window_scales)
        return ActivationRange(minimums, maximums, means, self.variances / scales**2, self.position_count, covariance)


def measure_ranges(
    model: onnx.ModelProto,
    tensor_names: list[str],
    batches: Sequence[Pixels],
    threads: int | None,
    window_shapes: Mapping[str, tuple[int, ...]] | None = None,
) -> dict[str, ActivationRange]:
    """Run `model` on `batches` with `threads`, and return the statistics of the float activations in `tensor_names`.

    The feature maps in `window_shapes` also get the covariance over windows of that height and width.
    """
    require_extra("cpu")
    from kenlet.runtime.backends.onnx_engine import OnnxEngine

    instrumented = copy_model(model)
    instrumented.graph.output.extend(onnx.ValueInfoProto(name=name) for name in tensor_names)
    engine = OnnxEngine(instrumented.SerializeToString(), "fp32", "cpu", threads, tuple(tensor_names))
    matmuls = (node for node in model.graph.node if node.op_type == "MatMul")
    channels_last_names = {name for node in matmuls for name in (node.input[0], *node.output)}
    batch_ranges: dict[str, list[ActivationRange]] = {name: [] for name in tensor_names}
    covariance_sums: dict[str, np.ndarray] = {}
    for pixels in batches:
        for name, values in zip(tensor_names, engine.infer(pixels), strict=True):
            if values.dtype == np.float32 and values.ndim > 1:
                channel_axis = 1 if values.ndim == 4 and name not in channels_last_names else -1
                batch_ranges[name].append(_compute_range(np.moveaxis(values, channel_axis, 0), len(pixels)))
                if window_shapes and name in window_shapes:
                    centered = values - batch_ranges[name][-1].means[:, None, None]
                    covariance = _compute_window_covariance(centered, window_shapes[name])
                    covariance_sums[name] = covariance_sums.get(name, 0) + covariance
    return {name: _merge_ranges(ranges, covariance_sums.get(name)) for name, ranges in batch_ranges.items() if ranges}


def _compute_range(channels: np.ndarray, image_count: int) -> ActivationRange:
    rows = channels.reshape(len(channels), -1)
    return ActivationRange(rows.min(1), rows.max(1), rows.mean(1), rows.var(1), rows.shape[1] // image_count)


def _compute_window_covariance(centered_maps: np.ndarray, window_shape: tuple[int, ...]) -> np.ndarray:
    """Return the second moments of the flattened windows of `centered_maps`, NCHW."""
    padded = np.pad(centered_maps, [(0, 0), (0, 0), *((size // 2, size // 2) for size in window_shape)])
    row_step, column_step = (-(-size // _MAX_WINDOWS_PER_SIDE) for size in centered_maps.shape[2:])
    windows = sliding_window_view(padded, window_shape, (2, 3))[:, :, ::row_step, ::column_step]
    rows = windows.transpose(1, 4, 5, 0, 2, 3).reshape(padded.shape[1] * np.prod(window_shape), -1)
    return rows @ rows.T / rows.shape[1]


def _merge_ranges(ranges: list[ActivationRange], covariance_sum: np.ndarray | None) -> ActivationRange:
    """Use extremes instead of percentiles: clipping a rarely active channel costs more than a smaller step gains."""
    minimums, maximums, means, variances, position_counts, _ = map(np.array, zip(*ranges, strict=True))
    total_variances, covariance = variances.mean(0) + means.var(0), None
    if covariance_sum is not None:
        deviations = (means - means.mean(0)).repeat(len(covariance_sum) // means.shape[1], 1)
        covariance = (covariance_sum + deviations.T @ deviations) / len(ranges)
    return ActivationRange(
        minimums.min(0), maximums.max(0), means.mean(0), total_variances, position_counts[0], covariance
    )
