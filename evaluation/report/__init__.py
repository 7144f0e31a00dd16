"""The evaluation report that `benchmark` and `train` both write."""
