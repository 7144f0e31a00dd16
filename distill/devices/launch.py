"""Distinguishes a process that torchrun started from one that only inherited a variable such as RANK."""

import os

# torchrun sets all of these. A cluster scheduler sets the first two for every program, distributed or not.
_TORCHRUN_VARIABLES = ("RANK", "WORLD_SIZE", "LOCAL_RANK", "MASTER_ADDR", "MASTER_PORT", "TORCHELASTIC_RUN_ID")


def get_world_size() -> int:
    """Return the number of processes in this run."""
    return int(os.environ["WORLD_SIZE"]) if _is_under_torchrun() else 1


def get_local_rank() -> int:
    """Return this process's index among the run's processes on this machine, which is also its GPU's index."""
    return int(os.environ["LOCAL_RANK"]) if _is_under_torchrun() else 0


def is_secondary_process() -> bool:
    """Return whether this process has a rank above 0. Only rank 0 writes files and prints results."""
    return _is_under_torchrun() and int(os.environ["RANK"]) > 0


def _is_under_torchrun() -> bool:
    return all(name in os.environ for name in _TORCHRUN_VARIABLES)
