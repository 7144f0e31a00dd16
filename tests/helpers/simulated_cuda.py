"""Runs torch code for a CUDA device on the CPU, and fails where CUDA would reject a tensor's device."""

from types import SimpleNamespace
from unittest.mock import Mock

import torch
from torch.overrides import TorchFunctionMode, _pop_mode_temporarily
from torch.utils._pytree import tree_leaves, tree_map

from kenlet.distill import saving

CUDA, CPU = torch.device("cuda", 0), torch.device("cpu")
# These accept tensors from both devices.
CROSS_DEVICE_FUNCTIONS = {"copy_", "__set__", "_has_compatible_shallow_copy_type", "_parse_to", "type_as"}


def is_on_gpu(tensor):
    return getattr(tensor.untyped_storage(), "is_on_gpu", False)


def list_tensors(tree):
    return [leaf for leaf in tree_leaves(tree) if isinstance(leaf, torch.Tensor)]


class SimulatedCuda(TorchFunctionMode):
    """Marks the storage of each tensor that would be on the GPU."""

    def __torch_function__(self, function, types, arguments=(), options=None):
        name, options = function.__name__, options or {}
        if name == "__get__" and function.__self__.__name__ in ("device", "is_cuda") and is_on_gpu(arguments[0]):
            return CUDA if function.__self__.__name__ == "device" else True
        if name == "pin_memory":
            return arguments[0]
        if name in ("device", "_parse_to", "__set__"):
            return function(*arguments, **options)
        inputs = list_tensors((arguments, options))
        targets_gpu = has_gpu_input = any(map(is_on_gpu, inputs))
        if has_gpu_input:
            assert name not in ("numpy", "__array__") or options.get("force"), (
                "a CUDA tensor cannot be converted to NumPy"
            )
            if name in ("__getitem__", "__setitem__"):  # indices, and values to assign, may come from the host
                assert is_on_gpu(arguments[0]), "CUDA indices or values for a CPU tensor"
            elif name not in CROSS_DEVICE_FUNCTIONS:
                assert all(is_on_gpu(tensor) or not tensor.ndim for tensor in inputs), f"{name} mixes devices"
        device = "cpu" if name == "cpu" else options.get("device")
        if name == "to" and arguments[1:] and isinstance(arguments[1], str | torch.device):
            device = arguments[1]
        if device is not None:
            targets_gpu = torch.device(device).type == "cuda"
            arguments, options = tree_map(
                lambda value: CPU if value is device and targets_gpu else value, (arguments, options)
            )
        result = function(*arguments, **options)
        if name == "copy_":
            return result
        if targets_gpu != has_gpu_input and isinstance(result, torch.Tensor):
            result = result.clone()  # a transfer never shares memory
        for tensor in list_tensors(result) if targets_gpu else ():
            tensor.untyped_storage().is_on_gpu = True
        return result


def simulate_cuda(monkeypatch, memory_bytes=24 * 10**9):
    """Make torch report one GPU with `memory_bytes`, and return the context in which to use it, in fp32."""
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "init", Mock())
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: SimpleNamespace(total_memory=memory_bytes))
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda _: (memory_bytes, memory_bytes))
    fork_rng, trace_network = torch.random.fork_rng, saving.trace_network
    monkeypatch.setattr(torch.random, "fork_rng", lambda *_, **__: fork_rng([]))

    def trace_on_cpu(network, *arguments, **options):
        with _pop_mode_temporarily():
            assert not any(map(is_on_gpu, network.state_dict().values()))
            return trace_network(network, *arguments, **options)

    monkeypatch.setattr(saving, "trace_network", trace_on_cpu)
    return SimulatedCuda()
