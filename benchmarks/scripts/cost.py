"""Times the default recipe beside the paper's, which is extrapolated from its first steps.

python -m kenlet.benchmarks.scripts.cost DATA TARGET HYBRIDNESS   a whole default run, with a cold teacher cache
python -m kenlet.benchmarks.scripts.cost DATA TARGET HYBRIDNESS --loops   images a second, for the paper's network
"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import torch
import typer

from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.reproduce.hdg import split_sources
from kenlet.benchmarks.reproduce.protocols import find_protocol
from kenlet.core.data.datasets import Dataset, read_labeled_samples
from kenlet.distill import TrainOptions
from kenlet.distill.config.recipe import DefaultConfig, ErmConfig
from kenlet.distill.config.resolution import DEFAULT_BATCH_SIZE, PAPER_SIZE, PAPER_STEPS, resolve_teachers
from kenlet.distill.data.splits import DataSplits, count_domains
from kenlet.distill.methods.default import DefaultMethod
from kenlet.distill.methods.scipd import SciPdMethod
from kenlet.distill.pipeline import plan_training, train_on_dataset
from kenlet.distill.summary import Destination
from kenlet.distill.training.context import TrainingContext, open_teachers
from kenlet.distill.training.loop import fit

_PAPER_OPTIONS = TrainOptions(method="scipd", preset="paper")


def compare_costs(data: Path, target: str, hybridness: str, steps: int = 20, loops: bool = False) -> None:
    """Time training on the domains of `data` other than `target`, split at `hybridness`.

    A training loop is timed over `steps` steps. With `loops`, only the loops' throughputs are compared.
    """
    protocol = find_protocol(data)
    samples = {
        name: read_labeled_samples(directory, protocol.known, _PAPER_OPTIONS.build_preprocessing())
        for name, directory in protocol.domains.items()
    }
    dataset = split_sources(protocol, samples, target, hybridness, seed=0)
    batch_size = DEFAULT_BATCH_SIZE * count_domains(dataset.train)
    if loops:
        default = TrainOptions(student=_PAPER_OPTIONS.student_name, size=PAPER_SIZE, batch=batch_size, shift=True)
        variants = {"Paper": _PAPER_OPTIONS, "Default": default, "Compiled": replace(default, compile=True)}
        for name, options in variants.items():
            step_seconds = _measure_step_seconds(dataset, replace(options, passes=steps * batch_size), warmup_steps=3)
            print(f"{name}: {batch_size / step_seconds:.0f} images a second")
    else:
        with tempfile.TemporaryDirectory() as cache_directory, tempfile.TemporaryDirectory() as model_directory:
            os.environ["KENLET_CACHE"] = cache_directory
            start = time.perf_counter()
            train_on_dataset(dataset, Destination(Path(model_directory), Path(model_directory)), TrainOptions())
            default_seconds = time.perf_counter() - start
            paper_options = replace(_PAPER_OPTIONS, passes=steps * batch_size)
            paper_seconds = PAPER_STEPS * _measure_step_seconds(dataset, paper_options, warmup_steps=0)
        print(
            f"Default: {default_seconds:.0f} s. The paper's recipe: {paper_seconds / 3600:.1f} h, "
            f"{paper_seconds / default_seconds:.0f} times as long."
        )
    print(torch.cuda.get_device_name() if torch.cuda.is_available() else describe_processor())


def _measure_step_seconds(dataset: Dataset, options: TrainOptions, warmup_steps: int) -> float:
    splits = DataSplits(classes=dataset.classes, train=dataset.train, calibration=dataset.held_out)
    teachers, teacher_config = open_teachers(options, resolve_teachers(options, count_domains(splits.train)))
    recipe, _ = plan_training(splits, options, teachers, teacher_config)
    context, config = TrainingContext(recipe, splits, teachers), recipe.method
    assert isinstance(config, DefaultConfig | ErmConfig)
    method = DefaultMethod(context, config) if isinstance(config, DefaultConfig) else SciPdMethod(context, config)
    for batch_indices in filter(len, (method.batch_indices[:warmup_steps], method.batch_indices)):
        method.batch_indices = batch_indices
        start = time.perf_counter()
        fit(method, context.get_checkpoint())  # its last statement synchronises with the device
        context.get_checkpoint("*").delete()
    return (time.perf_counter() - start) / len(method.batch_indices)


if __name__ == "__main__":
    typer.run(compare_costs)
