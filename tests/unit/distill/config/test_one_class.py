import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenlet.core.errors import UsageError
from kenlet.distill import TrainOptions
from kenlet.distill.config.one_class import resolve_one_class_recipe
from kenlet.distill.config.patch_grid import resolve_patch_grid
from kenlet.distill.config.recipe import ResolutionConfig

CONFIG = ResolutionConfig()


@given(st.integers(200, 4400), st.integers(200, 4400))
@settings(max_examples=100, derandomize=True, deadline=None)
def test_grid_has_whole_patches_and_keeps_the_aspect_ratio_and_small_defects(height, width):
    shape, tile_counts = resolve_patch_grid((height, width), 14, True, None, CONFIG)
    assert all(side % (14 * count) == 0 for side, count in zip(shape, tile_counts, strict=True))
    assert shape[0] / shape[1] == pytest.approx(height / width, rel=0.15)
    assert min(shape[0] / height, shape[1] / width) > 0.3
    assert math.prod(shape) / math.prod(tile_counts) < 1.1 * CONFIG.max_tile_pixels


def test_size_is_the_longer_side_and_has_a_limit():
    assert resolve_patch_grid((500, 1000), 16, False, 640, CONFIG) == ((320, 640), (1, 1))
    with pytest.raises(UsageError, match="use at most 2144"):
        resolve_patch_grid((500, 1000), 16, False, 3000, CONFIG)


def test_frame_beyond_the_pixel_limit_warns_of_the_smallest_defect(caplog):
    shape, _ = resolve_patch_grid((8000, 8000), 16, False, None, CONFIG)
    assert math.prod(shape) < 1.01 * CONFIG.max_pixels and "defects under about 16 pixels" in caplog.text


def test_default_recipe_has_no_teacher_and_no_steps():
    recipe = resolve_one_class_recipe(TrainOptions(), (2048, 2448))
    assert (recipe.student.name, recipe.teachers.names, recipe.passes) == ("dinov2-small", [], 0)
    assert (recipe.preprocessing.shape, recipe.method.tile_counts) == ((672, 812), (2, 2))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"passes": 100, "shift": True}, "remove --passes, --shift"), ({"student": "clip+mobilenet"}, "no grid")],
)
def test_options_without_meaning_for_one_class_raise(options, message):
    with pytest.raises(UsageError, match=message):
        resolve_one_class_recipe(TrainOptions(**options), (300, 400))
