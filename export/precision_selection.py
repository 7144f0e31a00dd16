"""The precisions that an export tries, and the choice among the timed variants."""

from collections.abc import Sequence

from kenlet.core.errors import KenletError
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.targets import TARGETS
from kenlet.export.options import ExportOptions
from kenlet.export.results import PrecisionTrial
from kenlet.runtime.backends import get_engine_class

_TIE_RATIO = 1.1  # latencies or sizes within this factor of the best are tied


def list_candidate_precisions(source: Manifest, options: ExportOptions, device: str, has_samples: bool) -> list[str]:
    """Return the precisions to try, from the lowest to the highest.

    Args:
        source: The manifest of the model to export.
        options: The export's options.
        device: The device that times and checks the variants.
        has_samples: Whether labelled samples are available for the parity check.

    Raises:
        KenletError: `options` cannot be satisfied from this source, on this device or without samples.
    """
    requested, target, threshold = options.precision, TARGETS[options.target], source.threshold
    if not has_samples and not (options.keep in (None, threshold.keep) and options.shift in (None, threshold.shifted)):
        raise KenletError("changing --keep or --shift requires images that the model did not train on: pass --data DIR")
    if source.precision != "fp32" and is_precision_portable(source, options):
        if requested not in ("auto", source.precision):
            raise KenletError(
                f"the model is already {source.precision}: export --precision {requested} from the trained directory"
            )
        return [source.precision]
    if requested == "fp32" or (requested == "auto" and (uses_cpu_fallback(options, device) or not has_samples)):
        return ["fp32"]
    if not has_samples:
        raise KenletError(
            f"--precision {requested} must be checked on images that the model did not train on: pass --data DIR"
        )
    float_types = get_engine_class(target.get_backend(device)).get_native_float_types(device)
    if options.repository:  # a model server would also run the head in bf16
        float_types.discard("bf16")
    if requested == "bf16" and requested not in float_types:  # bf16 is an engine setting, so no graph can emulate it
        raise KenletError("--precision bf16 requires a device that supports it, and no --repository: use auto")
    if requested != "auto":
        return [requested]
    return [precision for precision in target.precisions if precision == "int8" or precision in float_types]


def is_precision_portable(source: Manifest, options: ExportOptions) -> bool:
    """Return whether the target in `options` runs the graph of `source` unchanged. Targets differ in int8 form."""
    source_rules, rules = TARGETS[source.target].quantization_rules, TARGETS[options.target].quantization_rules
    return source.precision != "int8" or source_rules.symmetric == rules.symmetric


def uses_cpu_fallback(options: ExportOptions, device: str) -> bool:
    """Return whether the target in `options` runs in its CPU fallback on `device`, where latency is meaningless."""
    target = TARGETS[options.target]
    return target.get_backend(device) is target.cpu_fallback


def select_preferred_trial(trials: Sequence[PrecisionTrial]) -> int:
    """Return the index of the fastest of `trials`. Ties go to the smallest, then to the last (highest precision)."""
    min_latency = min(trial.milliseconds for trial in trials)
    fastest = [trial for trial in trials if trial.milliseconds <= _TIE_RATIO * min_latency]
    min_size = min(trial.megabytes for trial in fastest)
    smallest = [trial for trial in fastest if trial.megabytes <= _TIE_RATIO * min_size]
    return trials.index(smallest[-1])
