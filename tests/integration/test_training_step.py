"""A training step never waits for the device. No GPU is needed to check that."""

from unittest.mock import Mock

import pytest
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from helpers.training import TINY_STUDENT
from kenlet.core.errors import KenletError
from kenlet.distill import AdaptOptions, TrainOptions
from kenlet.distill.config.resolution import DatasetStatistics, resolve_recipe, resolve_teachers
from kenlet.distill.data.splits import DataSplits
from kenlet.distill.methods import METHOD_TRAINERS
from kenlet.distill.models.registry import get_student_spec
from kenlet.distill.pipeline import read_dataset
from kenlet.distill.training import loop
from kenlet.distill.training.context import TrainingContext, open_teachers

RUNS = {
    "cached teachers": (TrainOptions, {"second_teacher": TINY_STUDENT}),
    "online teachers": (TrainOptions, {"second_teacher": TINY_STUDENT, "online_teacher": True}),
    "styles": (TrainOptions, {"shift": True}),
    "scipd": (TrainOptions, {"method": "scipd", "online_teacher": True}),
    "skd": (AdaptOptions, {"method": "skd", "runs": 1}),
}
DOWNLOADS = {"item", "tolist", "numpy", "cpu", "__bool__", "__float__", "__int__", "__index__"}
UPLOADS = {"tensor", "new_tensor", "from_numpy"}


class ForbidTransfers(TorchFunctionMode):
    """Fails on each call that would wait for a copy to or from a GPU."""

    host_tensor = None

    def __torch_function__(self, function, types, arguments=(), options=None):
        name, options = function.__name__, options or {}
        assert name not in UPLOADS and (name not in DOWNLOADS or arguments[0] is self.host_tensor), name
        result = function(*arguments, **options)
        if name == "randperm" and "device" not in options:
            self.host_tensor = result
        return result


def run_steps(name, directory, teacher):
    """Take three steps of the run called `name`."""
    options_type, arguments = RUNS[name]
    shared = {"size": 32, "passes": 24, "batch": 8, "mixed_precision": False, "device": "cpu"}
    options = options_type(student=TINY_STUDENT, teacher=teacher, **shared, **arguments)
    dataset = read_dataset(directory, options)
    splits = DataSplits(
        classes=dataset.classes, train=dataset.train[::8], calibration=[], unlabeled=dataset.train[1::16]
    )
    teachers, teacher_config = open_teachers(options, resolve_teachers(options))
    statistics = DatasetStatistics(sample_count=len(splits.train))
    recipe = resolve_recipe(options, statistics, get_student_spec(TINY_STUDENT), teacher_config)
    METHOD_TRAINERS[type(recipe.method)](TrainingContext(recipe, splits, teachers), recipe.method)


def run_step_on_meta_device(method):
    """The meta device holds no values, so a value-dependent shape or a tensor that stays on the CPU is an error."""
    context = method.context
    for name in context.recipe.teachers.names:
        context.teachers[name]._model.to("meta")
    vars(context)["class_text"] = context.class_text.to("meta")
    method.sample_embeddings = {name: tensor.to("meta") for name, tensor in method.sample_embeddings.items()}
    for name, value in vars(method).items():
        if isinstance(value, Tensor | nn.Module):
            setattr(method, name, value.to("meta"))
    method.modules.train().zero_grad()
    indices = torch.from_numpy(method.batch_indices[0]).to("meta")
    loss = method.compute_loss(torch.empty(len(indices), 3, 37, 37, device="meta"), indices)
    loss.backward()
    return loss


@pytest.mark.parametrize("name", RUNS)
def test_a_step_never_synchronizes_with_the_device(name, train_directory, teacher, monkeypatch):
    guarded_steps = []

    def guard_steps(items, *_):
        items = iter(items)
        yield next(items)  # the first step loads the images and the teachers
        with ForbidTransfers():
            for item in items:
                guarded_steps.append(item)
                yield item

    monkeypatch.setattr(loop, "track_progress", guard_steps)
    monkeypatch.setattr(loop, "CHECKPOINT_INTERVAL_SECONDS", float("inf"))
    monkeypatch.setattr(loop, "_LossModule", loss_module := Mock(wraps=loop._LossModule))
    run_steps(name, train_directory, teacher)
    assert len(guarded_steps) == 2
    assert run_step_on_meta_device(*loss_module.call_args.args).is_meta


def test_running_out_of_gpu_memory_names_the_remedy(train_directory, teacher, monkeypatch):
    monkeypatch.setattr(Tensor, "backward", Mock(side_effect=torch.OutOfMemoryError))
    monkeypatch.setattr("kenlet.distill.losses.linear_probe.minimize_lbfgs", Mock())
    with pytest.raises(KenletError, match="batches of 8 images: lower --batch"):
        run_steps("styles", train_directory, teacher)
