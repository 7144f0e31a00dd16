import numpy as np
import pytest

from kenlet.runtime.backends.engine import BaseEngine


class BatchSizeEngine(BaseEngine):
    """Returns each image's first value, and as its label the size of the batch that it was in."""

    def infer(self, pixels):
        return [pixels[:, 0, 0], pixels[:, 0, 0, 0], np.full(len(pixels), len(pixels))]


@pytest.mark.parametrize(("shape", "expected"), [((224, 224), [4] * 4), ((672, 812), [3, 3, 3, 1])])
def test_batch_of_large_inputs_is_divided_in_order(shape, expected):
    pixels = np.broadcast_to(np.arange(4, dtype=np.uint8)[:, None, None, None], (4, *shape, 3))
    outputs = BatchSizeEngine(b"", "fp32", "cpu", None).run(pixels)
    assert outputs.label.tolist() == expected and outputs.score.tolist() == [0, 1, 2, 3]
