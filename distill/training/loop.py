"""The training loop of every method. An interrupted run resumes from its checkpoint and reaches the same weights."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from msgspec.structs import replace
from torch import Tensor, nn

from kenlet.core.data.samples import PROXY_SIZE
from kenlet.core.errors import KenletError
from kenlet.core.progress import logger, track_progress
from kenlet.distill.compression.qat import get_qat_weights, quantize_per_channel
from kenlet.distill.data.batches import load_batches
from kenlet.distill.training.checkpoints import Checkpoint
from kenlet.distill.training.method import Method
from kenlet.distill.training.schedule import build_optimizer, compute_learning_rate_factor

CHECKPOINT_INTERVAL_SECONDS = 60.0
_COMPILED_METHODS = ("forward", "extract_features")


class _LossModule(nn.Module):
    """DDP requires one module whose forward pass uses all trained parameters."""

    def __init__(self, method: Method) -> None:
        super().__init__()
        self.trained_modules, self.forward = method.modules, method.compute_loss


def fit(method: Method, checkpoint: Checkpoint) -> None:
    """Train the modules of `method` in place, resuming from `checkpoint` if it exists and updating it periodically.

    Raises:
        KenletError: If the GPU runs out of memory, or the weights are no longer finite.
    """
    context, config, modules = method.context, method.optimizer_config, method.modules
    hardware, distributed, step_count = context.hardware, method.distributed, len(method.batch_indices)
    if not context.recipe.teachers.is_online:
        context.teachers.unload()
    qat_weights = [] if config.quantization_start is None else get_qat_weights(method.backbone)
    quantize_per_channel([weight for weight in qat_weights if not weight.requires_grad])
    qat_weights = [weight for weight in qat_weights if weight.requires_grad]
    quantization_step = int((config.quantization_start or 0) * step_count)

    optimizer = build_optimizer(modules, config)
    peak_learning_rates = [group["lr"] for group in optimizer.param_groups]
    scaler = torch.GradScaler(hardware.device.type, enabled=hardware.dtype == torch.float16)
    state: dict[str, Any] = {"step": 0, "best": None, "best_accuracy": -1.0}
    if saved_state := checkpoint.load():
        state = saved_state
        modules.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        scaler.load_state_dict(state["scaler"])
        logger.info("Resuming at step %d of %d", state["step"], step_count)

    remaining_steps, saved_at = range(state["step"], step_count), time.monotonic()
    batches = track_progress(_load_local_batches(method, state["step"]), "Training", len(remaining_steps))
    batch_indices = torch.from_numpy(method.batch_indices).to(hardware.device)
    with (
        _cast_frozen_weights(method.backbone, hardware.dtype),
        _compile_temporarily(method.backbone, config.compile),
        _explain_memory_error(config.batch_size),
    ):
        loss_module = distributed.wrap_module(_LossModule(method))
        for images, step in zip(batches, remaining_steps, strict=True):
            torch.manual_seed(context.recipe.seed * 1_000_003 + step)
            _set_training_mode(modules, config.freeze_batch_norm)
            for group, learning_rate in zip(optimizer.param_groups, peak_learning_rates, strict=True):
                group["lr"] = learning_rate * compute_learning_rate_factor(config.schedule, (step + 0.5) / step_count)
            if step == quantization_step:
                quantize_per_channel(qat_weights)
            loss = loss_module(images, batch_indices[step])
            optimizer.zero_grad()
            scaler.scale(loss).backward()
            for weight in qat_weights if step >= quantization_step else ():
                weight.grad = None  # the optimiser skips it, and the other parameters compensate for its rounding
            if config.max_gradient_norm:
                scaler.unscale_(optimizer)
                nn.utils.clip_grad_norm_(modules.parameters(), config.max_gradient_norm)
            scaler.step(optimizer)
            scaler.update()

            if not distributed.is_main_process:
                continue
            if (
                method.validation_count
                and (step_count - 1 - step) % math.ceil(step_count / method.validation_count) == 0
            ):
                accuracy = method.compute_validation_accuracy()
                if accuracy >= state["best_accuracy"]:
                    state |= {"best": _copy_mutable_state(modules), "best_accuracy": accuracy}
            if time.monotonic() - saved_at >= CHECKPOINT_INTERVAL_SECONDS:
                state |= {"step": step + 1, "weights": _copy_mutable_state(modules)}
                checkpoint.save(state | {"optimizer": optimizer.state_dict(), "scaler": scaler.state_dict()})
                saved_at = time.monotonic()

    context.teachers.unload()
    if state["best"]:
        modules.load_state_dict(state["best"], strict=False)
    modules.eval()
    if not all(parameter.isfinite().all() for parameter in modules.parameters()):
        checkpoint.delete()
        raise KenletError("training diverged to non-finite weights: use --no-mixed-precision, or another --student")


def _load_local_batches(method: Method, first_step: int) -> Iterator[Tensor]:
    """Yield this rank's shard of each batch of `method`, from `first_step` on."""
    context, size = method.context, method.backbone.size
    read_size = min(round(size * method.augmentation.read_scale), max(size, PROXY_SIZE))
    preprocessing = replace(context.recipe.preprocessing, size=read_size)
    local_indices = method.distributed.get_shard(method.batch_indices[first_step:].T).T
    return load_batches(method.samples, local_indices, preprocessing, context.teachers.image_cache, context.hardware)


def _set_training_mode(network: nn.Module, freeze_batch_norm: bool) -> None:
    for module in network.modules():
        is_frozen_norm = isinstance(module, nn.BatchNorm2d) and (freeze_batch_norm or not module.weight.requires_grad)
        module.training = not is_frozen_norm


def _copy_mutable_state(network: nn.Module) -> dict[str, Tensor]:
    frozen_names = {name for name, parameter in network.named_parameters() if not parameter.requires_grad}
    return {name: tensor.clone() for name, tensor in network.state_dict().items() if name not in frozen_names}


@contextmanager
def _explain_memory_error(batch_size: int) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise KenletError(
            f"the GPU has too little free memory for batches of {batch_size} images: "
            "lower --batch or --size, or stop the other programs that use it"
        ) from error


@contextmanager
def _compile_temporarily(module: nn.Module, is_enabled: bool) -> Iterator[None]:
    """The ONNX exporter cannot trace a compiled module, so the original methods are restored on exit."""
    for name in _COMPILED_METHODS if is_enabled else ():
        setattr(module, name, torch.compile(getattr(module, name)))
    try:
        yield
    finally:
        for name in _COMPILED_METHODS:
            vars(module).pop(name, None)


@contextmanager
def _cast_frozen_weights(module: nn.Module, dtype: torch.dtype) -> Iterator[None]:
    """Cast the frozen matrices of `module` to `dtype` once, where autocast would cast them on every step."""
    originals = {
        parameter: parameter.data
        for parameter in module.parameters()
        if parameter.ndim > 1 and not parameter.requires_grad
    }
    for parameter in originals:
        parameter.data = parameter.data.to(dtype)
    try:
        yield
    finally:
        for parameter, data in originals.items():
            parameter.data = data
