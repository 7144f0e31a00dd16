"""Compiles, calibrates and teaches models without torch. ONNX is imported lazily, so `predict` starts without it."""

from kenlet.core.options import use_signature_of
from kenlet.export.options import CalibrateJob, CalibrateOptions, ExportJob, ExportOptions, TeachJob, TeachOptions
from kenlet.export.results import CalibrationReport, ExportReport, RegressionError, TeachReport

__all__ = [
    "CalibrateOptions",
    "CalibrationReport",
    "ExportOptions",
    "ExportReport",
    "RegressionError",
    "TeachOptions",
    "TeachReport",
    "calibrate",
    "export",
    "teach",
]


@use_signature_of(ExportJob)
def export(job: ExportJob) -> ExportReport:
    """Compile a model for a target, at the fastest precision that passes the parity check.

    Args:
        model: A trained model directory, or an ONNX export.
        out: The model directory to write.
        **options: The fields of `ExportOptions`.

    Raises:
        RegressionError: The new model is worse than `model`, and `allow_regression` is not set.
        KenletError: No precision passes, or an input is invalid. Nothing is written.
    """
    from kenlet.export.compilation import compile_model

    return compile_model(job)


@use_signature_of(CalibrateJob)
def calibrate(job: CalibrateJob) -> CalibrationReport:
    """Write a copy of a model with a threshold that is set on images from the target domain.

    Args:
        model: A model directory.
        photos: Class directories, a label file, or a directory of unlabelled images.
        out: The model directory to write.
        **options: The fields of `CalibrateOptions`.

    Raises:
        RegressionError: The new model is worse than `model`, and `allow_regression` is not set.
        KenletError: The images cannot determine a threshold, or an input is invalid. Nothing is written.
    """
    from kenlet.export.calibration import calibrate_model

    return calibrate_model(job)


@use_signature_of(TeachJob)
def teach(job: TeachJob) -> TeachReport:
    """Write a copy of a model whose head has new classes, more samples or unknown examples.

    Args:
        model: A model directory.
        data: Class directories or a label file. It may be None with `unknown` or `forget`.
        out: The model directory to write.
        **options: The fields of `TeachOptions`.

    Raises:
        RegressionError: The new model is worse than `model`, and `allow_regression` is not set.
        KenletError: The model cannot be taught, or an input is invalid. Nothing is written.
    """
    from kenlet.export.incremental.pipeline import teach_model

    return teach_model(job)
